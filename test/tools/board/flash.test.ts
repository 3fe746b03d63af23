import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Kind } from "../../../firmware/app/records";
import { formatRobot, parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import { HEADINGS, wallState } from "../../../sim/maze/maze";
import { flash, type FlashJob } from "../../../tools/board/flash";
import { followTelemetry, pull } from "../../../tools/board/pull";
import { telemetryFormatter, telemetryHeader } from "../../../tools/board/telemetry";
import { SMALL, smallMaze } from "../../support/app-rig";
import { FakeBoard, fakeProgram } from "../../support/fake-board";

const ROBOT = { ...PRESETS.ukmarsbot, ...SMALL };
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
  [(board: FakeBoard) => (board.env.BOARD = "PUCKJS"), /PUCKJS, not an Espruino Pico/],
  [(board: FakeBoard) => (board.env.VERSION = "2v28.90"), /2v28.90: update it to 2v29/],
  [(board: FakeBoard) => (board.env.VERSION = "1v99"), /update it/],
  [(board: FakeBoard) => (board.storageBytes = 6000), /need \d+ bytes of Storage, and the board has 6000/],
])("a board that will not do is refused before anything is erased (%#)", async (change, cause) => {
  const { board, flashIt } = bench();
  board.files.set(".bootcde", Buffer.from("blink()"));
  change(board);
  await expect(flashIt()).rejects.toThrow(cause);
  expect([...board.files]).toEqual([[".bootcde", Buffer.from("blink()")]]);
});

test("a byte spoiled on the way is found", async () => {
  const { board, flashIt } = bench();
  board.spoil = (name, bytes) => name === "kernel" && (bytes[200] = 0);
  await expect(flashIt()).rejects.toThrow("kernel on the board does not match");
  expect(board.files.has(".bootcde")).toBe(false);
});

test("someone's other files are named and copied to the host first", async () => {
  const { board, flashIt, backupFolder } = bench();
  board.files.set('../a"b', Buffer.from([0, 200, 255]));
  expect(await flashIt()).toMatch(
    /using the preset racer.*its volts are wrong on the manual's wiring.*\nerases \.\.\/a"b from Storage\na copy/,
  );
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
    `${listed}\nempties the black box: pull first to have it as CSV`,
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

test("a flash cut off at any step loses nothing: the next one finishes the job", async () => {
  const { board, flashIt, kept } = await afterContest();
  const before = [kept(), board.rig!.mouse.get()];
  let steps = 0;
  for (let failed = true; failed; steps++) {
    board.asksLeft = steps;
    failed = await flashIt().then(
      () => false,
      () => true,
    );
    board.asksLeft = Infinity;
    board.powerUp();
    await flashIt();
    expect([kept(), board.rig!.mouse.get()]).toEqual(before);
  }
  expect(steps).toBeGreaterThan(20);
});

test("it does not guess the settings of a mouse that is not running", async () => {
  const { board, flashIt } = await afterContest();
  await board.ask("reset()");
  await expect(flashIt()).rejects.toThrow("give --robot");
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
