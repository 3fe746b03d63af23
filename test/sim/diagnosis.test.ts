import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Phase } from "../../firmware/app/contest";
import { PICO } from "../../hal/boards/pico";
import { PRESETS } from "../../robot/presets";
import { withChanges } from "../../robot/sensors";
import { simulate, Simulation } from "../../sim/contest/simulate";
import { formatDiagnosis } from "../../sim/diagnosis/diagnosis";
import { momentsOf } from "../../sim/diagnosis/moments";
import { formatInstaller } from "../../tools/board/installer";
import { pull } from "../../tools/board/pull";
import { pullFiles } from "../../tools/board/pull-files";
import { diagnose } from "../../tools/library";
import { obstruct, type Rig, SMALL, smallMaze } from "../support/app-rig";
import { FakeBoard, fakeProgram } from "../support/fake-board";
import { filesOf, hold, isClean, troubledContest } from "../support/troubles";

const ROBOT = { ...PRESETS.racer, ...SMALL };

/** A board whose mouse is out of the start cell, in this phase of a contest. */
function boardIn(phase: Phase, prepare = (_: FakeBoard) => {}) {
  const board = new FakeBoard();
  board.upload(formatInstaller(PICO, fakeProgram(ROBOT)));
  prepare(board);
  const rig = board.rig!;
  rig.mouse.go(2);
  rig.until(() => rig.app.state.contest!.phase === phase && rig.world.cell);
  rig.wait(0.3);
  return { board, rig };
}

/** A mouse that is held where it sees no wall takes itself for lifted. */
function crash(rig: Rig) {
  obstruct(rig);
  rig.finish();
  const { cause } = rig.savedFault!;
  expect(["collision", "lifted"]).toContain(cause);
  return cause;
}

test("a crashed run outlives a power cut in runs.csv and status(), and the black box says where it hit", async () => {
  const { board, rig } = boardIn(Phase.Run);
  const cell = [rig.world.cell % 6, Math.floor(rig.world.cell / 6)];
  const fault = crash(rig);
  board.powerUp();
  board.rig!.mouse.status();
  expect(board.rig!.printed).toMatch(new RegExp(`\\[0,\\d+,75,0,"${fault}"\\]\\]`));

  const files = pullFiles(await pull(board));
  expect(Papa.parse(files["runs.csv"].trim(), { header: true, dynamicTyping: true }).data).toMatchObject([
    { kind: "search", seconds: expect.any(Number), fault: null },
    { kind: "fast", seconds: null, pace: 75, score: null, fault },
  ]);
  expect(diagnose(files)).toMatchObject([{ file: `box-01-run-${fault}.csv`, hit: true, pace: 75, cell }]);
});

test("a full black box has no room for a fault, and pull finds it in the ring", async () => {
  const { board, rig } = boardIn(Phase.Run, ({ log }) => log.fill(0, 0, log.length - 512));
  const fault = crash(rig);
  expect(diagnose(pullFiles(await pull(board)))).toMatchObject([{ fault, hit: true, pace: 75 }]);
});

test.each<[string, (rig: Rig) => unknown]>([
  ["button", (rig) => rig.press()],
  ["lifted", (rig) => (rig.world.lifted = true)],
])("a healthy mouse that is stopped by hand, with the fault %s, has nothing blamed", async (fault, stop) => {
  const { board, rig } = boardIn(Phase.Search);
  rig.wait(2);
  stop(rig);
  rig.finish();
  const [diagnosis] = diagnose(pullFiles(await pull(board)));
  expect([diagnosis.fault, diagnosis.cause, diagnosis.changes]).toEqual([fault, "fault", undefined]);
});

test("a sensor that has moved is found, with its aim, from the pulled files as in the simulator", () => {
  const trueRobot = withChanges(PRESETS.racer, { "sideRight.aimDeg": -20 });
  const simulation = new Simulation(smallMaze(), { trueRobot });
  const [diagnosis] = hold(simulation).diagnoses;
  expect(diagnosis.cause).toBe("moved-sensor");
  expect(Math.abs(diagnosis.changes!["sideRight.aimDeg"] + 20)).toBeLessThan(8);
  expect(formatDiagnosis(diagnosis)).toMatch(/sideRight .* to the left .*\n.*sideRight\.aimDeg=-\d\d\.$/);
  expect(diagnose(filesOf(simulation, PRESETS.racer))[0]).toMatchObject({ ...diagnosis, seconds: expect.any(Number) });
});

test("a fine log is read every 20 ms, up to its last row", () => {
  const rows = Array.from({ length: 18 }, (_, row) => [0.005 * row, ...Array(13).fill(0)]);
  const moments = momentsOf({ percent: 0, rows }, { ...PRESETS.racer, telemetryMs: 5 });
  expect(moments.map(({ seconds }) => Math.round(1000 * seconds))).toEqual([25, 45, 65]);
});

test("a finer log gives the same cause, and one that is too fine or too coarse asks for another", () => {
  const causeAt = (telemetryMs: number) => {
    const simulation = troubledContest(
      { preset: "racer", seed: 9, trouble: "low-grip" },
      { ...PRESETS.racer, telemetryMs },
    );
    const [{ cause, changes }] = hold(simulation).diagnoses;
    return [cause, changes?.telemetryMs];
  };
  expect([20, 5].map(causeAt)).toEqual(Array(2).fill(["low-grip", undefined]));
  expect([1, 200].map(causeAt)).toEqual(Array(2).fill(["unknown", 20]));
});

test("weak motors are found, and with the new settings the contest is clean", () => {
  const trueRobot = { ...PRESETS.racer, mmPerVoltSecond: 120 };
  const [{ cause, changes }] = simulate(smallMaze(), { trueRobot }).diagnoses;
  expect(cause).toBe("weak-motors");
  expect(Math.abs(changes!.mmPerVoltSecond / 120 - 1)).toBeLessThan(0.12);
  expect(isClean(simulate(smallMaze(), { robot: withChanges(PRESETS.racer, changes!), trueRobot }))).toBe(true);
});

test("a slide into the goal is found, though the mouse stops only on its way home", () => {
  const simulation = troubledContest({ preset: "breakout", seed: 2059, trouble: "low-grip" });
  hold(simulation);
  const [diagnosis] = diagnose(filesOf(simulation, PRESETS.breakout));
  expect(diagnosis).toMatchObject({ fault: "button", pace: 0, began: { cell: expect.any(Array) } });
  expect(formatDiagnosis(diagnosis)).toContain("Its tyres let go at the end of the run before, in cell");
});

test("the black box of 3657025 opens, and a folder that lacks a file is refused by its name", () => {
  const { pulled } = JSON.parse(
    readFileSync(new URL("../support/fixtures/board-3657025.json", import.meta.url), "utf8"),
  );
  expect(diagnose(pulled)).toEqual([]);
  const stopped = { ...pulled, "box-02-run-flat-battery.csv": pulled["box-01-run.csv"] };
  expect(diagnose(stopped)).toMatchObject([{ cause: "flat-battery", pace: 75, hit: false }]);
  expect(() => diagnose({ "robot.json": pulled["robot.json"] })).toThrow(/^maze.map is missing/);
  expect(() => diagnose({ ...pulled, "box-01-run.csv": "" })).toThrow(/^box-01-run.csv: the file is empty/);
});
