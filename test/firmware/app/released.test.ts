import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkRobot, parseRobot } from "../../../robot/file";
import { Calibration, SensorState } from "../../../robot/generated/indices";
import { PRESETS } from "../../../robot/presets";
import { blankStore, memoryStore } from "../../../sim/mouse/store";
import { flash } from "../../../tools/board/flash";
import { Rig } from "../../support/app-rig";
import { cliWith } from "../../support/cli";
import { FakeBoard, fakeProgram } from "../../support/fake-board";
import { RELEASED_MAP, releasedRecords, SECOND_BOARDS } from "../../support/released";

const { path } = cliWith();
const PULLED = parseRobot(
  readFileSync(new URL("../../support/fixtures/pulled-robot-v1.json", import.meta.url), "utf8"),
);

function expectWhole(rig: Rig) {
  expect(rig.mouse.get()).toMatchObject({ irCounts: 1650, sideIrDeg: 55.5, rules: "uk" });
  expect(Buffer.from(rig.mouse.raw().map()).toString("base64")).toBe(RELEASED_MAP);
  expect(rig.savedFault).toEqual({ cause: "button", at: [630, 630] });
  // The record's sixteen floats, as Python's struct module reads them.
  const saved = rig.app.desk.memory.savedCalibration()!;
  const ofSensors = (state: number) =>
    [0, 1, 2, 3].map((at) => saved[Calibration.FirstSensor + at * SensorState.Count + state]);
  const found = [
    ...ofSensors(SensorState.Gain),
    ...ofSensors(SensorState.AimRad),
    ...saved.subarray(0, 6),
    ...saved.subarray(-2),
  ];
  expect(found.map((value) => +value.toFixed(5))).toEqual([
    -0.23858, 0.07958, -0.05049, -0.25336, 0.00344, -0.00625, -0.01781, -0.00203, 0.02617, -0.0027, 3e-5, 0.04962,
    0.03192, 0.10642, 0.03012, 0.01839,
  ]);
}

test("the first release's records open whole, and the mouse races on their map", () => {
  const rig = new Rig({ store: memoryStore(releasedRecords()) });
  expectWhole(rig);
  rig.mouse.go(6);
  expect([rig.finish(), rig.runSeconds.length, rig.world.crashed]).toEqual(["runs: 1", 1, false]);
});

test("they come whole through a flash of the robot file that its pull wrote", async () => {
  const board = new FakeBoard();
  board.files.set("records", Buffer.from(releasedRecords()));
  await flash(board, { robot: PULLED, filesFor: fakeProgram, backupFolder: path("backups"), note: () => {} });
  expectWhole(board.rig!);
});

test.each(Object.entries(SECOND_BOARDS))(
  "the second release's records of %s come whole through a flash",
  async (name, old) => {
    const board = new FakeBoard();
    const records = Buffer.from(blankStore());
    records.write(old.records, "base64");
    board.files.set("records", records);
    const robot = checkRobot(old.robot);
    await flash(board, { robot, filesFor: fakeProgram, backupFolder: path(name), note: () => {} });
    const rig = board.rig!;
    const { map, times } = rig.mouse.raw();
    expect([Buffer.from(map()).toString("base64"), times]).toEqual([old.map, old.times]);
    const saved = rig.app.desk.memory.savedCalibration() ?? [];
    expect([...saved].map((value) => +value.toPrecision(5))).toEqual(old.calibration);
    rig.mouse.go(4);
    expect([rig.finish(), rig.world.crashed]).toEqual(["runs: 1", false]);
  },
);

test.each(Object.entries(SECOND_BOARDS))(
  "the settings that the second release saved for %s are in force",
  (name, old) => {
    const records = blankStore();
    records.set(Buffer.from(old.records, "base64"));
    const rig = new Rig({ robot: PRESETS[name as "six"], store: memoryStore(records) });
    expect(Object.keys(old.changes).map((setting) => rig.mouse.get(setting))).toEqual(Object.values(old.changes));
    expect(rig.lines).toEqual([]);
  },
);
