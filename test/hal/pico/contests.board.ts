// Whole contests in closed loop: the real interpreter, bundle and kernel, with the world behind the registers.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { formatRobot, parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { telemetryColumns } from "../../../robot/sensors";
import { carve } from "../../../sim/maze/carve";
import { decodeMaze } from "../../../sim/maze/formats/read";
import { type Maze, wallState } from "../../../sim/maze/maze";
import { contestMaze, small, SMALL_MAZE } from "../../emulator/mazes";
import type { Pico } from "../../emulator/pico";
import { blankBoard, BOOT_SECONDS, ELF, finish, press, readyBoard, startByHand } from "../../emulator/rig";
import { runPluggedIn } from "../../emulator/terminal";
import { Watch } from "../../emulator/watch";
import { MOST_REACTION_MS, mostTickCycles } from "../../support/budgets";
import { cliWith } from "../../support/cli";
import { MADE_UP_CURVES, realCurves, withCurves } from "../../support/curves";
import { MAZE_DATA } from "../../support/maze-data";
import { MIXED } from "../../support/mixed-robot";

const BIN = fileURLToPath(new URL("../../../dist/micromouse.js", import.meta.url));
const { path } = cliWith();

async function micromouse(pico: Pico, ...args: string[]) {
  const { status, stderr } = await runPluggedIn(pico, (port) => [BIN, ...args, "--port", port], path("."));
  expect(status, stderr).toBe(0);
}

function expectClean(pico: Pico, watch: Watch) {
  expect(pico.rig.world.minClearanceMm).toBeGreaterThan(0);
  expect(pico.rig.world).toMatchObject({ crashed: false, leftDuty: 0, rightDuty: 0 });
  expect(pico.watchdogResets).toBe(0);
  // Cycles of the emulated chip, which do not depend on the host.
  expect(watch.worstTickCycles).toBeLessThanOrEqual(
    mostTickCycles(pico.rig.world.sensors.length, pico.rig.world.robot.skidGain),
  );
  expect(Math.max(0, ...watch.reactionsMs)).toBeLessThanOrEqual(MOST_REACTION_MS);
}

function expectFastRun({ referee }: Watch) {
  const times = referee.runs.map(({ seconds }) => seconds!);
  expect(times.at(-1)).toBeGreaterThan(0);
  expect(times.at(-1)).toBeLessThan(0.7 * times[0]);
}

function knownWalls(map: Maze) {
  const walls = [...map.walls.keys()].flatMap((cell) => ([0, 1] as const).map((heading) => [cell, heading] as const));
  return walls.filter((wall) => wallState(map, ...wall) !== "unknown");
}

describe.skipIf(!ELF)("on the emulated Pico", () => {
  test("a blank board is flashed, runs a contest by button and hand, and gives up its map", async () => {
    const maze = contestMaze(0);
    const pico = blankBoard(maze, PRESETS.racer);
    await micromouse(pico, "flash", "--robot", "racer", "--backups", "backups");
    pico.powerCycle();
    pico.run(BOOT_SECONDS);
    const erases = pico.flashChanges.erase;
    const watch = new Watch(pico, maze);
    startByHand(pico);
    pico.run(20);
    expect(pico.evaluate("process.memory().free")).toBeGreaterThanOrEqual(500);
    expect(finish(pico, 600)).toMatch(/^runs: [2-5]/);
    expectClean(pico, watch);
    expectFastRun(watch);
    expect(pico.flashChanges.erase).toBe(erases);

    await micromouse(pico, "pull", "-o", "pulled");
    const map = decodeMaze(readFileSync(path("pulled/maze.map")));
    expect(knownWalls(map).length).toBeGreaterThan(150);
    expect(knownWalls(map).filter((wall) => wallState(map, ...wall) !== wallState(maze, ...wall))).toEqual([]);
    expect(readFileSync(path("pulled/telemetry.csv"), "utf8").split("\n").length).toBeGreaterThan(192);
  });

  test("ukmarsbot, on a DRV8833, keeps its map through a power cycle between the search and the run", () => {
    const maze = contestMaze(1);
    const pins = {
      leftMotor: { in1: "B8", in2: "B9" },
      rightMotor: { in1: "A8", in2: "A10", reversed: true },
      gyro: null,
    };
    const pico = readyBoard(maze, { ...PRESETS.ukmarsbot, pins });
    const search = new Watch(pico, maze);
    pico.evaluate("mouse.go(8)");
    expect(finish(pico, 600)).toBe("runs: 1");
    expect(pico.rig.world.cell).toBe(0);
    expectClean(pico, search);

    pico.powerCycle();
    pico.rig.world.putDown();
    pico.run(BOOT_SECONDS);
    const run = new Watch(pico, maze);
    // From the search, three presses reach the third speed.
    for (let presses = 0; presses < 3; presses++) press(pico, 0.2);
    startByHand(pico);
    expect(finish(pico, 60)).toBe("runs: 1");
    expectClean(pico, run);
    expect(run.reactionsMs).toEqual([]);
    expect(run.referee.runs[0].seconds).toBeGreaterThan(0);
    expect(run.referee.runs[0].seconds).toBeLessThan(0.7 * search.referee.runs[0].seconds!);
  });

  test.each(["ukmarsbot-basic", "six", "racer", "ukmarsbot"] as const)(
    "%s, with real sensors' curves, runs a contest and is pulled",
    async (name) => {
      const maze = carve({ width: 8, height: 8, seed: 2, contest: true });
      const preset = { ...PRESETS[name], mazeWidth: 8, mazeHeight: 8, goalX: 3, goalY: 3 };
      const { robot, trueRobot } = withCurves(preset, MAZE_DATA ? realCurves() : MADE_UP_CURVES, 1);
      const pico = readyBoard(maze, robot, { trueRobot });
      const last = robot.sensors!.at(-1)!;
      expect(pico.evaluate(`mouse.set("${last.name}.beamDeg",11)`)).toBe("ok");
      const watch = new Watch(pico, maze);
      startByHand(pico);
      expect(finish(pico, 600)).toMatch(/^runs: [2-5]/);
      expectClean(pico, watch);
      expectFastRun(watch);
      expect(pico.evaluate("process.memory().free")).toBeGreaterThanOrEqual(500);

      await micromouse(pico, "pull", "-o", name);
      const pulled = (file: string) => readFileSync(path(`${name}/${file}`), "utf8");
      expect(parseRobot(pulled("robot.json")).sensors).toEqual([
        ...robot.sensors!.slice(0, -1),
        { ...last, beamDeg: 11 },
      ]);
      const rows = pulled("telemetry.csv")
        .trim()
        .split("\n")
        .map((line) => line.split(","));
      expect(rows[0].join()).toContain(`${telemetryColumns(robot)},version,innovation_`);
      const { xMm, yMm } = pico.rig.world.body;
      expect(Math.hypot(+rows.at(-1)![1] - xMm, +rows.at(-1)![2] - yMm)).toBeLessThan(15);
    },
  );

  test.each([
    ["breakout", PRESETS.breakout],
    ["champion", PRESETS.champion],
    ["a robot with Sharp sensors beside reflective ones", MIXED],
  ])("%s is flashed and runs a contest", async (_, preset) => {
    const robot = { ...small(preset), allowedRuns: 3 };
    writeFileSync(path("mine.json"), formatRobot(robot));
    const pico = blankBoard(SMALL_MAZE, robot);
    await micromouse(pico, "flash", "--robot", "mine.json", "--backups", "backups");
    const watch = new Watch(pico, SMALL_MAZE);
    startByHand(pico);
    expect(finish(pico, 300)).toMatch(/^runs: [23]/);
    expectClean(pico, watch);
    expectFastRun(watch);
    expect(watch.mostFanDuty > 0.5).toBe(robot.downforceG > 0);
    expect(pico.rig.world.fan.duty).toBe(0);
    expect(pico.evaluate("process.memory().free")).toBeGreaterThanOrEqual(500);
  });

  test("a robot with every wire moved or reversed runs a contest, with diagonals", () => {
    const maze = contestMaze(2);
    const pins: RobotFile["pins"] = {
      leftEncoder: { a: "A7", b: "B4" },
      rightEncoder: { a: "A0", b: "B3", reversed: true },
      leftMotor: { pwm: "A10", direction: "B8", reversed: true },
      rightMotor: { pwm: "B9", direction: "A8" },
      driverEnable: { pin: "B5", activeLow: true },
      frontEmitters: { pin: "B1", activeLow: true },
      sideEmitters: { pin: "A1", activeLow: true },
      receivers: { frontLeft: "A6", frontRight: "A5", sideLeft: "A4", sideRight: "A3", fallWithLight: true },
      battery: "A2",
      gyro: { sck: "B10", miso: "B14", mosi: "B15", select: "B13", upsideDown: true },
    };
    const pico = readyBoard(maze, { ...PRESETS.racer, pins }, { seed: 2 });
    const watch = new Watch(pico, maze);
    startByHand(pico);
    expect(finish(pico, 600)).toMatch(/^runs: [2-5]/);
    expectClean(pico, watch);
    expectFastRun(watch);
    // A turn from one corridor into the next spends under 60 mm near 45°.
    expect(watch.diagonalMm).toBeGreaterThan(150);
  });
});
