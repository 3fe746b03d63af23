// Boards that earlier releases set up, through `flash` and through the plain command's script.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Block } from "../../../firmware/abi";
import { Kind, openRecords, toBytes } from "../../../firmware/app/records";
import { PICO } from "../../../hal/boards/pico";
import { boardImage } from "../../../hal/espruino/host/image";
import { parseRobot } from "../../../robot/file";
import { Calibration, SensorState } from "../../../robot/generated/indices";
import { loadWasmKernel } from "../../../sim/mouse/kernel";
import { memoryStore } from "../../../sim/mouse/store";
import { flash } from "../../../tools/board/flash";
import { formatInstaller } from "../../../tools/board/installer";
import { emptyLog } from "../../../tools/board/log-page";
import { pull } from "../../../tools/board/pull";
import { pullFiles } from "../../../tools/board/pull-files";
import { linkTo } from "../../emulator/link";
import { SMALL_MAZE, SMALL_RACER } from "../../emulator/mazes";
import type { Mcu } from "../../emulator/mcu";
import { blankBoard, ELF, finish, recordsIn } from "../../emulator/rig";
import { probeStatus } from "../../emulator/watch";
import { cliWith } from "../../support/cli";
import { RELEASED_MAP, releasedRecords, releasedStorage } from "../../support/released";

/**
 * The flash of an emulated 6×6 `racer` with 3657025 and examples/floodfill.ts, after
 * `set({ irCounts: 1650, speedGain: 70, allowedRuns: 2 })` and a contest; and what that release's `pull` wrote.
 */
const OLD = JSON.parse(readFileSync(new URL("../../support/fixtures/board-3657025.json", import.meta.url), "utf8"));
const unpack = (text: string) => gunzipSync(Buffer.from(text, "base64"));
const oldBoard = (hasLogPage = true) =>
  blankBoard(
    SMALL_MAZE,
    SMALL_RACER,
    { hasLogPage, log: hasLogPage ? unpack(OLD.page) : undefined },
    unpack(OLD.storage),
  );

const { path } = cliWith();

async function flashIt(pico: Mcu, folder: string) {
  const notes: string[] = [];
  await flash(linkTo(pico), { filesFor: boardImage, backupFolder: path(folder), note: (text) => notes.push(text) });
  return notes.join("\n");
}

const floatsOf = (storage: Buffer, kind: number) =>
  new Float32Array(openRecords(memoryStore(recordsIn(storage)), () => {}).newest[kind]!.buffer, 4);

/** The filter starts a fast run from these gains, and not from its own first guess of 1. */
function expectRaceWith(pico: Mcu, gains: number[]) {
  expect(Math.max(...gains.map((gain) => Math.abs(gain - 1)))).toBeGreaterThan(0.02);
  const { calls } = loadWasmKernel(6, 6);
  calls.useSensors(4);
  const first = (calls.addressOf(Block.Calibration) - calls.addressOf(Block.Status)) / 4 + Calibration.FirstSensor;
  const word = probeStatus(pico, SMALL_MAZE);
  const isInUse = () => gains.every((gain, at) => word(first + at * SensorState.Count + SensorState.Gain) === gain);
  expect(isInUse()).toBe(false);
  pico.type("mouse.go(6)\n");
  expect(pico.run(2, isInUse)).toBe(true);
  expect(finish(pico, 20)).toBe("runs: 1");
}

describe.skipIf(!ELF)("on the emulated Pico", () => {
  test("3657025 is pulled as it pulled itself, and keeps everything through a flash", async () => {
    const pico = oldBoard();
    const { "robot.json": robot, "box-01-run.csv": box, "runs.csv": runs, ...same } = OLD.pulled;
    // The table of runs has a column more, and so a new version.
    const rest = { ...same, "runs.csv": runs.replace("version", "version,fault").replaceAll(",1\n", ",2,\n") };
    expect(pullFiles(await pull(linkTo(pico)))).toMatchObject({ ...rest, "box-01-run.csv": box });

    const notes = await flashIt(pico, "third");
    expect(notes).toMatch(/drops your strategy.*backup/);
    const [, backup] = /what the board held is in (.*), with the black box as box-01-run.csv$/m.exec(notes)!;
    expect(readFileSync(join(backup, "box-01-run.csv"), "utf8")).toBe(box);
    expect(readdirSync(join(backup, "storage")).sort()).toEqual(["%2ebootcde", "kernel", "records"]);
    expect(unpack(OLD.storage).includes(readFileSync(join(backup, "storage/%2ebootcde")))).toBe(true);

    const after = pullFiles(await pull(linkTo(pico)));
    expect(after).toMatchObject(rest);
    expect(after["box-01-run.csv"]).toBeUndefined();
    const [was, is] = [robot, after["robot.json"]].map((text) => parseRobot(text));
    expect([is.speedGain, is.allowedRuns, is.sensors]).toEqual([70, 2, was.sensors]);
    const old = floatsOf(unpack(OLD.storage), 5);
    expectRaceWith(
      pico,
      [0, 1, 2, 3].map((at) => old[Calibration.FirstSensor + at * SensorState.Count + SensorState.Gain]),
    );
  });

  test("9a1ab9f keeps its map, settings and calibration through a flash", async () => {
    const storage = releasedStorage();
    recordsIn(storage).set(releasedRecords());
    const pico = blankBoard(SMALL_MAZE, SMALL_RACER, {}, storage);
    await flashIt(pico, "first");
    expect(pico.evaluate("btoa(mouse.raw().map())")).toBe(RELEASED_MAP);
    const { robot } = await pull(linkTo(pico));
    expect([robot.rules, robot.sensors[2]]).toMatchObject(["uk", { aimDeg: 55.5, counts: 1650 }]);
    expectRaceWith(pico, [...floatsOf(storage, 2).subarray(0, 4)]);
  });

  test("a board that 9a1ab9f left unable to start is flashed, and has its settings", async () => {
    const storage = releasedStorage();
    const changes = { trackMm: 71.25, rules: "uk" };
    const padded = Buffer.from(Buffer.from(toBytes(changes)).toString().padEnd(300));
    openRecords(memoryStore(recordsIn(storage)), () => {}).save(Kind.Settings, padded);
    const pico = blankBoard(SMALL_MAZE, SMALL_RACER, {}, storage);
    expect(pico.output).toContain("Maximum 256 arguments");
    await flashIt(pico, "stuck");
    expect(pico.evaluate("mouse.get()")).toMatchObject({ ...changes, mazeWidth: 6, goalX: 2, gripG: 1 });
  });

  test("a chip without the page is refused, and goes on running 3657025", async () => {
    const pico = oldBoard(false);
    await expect(flashIt(pico, "pageless")).rejects.toThrow("no sound page");
    pico.run(1);
    expect(pico.storage().equals(unpack(OLD.storage))).toBe(true);
    expect(pullFiles(await pull(linkTo(pico)))["maze.map"]).toBe(OLD.pulled["maze.map"]);
  });

  test("install.js leaves the records of 3657025 to flash, and that release's black box can be emptied", async () => {
    const pico = oldBoard();
    const lines = formatInstaller(PICO, boardImage(SMALL_RACER)).split("\n");
    await linkTo(pico).ask("reset()");
    // One line of each kind stands for the rest.
    const kinds = new Map(lines.map((line) => [line.replace(/atob.*/, ""), `\x10${line}\n`]));
    pico.type([...kinds.values()].join(""));
    expect(pico.run(10, () => pico.output.includes("NOT INSTALLED, since the records are an earlier"))).toBe(true);
    pico.run(1);
    expect(pico.flashChanges).toEqual({ program: 0, erase: 0 });

    await emptyLog(linkTo(pico));
    expect(pico.log().every((byte) => byte === 255)).toBe(true);
    expect(pico.evaluate("btoa(mouse.raw().map())")).toBe(OLD.map);
  });
});
