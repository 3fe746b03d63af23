import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Kind, openRecords, toBytes } from "../../../firmware/app/records";
import { LOG_OFFSET, LOG_VERSION, Row } from "../../../firmware/calibrate/format";
import { PICO } from "../../../hal/boards/pico";
import { formatRobot, parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { HEADINGS, wallState } from "../../../sim/maze/maze";
import { memoryStore } from "../../../sim/mouse/store";
import { flash, type FlashJob } from "../../../tools/board/flash";
import { formatInstaller } from "../../../tools/board/installer";
import { emptyLog, markLogRead } from "../../../tools/board/log-page";
import { followTelemetry, pull } from "../../../tools/board/pull";
import { pullFiles } from "../../../tools/board/pull-files";
import { telemetryFormatter, telemetryHeader } from "../../../sim/log/telemetry";
import { robotToCalibrate } from "../../../tools/cli/calibrate-board";
import { SMALL, smallMaze } from "../../support/app-rig";
import { FakeBoard, fakeProgram } from "../../support/fake-board";

const ROBOT = { ...PRESETS.ukmarsbot, ...SMALL };
const SETUP = "it is set for a 6×6 maze with a 2×2 goal at 2,2, to search at 700 mm/s and race at 74% of its grip";
const root = mkdtempSync(join(tmpdir(), "micromouse-"));
afterAll(() => rmSync(root, { recursive: true }));

function bench() {
  const board = new FakeBoard();
  const backupFolder = mkdtempSync(join(root, "backups-"));
  async function flashIt(job: Partial<FlashJob> = {}) {
    const notes: string[] = [];
    await flash(board, { filesFor: fakeProgram, backupFolder, note: (text) => notes.push(text), ...job });
    return notes.join("\n");
  }
  return { board, flashIt, backupFolder };
}

async function afterContest() {
  const { board, ...rest } = bench();
  await rest.flashIt({ robot: ROBOT });
  board.rig!.mouse.set({ speedGain: 41, rules: "uk" });
  board.rig!.mouse.go(2);
  board.rig!.finish();
  const kept = () => [Kind.Map, Kind.Calibration].map((kind) => Buffer.from(board.rig!.records.newest[kind]!));
  return { board, kept, ...rest };
}

test.each([
  [(board: FakeBoard) => (board.env.BOARD = "PUCKJS"), /PUCKJS, not the Espruino Pico .* or the Nucleo/],
  [
    (board: FakeBoard) => (board.env.BOARD = "NUCLEOF411RE"),
    /robot is for the Espruino Pico, but this board is the Nucleo-F411RE: give --set board=nucleo-f411re/,
  ],
  [(board: FakeBoard) => (board.env.VERSION = "2v28.90"), /2v28.90: update it to 2v29/],
  [(board: FakeBoard) => (board.env.VERSION = "1v99"), /update it/],
  [(board: FakeBoard) => (board.espruinoEnd = 0x60100), /Espruino runs into the page/],
  [(board: FakeBoard) => (board.pageHolds = false), /no sound page/],
  [(board: FakeBoard) => (board.storageBytes = 6000), /need \d+ bytes of Storage, and the board has 6000/],
])("a board that will not do is refused before anything is erased (%#)", async (change, cause) => {
  const { board, flashIt } = bench();
  board.files.set(".bootcde", Buffer.from("blink()"));
  change(board);
  await expect(flashIt({ robot: ROBOT })).rejects.toThrow(cause);
  expect([...board.files]).toEqual([[".bootcde", Buffer.from("blink()")]]);
});

test.each(["kernel", "robot"])("a byte of the %s that is spoiled on the way is found", async (spoiled) => {
  const { board, flashIt } = bench();
  board.spoil = (name, bytes) => name === spoiled && (bytes[200] = 0);
  await expect(flashIt({ robot: ROBOT })).rejects.toThrow(`${spoiled} on the board does not match`);
  expect(board.files.has(".bootcde")).toBe(false);
});

test("a blank board needs a robot", async () => {
  const { board, flashIt } = bench();
  await expect(flashIt()).rejects.toThrow("the board holds no robot: give --robot");
  await expect(flashIt({ change: (robot) => robot })).rejects.toThrow("give --robot");
  expect(board.files.size).toBe(0);
});

const PRACTICE = { mazeWidth: 3, mazeHeight: 3, goalX: 2, goalY: 2, goalWidth: 1, goalHeight: 1 };

test.each([
  ["no flash", undefined, SMALL],
  ["a flash with no robot", {}, SMALL],
  ["a flash that sets a gain", { change: (robot: RobotFile) => ({ ...robot, turnGain: 50 }) }, SMALL],
  ["a flash that sets the size", { change: (robot: RobotFile) => ({ ...robot, mazeWidth: 4 }) }, { mazeWidth: 4 }],
])("after %s, calibration starts from the flashed maze, and the console's other changes", async (_, job, maze) => {
  const { board, flashIt } = bench();
  await flashIt({ robot: ROBOT });
  board.rig!.mouse.set({ ...PRACTICE, speedGain: 41 });
  board.powerUp();
  if (job) expect(await flashIt(job)).toMatch(/set for a [34]×3 maze with a 1×1 goal at 2,2/);
  expect(board.rig!.mouse.get()).toMatchObject({ mazeHeight: 3, goalWidth: 1 });
  expect(await robotToCalibrate(board)).toMatchObject({ ...maze, speedGain: 41 });
});

test("a calibration's log that has not been read outlasts a flash, unless nothing could read it", async () => {
  const { board, flashIt } = bench();
  await flashIt({ robot: ROBOT });
  const writeLog = (version: number) =>
    board.log.set(new Uint8Array(Int16Array.of(Row.Start << 8, version, ROBOT.sensors.length).buffer), LOG_OFFSET);
  writeLog(LOG_VERSION);
  for (const act of [flashIt, () => emptyLog(board)]) await expect(act()).rejects.toThrow(/unread.*calibrate --read/);
  await markLogRead(board);
  await flashIt();
  writeLog(LOG_VERSION + 1);
  expect(await flashIt()).toContain("erases a calibration's log");
});

test("someone's other files are named and copied to the host first", async () => {
  const { board, flashIt, backupFolder } = bench();
  board.files.set('../a"b', Buffer.from([0, 200, 255]));
  expect(await flashIt({ robot: ROBOT })).toMatch(/erases \.\.\/a"b from Storage\na copy/);
  const [copy] = readdirSync(backupFolder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /storage./.test(path),
  );
  expect([...readFileSync(join(backupFolder, copy))]).toEqual([0, 200, 255]);
});

test("without a robot file it keeps everything, and reclaims the room", async () => {
  const { board, flashIt, kept } = await afterContest();
  for (let change = 0; change < 200; change++) board.rig!.mouse.set("turnGain", 60 + (change % 2));
  board.powerUp();
  const before = [kept(), board.rig!.mouse.get()];
  await flashIt();
  expect([kept(), board.rig!.mouse.get()]).toEqual(before);
  expect(board.rig!.records.freeBytes).toBeGreaterThan(24 * 140);
  expect(await flashIt({ robot: ROBOT, dryRun: true })).toMatch(/overwrites speedGain/);
});

test("a robot file wins over the changes on the robot, which are listed", async () => {
  const { board, flashIt, kept } = await afterContest();
  const before = kept();
  const listed = `overwrites speedGain: 41 on the robot, ${ROBOT.speedGain} in the file\noverwrites rules: uk on the robot, japan in the file`;
  expect(await flashIt({ robot: ROBOT, dryRun: true })).toBe(
    `${listed}\n${SETUP}\nempties the black box, which goes to the backup`,
  );
  expect(board.rig!.mouse.get("speedGain")).toBe(41);
  expect(await flashIt({ robot: ROBOT })).toContain(listed);
  expect([kept(), board.rig!.mouse.get("speedGain")]).toEqual([before, ROBOT.speedGain]);
});

test("a change with no robot file is made to the board's settings, and wins over the console's", async () => {
  const { board, flashIt, kept } = await afterContest();
  const [learned, settings] = [kept(), board.rig!.mouse.get() as object];
  await flashIt({ change: (robot) => ({ ...robot, speedGain: 50 }) });
  expect([kept(), board.rig!.mouse.get()]).toEqual([learned, { ...settings, speedGain: 50 }]);
});

test("it saves the black box as pull would, and says where", async () => {
  const { board, flashIt } = await afterContest();
  const files = pullFiles(await pull(board));
  const takes = Object.entries(files).filter(([name]) => name.startsWith("box-"));
  expect(takes.length).toBeGreaterThan(0);
  const [, backup, names] = /held is in (.*), with the black box as (.*)/.exec(await flashIt())!;
  expect(names.split(", ").map((name) => [name, readFileSync(join(backup, name), "utf8")])).toEqual(takes);
  for (const name of ["maze.map", "robot.json"]) expect(readFileSync(join(backup, name), "utf8")).toBe(files[name]);
  expect((await pull(board)).takes).toEqual([]);
});

test.each([
  ["a flash", 40, (_: FakeBoard, flashIt: () => Promise<string>) => flashIt()],
  ["emptying the black box", 8, (board: FakeBoard) => emptyLog(board)],
])("a power cut at any step of %s loses nothing: one flash mends it", async (_, leastSteps, act) => {
  const { board, flashIt, kept } = await afterContest();
  const state = () => [kept(), board.rig!.mouse.get(), board.rig!.mouse.raw().times];
  const before = state();
  let [steps, dead] = [0, 0];
  for (let failed = true; failed; steps++) {
    board.stepsLeft = steps;
    failed = await act(board, flashIt).then(
      () => false,
      () => true,
    );
    board.stepsLeft = Infinity;
    board.powerUp();
    dead += +!board.rig;
    await flashIt();
    expect(state()).toEqual(before);
  }
  expect([steps > leastSteps, dead > 0]).toEqual([true, true]);
});

test("it does not guess the settings of a mouse that is not running, and has no robot file", async () => {
  const { board, flashIt } = await afterContest();
  await board.ask("reset()");
  board.files.delete("robot");
  await expect(flashIt()).rejects.toThrow("give --robot");
});

const INSTALLER = formatInstaller(PICO, fakeProgram({ ...ROBOT, gripG: 0.7 }));
const saveRecord = (kind: number, value: object) => (board: FakeBoard) =>
  openRecords(memoryStore(board.files.get("records")), () => {}).save(kind, toBytes(value));

test("install.js replaces a program, and leaves its records", async () => {
  const { board, flashIt } = bench();
  await flashIt({ robot: ROBOT });
  board.rig!.mouse.set({ speedGain: 41, irSettleMicros: 50 });
  expect(board.upload(INSTALLER)).toBe("installed");
  expect(board.rig!.mouse.get()).toMatchObject({ speedGain: 41, gripG: 0.7 });
});

test.each([
  ["the black box is not empty", (board: FakeBoard) => (board.log[40_000] = 0)],
  ["the black box is not empty", (board: FakeBoard) => board.files.set("kernel", Buffer.from("of an earlier release"))],
  ["the records are an earlier release's", saveRecord(2, [1])],
  ["the records are an earlier release's", saveRecord(5, [1])],
  ["the records are an earlier release's", saveRecord(3, { speedGain: 40, sideIrDeg: 50 })],
  ["the kernel's page does not hold", (board: FakeBoard) => ((board.pageHolds = false), board.page.fill(255))],
  ["this is no Espruino Pico", (board: FakeBoard) => (board.env.BOARD = "PUCKJS")],
])("install.js changes nothing if %s (%#)", async (cause, change) => {
  const { board, flashIt } = bench();
  await flashIt({ robot: ROBOT });
  board.rig!.mouse.set("speedGain", 41);
  change(board);
  const contents = () => [board.page, ...board.files].flat().map((part) => part.toString("latin1"));
  const before = contents();
  expect(board.upload(INSTALLER)).toBe(`NOT INSTALLED, since ${cause}: use micromouse flash`);
  expect(contents()).toEqual(before);
});

test("pull gives the map, a robot file and the last seconds in order", async () => {
  const { board } = await afterContest();
  const { map, robot, telemetry } = await pull(board);
  const maze = smallMaze();
  const states = [...map.walls.keys()].flatMap((cell) =>
    HEADINGS.map((heading) => [wallState(map, cell, heading), wallState(maze, cell, heading)]),
  );
  const known = states.filter(([believed]) => believed !== "unknown");
  expect(known.length).toBeGreaterThan(states.length / 2);
  expect(known.filter(([believed, real]) => believed !== real)).toEqual([]);
  expect(map.goals).toEqual([14, 15, 20, 21]);
  expect(parseRobot(formatRobot(robot))).toEqual({ ...ROBOT, speedGain: 41, rules: "uk", strategy: "fastest" });

  const rows = telemetryFormatter(ROBOT)(telemetry)
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number));
  expect([rows.length, rows[0].length]).toEqual([192, telemetryHeader(ROBOT).split(",").length]);
  const steps = rows.slice(1).map(([t], at) => t - rows[at][0]);
  expect([Math.min(...steps) > 0.015, Math.max(...steps) < 3]).toEqual([true, true]);
  const { xMm, yMm } = board.rig!.world.body;
  expect(Math.hypot(rows[191][1] - xMm, rows[191][2] - yMm)).toBeLessThan(15);
});

test("a moving mouse is streamed, across the ring's end, but neither pulled nor flashed", async () => {
  const { board, flashIt } = bench();
  await expect(pull(board)).rejects.toThrow("not running");
  await flashIt({ robot: ROBOT });
  const rig = board.rig!;
  const fetchRows = await followTelemetry(board, ROBOT);
  rig.mouse.spin(3600, 360);
  await expect(pull(board)).rejects.toThrow("busy");
  await expect(flashIt()).rejects.toThrow("busy");
  const format = telemetryFormatter(ROBOT);
  let csv = "";
  for (; rig.mouse.raw().busy; rig.wait(0.02)) csv += format(await fetchRows());
  const times = csv.trim().split("\n").map(parseFloat);
  expect(times).toHaveLength(rig.mouse.raw().rows());
  expect(times.at(-1)).toBeCloseTo(10, 0);
});

test("time goes on counting where the ring's clock wraps", () => {
  const rows = new Uint16Array(36);
  [rows[0], rows[18]] = [65530, 14];
  expect(telemetryFormatter(ROBOT)(new Uint8Array(rows.buffer))).toMatch(/^0,.*\n0\.02,/);
});
