import Papa from "papaparse";
import { expect, test } from "vitest";
import { Fault } from "../../../firmware/abi";
import { Phase } from "../../../firmware/app/contest";
import { PICO } from "../../../hal/boards/pico";
import { PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { createMaze } from "../../../sim/maze/maze";
import { blankLog, memoryStore } from "../../../sim/mouse/store";
import { predictRun } from "../../../sim/web/record/prediction";
import { Column, Recording } from "../../../sim/web/record/recording";
import { parseTelemetry } from "../../../sim/web/record/telemetry";
import { readTakes } from "../../../sim/log/black-box";
import { formatInstaller } from "../../../tools/board/installer";
import { pull } from "../../../tools/board/pull";
import { pullFiles } from "../../../tools/board/pull-files";
import { telemetryFormatter } from "../../../sim/log/telemetry";
import { Rig, SMALL } from "../../support/app-rig";
import { FakeBoard, fakeProgram } from "../../support/fake-board";

const ROBOT = { ...PRESETS.racer, ...SMALL };
const table = (csv: string) =>
  Papa.parse<Record<string, number>>(csv.trim(), { header: true, dynamicTyping: true }).data;

test("after a power cut, pull gives each fast run and its time, and the simulator predicts it", async () => {
  const board = new FakeBoard();
  board.upload(formatInstaller(PICO, fakeProgram(ROBOT)));
  board.rig!.mouse.go(2);
  board.rig!.finish();
  const fastSeconds = board.rig!.runSeconds.slice(1);
  board.powerUp();

  const pulled = await pull(board);
  const files = pullFiles(pulled);
  const names = Object.keys(files).filter((name) => name.startsWith("box-"));
  expect(names).toEqual(fastSeconds.map((_, run) => `box-0${run + 1}-run.csv`));
  const runs = table(files["runs.csv"]).slice(1);
  names.forEach((name, run) => {
    const rows = table(files[name]);
    expect(runs[run].seconds).toBeCloseTo(fastSeconds[run], 1);
    expect(rows.filter(({ t }, at) => at && Math.abs(t - rows[at - 1].t - 0.02) > 0.002)).toEqual([]);
    expect(Math.hypot(rows[0].x - 90, rows[0].y - 90)).toBeLessThan(25);
    expect([Math.floor(rows.at(-1)!.x / 360), Math.floor(rows.at(-1)!.y / 360)]).toEqual([1, 1]);
    const innovations = rows.map((row) => Math.abs(row.innovation_side_left)).filter(Boolean);
    expect(innovations.filter((deviations) => deviations < 4).length).toBeGreaterThan(10);

    const real = parseTelemetry(files[name]);
    expect(real.percent).toBe(runs[run].pace);
    const predicted = new Recording(pulled.map, ROBOT, true);
    predicted.append(predictRun(pulled.map, { robot: pulled.robot }, real));
    expect(Math.abs(predicted.runs[0].seconds! / fastSeconds[run] - 1)).toBeLessThan(0.1);
    const halfway = rows[rows.length >> 1];
    const { x, y } = predicted.poseAt(halfway.t, Column.TrueX);
    expect(Math.hypot(x - halfway.x, y - halfway.y)).toBeLessThan(90);
  });
});

test("a fault keeps the seconds before it, and a power cut at any word spoils only one slot", () => {
  const page = blankLog();
  const log = memoryStore(page);
  const cuts: Uint8Array[] = [];
  const write = (offset: number, data: Uint8Array) => {
    for (let at = 0; at < data.length; at += 4) {
      log.write(offset + at, data.subarray(at, at + 4));
      if (offset < 1024) cuts.push(page.slice(0, 4096));
    }
  };
  const rig = new Rig({ log: { ...log, write } });
  rig.mouse.go(2);
  rig.until(() => rig.mouse.raw().rows() > 300 && rig.world.cell !== 0);
  expect(rig.app.state.contest!.phase).toBe(Phase.Search);
  rig.press();
  const [take, ...others] = readTakes(page);
  expect([take.fault, take.percent, take.rows.length, others]).toEqual([Fault.Button, 0, 192 * 36, []]);

  const lengths = cuts.map((cut) => readTakes(cut)[0]?.rows.length ?? 0);
  expect(new Set(lengths).size).toBe(3);
  for (const [index, cut] of cuts.entries()) {
    if (index % 40) continue;
    const torn = blankLog();
    torn.set(cut);
    const next = new Rig({ log: memoryStore(torn) });
    next.mouse.spin(720);
    next.wait(1.5);
    next.press();
    const takes = readTakes(torn);
    expect(takes.slice(0, -1).map(({ rows }) => rows)).toEqual(
      lengths[index] ? [take.rows.subarray(0, lengths[index])] : [],
    );
    expect(takes.at(-1)!.rows.length).toBeGreaterThan(1000);
  }
});

test("a mouse with a full black box runs its contest", () => {
  const log = memoryStore(blankLog().fill(0, 0, -512));
  const rig = new Rig({ log });
  rig.mouse.go(2);
  expect(rig.finish()).toMatch(/^runs: [2-5]/);
  expect(log.read(log.bytes - 512, 512)).toEqual(new Uint8Array(512).fill(255));
});

/** What the box holds of five runs of 10 s each. */
function secondsHeld(robot: Robot) {
  const page = blankLog();
  const rig = Rig.onFloor({ robot, log: memoryStore(page) });
  const { blackBox } = rig.app.state;
  for (let run = 0; run < 5; run++) {
    rig.mouse.spin(3600, 360);
    blackBox.begin(100);
    rig.until(() => !rig.mouse.raw().busy);
    blackBox.end(Fault.None);
  }
  const rows = readTakes(page).reduce((sum, { rows, columns }) => sum + rows.length / (2 * columns), 0);
  return (rows * robot.telemetryMs) / 1000;
}

test.each(Object.entries(PRESETS))("the black box holds 40 s of %s's runs", (_, robot) => {
  expect(secondsHeld(robot)).toBeGreaterThanOrEqual(40);
});

test("telemetry follows the mouse past 8,191 mm in a long maze", () => {
  const told = { mazeWidth: 4, mazeHeight: 64 };
  const rig = new Rig({ maze: createMaze(4, 64), told });
  Object.assign(rig.world, { touches: () => false });
  for (let leg = 0; leg < 2; leg++) {
    rig.mouse.move(4500, 2000);
    rig.finish();
  }
  const lines = telemetryFormatter({ ...ROBOT, ...told })(rig.mouse.raw().telemetry)
    .trim()
    .split("\n");
  const furthestMm = Math.max(...lines.map((line) => Math.hypot(...line.split(",").slice(1, 3).map(Number))));
  expect(Math.abs(furthestMm - 9000)).toBeLessThan(200);
});
