import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { Simulation } from "../../../sim/contest/simulate";
import { readPulled } from "../../../tools/board/pulled-folder";
import { learnFromRaces } from "../../../tools/calibrate/races";
import { smallMaze } from "../../support/app-rig";
import { cliWith } from "../../support/cli";
import { filesOf, hold } from "../../support/troubles";

const { micromouse, path } = cliWith();

function contestOf(robot: Robot, trueRobot: Robot) {
  const simulation = new Simulation(smallMaze(), { robot, trueRobot });
  return { result: hold(simulation), files: filesOf(simulation, robot) };
}

test("calibrate --from refits slow motors, predicts the runs better, and leaves a grip that held alone", () => {
  const robot = { ...PRESETS.course, raceGripShare: 0.5, searchGripShare: 0.4 };
  const { result, files } = contestOf(robot, { ...robot, mmPerVoltSecond: 0.8 * robot.mmPerVoltSecond });
  mkdirSync(path("day"));
  for (const [name, text] of Object.entries(files)) writeFileSync(path(`day/${name}`), text);
  const { status, stdout } = micromouse("calibrate", "--from", "day", "--json");
  expect(status).toBe(0);

  const learned = parseRobot(readFileSync(path("calibrated.json"), "utf8"));
  expect(Math.abs(learned.mmPerVoltSecond / robot.mmPerVoltSecond - 0.8)).toBeLessThan(0.06);
  expect([learned.gripG, learned.raceGripShare]).toEqual([robot.gripG, 0.5]);
  const [{ real, before, after }] = JSON.parse(stdout).runs;
  expect(Math.abs(real / result.runs[1].seconds! - 1)).toBeLessThan(0.01);
  expect(Math.abs(after - real)).toBeLessThan(Math.abs(before - real) / 2);

  const noRuns = readPulled({ "robot.json": files["robot.json"], "maze.map": files["maze.map"] });
  expect(() => learnFromRaces(noRuns)).toThrow(/too little of a fast run/);
});
