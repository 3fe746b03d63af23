import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { carve } from "../../../sim/maze/carve";
import { formatText } from "../../../sim/maze/formats/text";
import { formatRobot, parseRobot } from "../../../robot/file";
import { ROBOT_FIELDS, SETTINGS } from "../../../robot/settings";
import holdTrial, { type Course } from "../../../tools/tune/trials";
import { tune } from "../../../tools/tune/tune";
import { PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { cliWith } from "../../support/cli";

const timid = { ...PRESETS.racer, raceGripShare: 0.4, clearanceMm: 15, searchMmPerSecond: 900 };
const small = (seed: number) => carve({ width: 4, height: 4, seed, contest: true });
const learned = { map: new Uint8Array(), floor: new Uint8Array(), calibration: new Float32Array() };

/** Tunes against a formula in place of the world, so that the best settings are known. */
async function tuneOn(crashes: (robot: Robot, course: Course) => boolean, scoresSearch = false) {
  const held: Course[] = [];
  const mazes = { tune: small(1), check: small(2) };
  const hold = async (tried: Robot, courses: Course[]) => {
    held.push(...courses);
    const [seconds, clearanceMm] = [(1 + tried.clearanceMm / 100) / Math.sqrt(tried.raceGripShare), tried.clearanceMm];
    const score = seconds + (scoresSearch ? 500 / tried.searchMmPerSecond : 0);
    return courses.map((course) => ({ crashed: crashes(tried, course), seconds, score, clearanceMm, learned }));
  };
  const plan = { robot: timid, scoresSearch, budget: 1000, crashRate: 0.01, seed: 1, hold, onStage() {}, onBest() {} };
  return { ...(await tune({ ...plan, mazeFor: (purpose) => mazes[purpose] }))!, held, mazes };
}

test("climbs to just under a cliff, within its budget, and moves only driving settings", async () => {
  const { robot, check, held, mazes } = await tuneOn((tried) => tried.raceGripShare > 0.8);
  expect(robot.raceGripShare).toBeGreaterThan(0.72);
  expect(robot.raceGripShare).toBeLessThanOrEqual(0.8);
  expect(robot.clearanceMm).toBeLessThan(7);
  expect(check).toMatchObject({ contests: 170, crashed: 0, crashRateCeiling: expect.closeTo(0.0175, 3) });
  expect(held.reduce((sum, course) => sum + (course.learned ? 1 / 8 : 1), 0)).toBeLessThanOrEqual(1000);

  const facts = ROBOT_FIELDS.filter((name) => !["Driving", "Route", "Control"].includes(SETTINGS[name].group));
  for (const name of facts) expect(robot[name], name).toBe(timid[name]);
  const tunedOn = new Set(held.filter(({ maze }) => maze === mazes.tune).map(({ seed }) => seed));
  expect(held.filter(({ maze, seed }) => maze === mazes.check && tunedOn.has(seed))).toEqual([]);
});

test("moves the search's speeds only where the rules score them, and within its budget", async () => {
  const crashes = (tried: Robot, course: Course) =>
    tried.raceGripShare > 0.8 || (!course.learned && tried.searchMmPerSecond > 1400);
  expect((await tuneOn(crashes)).robot.searchMmPerSecond).toBe(timid.searchMmPerSecond);
  const { robot, check, held } = await tuneOn(crashes, true);
  expect(robot.searchMmPerSecond).toBeGreaterThan(1150);
  expect(check.crashed).toBe(0);
  expect(check.comparedScore!.change.mean).toBeLessThan(check.compared!.change.mean - 0.1);
  expect(held.reduce((sum, course) => sum + (course.learned ? 1 / 8 : 1), 0)).toBeLessThanOrEqual(1000);
});

test("backs off when whole contests crash where fast runs did not", async () => {
  const { robot, check } = await tuneOn((tried, course) => tried.raceGripShare > (course.learned ? 0.8 : 0.73));
  expect(robot.raceGripShare).toBeGreaterThan(0.6);
  expect(check.crashed).toBe(0);
});

test("keeps the first settings when nothing else is safe", async () => {
  expect((await tuneOn((tried, course) => !course.learned && tried !== timid)).robot).toBe(timid);
});

test("keeps the first settings when the tuned ones crash in the mazes that it kept back", async () => {
  const keptBack = formatText(small(2));
  const { robot, check } = await tuneOn((tried, { maze }) => tried !== timid && formatText(maze) === keptBack);
  expect(robot).toBe(timid);
  expect(check).toMatchObject({ crashed: 0, compared: { change: { mean: 0 } } });
});

test("a fast run alone takes as long as the contest's best", () => {
  const job = { maze: small(1), seed: 1, options: {} };
  const contest = holdTrial(job);
  const alone = holdTrial({ ...job, learned: contest.learned });
  expect(alone.crashed).toBe(false);
  expect(alone.seconds! / contest.seconds!).toBeCloseTo(1, 1);
});

const { micromouse, expectRefusal, path } = cliWith({
  "a.txt": formatText(small(1)),
  "b.txt": formatText(small(2)),
  "mine.json": formatRobot({ ...timid, rules: "uk" }),
});
const TUNE = ["tune", "a.txt", "b.txt", "--robot", "mine.json"];

test("writes a faster robot file beside the first, and replaces neither", () => {
  const { status, stdout } = micromouse(...TUNE, "--budget", "25", "--json");
  const { output, changes, check } = JSON.parse(stdout);
  expect({ status, output }).toEqual({ status: 0, output: "mine-tuned.json" });
  expect(check.compared.afterSeconds).toBeLessThan(check.compared.beforeSeconds);
  const tuned = parseRobot(readFileSync(path(output), "utf8"));
  expect(tuned).toMatchObject({ rules: "uk", raceGripShare: changes.raceGripShare.after });
  expectRefusal(TUNE, /mine-tuned.json exists/);
  expectRefusal([...TUNE, "-o", "mine.json"], /would overwrite an input/);
});

test("tunes on a single maze, under the rules that it is given", () => {
  const { stdout } = micromouse(
    "tune",
    "a.txt",
    "--robot",
    "mine.json",
    "--rules",
    "apec",
    "--budget",
    "10",
    "-o",
    "one.json",
  );
  expect(stdout).toMatch(/In the same maze, on seeds that it did not tune on, 0 of 1 .*Mean score in 1 of them/s);
  expect(parseRobot(readFileSync(path("one.json"), "utf8")).rules).toBe("apec");
});
