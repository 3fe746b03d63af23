// flash and pull as they ship, through the real espruino CLI.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { boardImage } from "../../../hal/espruino/host/image";
import { withPartsNamed } from "../../../hal/stm32f4/wires";
import { formatRobot, parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { decodeMaze } from "../../../sim/maze/formats/read";
import { wallState } from "../../../sim/maze/maze";
import type { Mcu } from "../../emulator/mcu";
import { blankBoard, BOOT_SECONDS, ELF, finish, pageWith, readyBoard, recordsIn } from "../../emulator/rig";
import { runPluggedIn, withPort } from "../../emulator/terminal";
import { Watch } from "../../emulator/watch";
import { SMALL, smallMaze } from "../../support/app-rig";
import { MOST_REACTION_MS } from "../../support/budgets";
import { cliWith } from "../../support/cli";
import { releasedStorage } from "../../support/released";

const BIN = fileURLToPath(new URL("../../../dist/micromouse.js", import.meta.url));
const ESPRUINO = createRequire(import.meta.url).resolve("espruino/bin/espruino-cli.js");
const ROBOT = { ...PRESETS.racer, ...SMALL, allowedRuns: 2 };

describe.skipIf(!ELF)("with the cable in", () => {
  const { micromouse, path } = cliWith({ "mine.json": formatRobot(ROBOT) });
  const plugged = (pico: Mcu, ...args: string[]) => runPluggedIn(pico, (port) => [BIN, ...args, "-p", port], path(""));
  const flash = (pico: Mcu, ...args: string[]) => plugged(pico, "flash", "--backups", "backups", ...args);

  function powerCycle(pico: Mcu) {
    pico.rig.world.putDown();
    pico.powerCycle();
    pico.run(BOOT_SECONDS);
  }

  test("a board that is stuck in a loop is flashed, holds a contest, and is pulled after a power cut", async () => {
    const maze = smallMaze();
    const pico = readyBoard(maze, ROBOT);
    pico.evaluate("mouse.set({rules:'apec'})");
    pico.type("while(1);\n");
    pico.run(0.2);
    const flashed = await flash(pico, "--robot", "mine.json");
    expect(flashed).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("overwrites rules: apec on the robot"),
    });
    pico.evaluate("mouse.go(2)");
    expect(finish(pico, 60)).toBe("runs: 2");
    const { xMm, yMm } = pico.rig.world.body;
    powerCycle(pico);

    expect(await plugged(pico, "pull", "--clear", "-o", "pulled")).toMatchObject({ status: 0 });
    const pulled = (name: string) => readFileSync(path(`pulled/${name}`), "utf8");
    expect(parseRobot(pulled("robot.json"))).toEqual({
      ...parseRobot(formatRobot(ROBOT)),
      strategy: "fastest",
      rules: "japan",
    });
    const map = decodeMaze(pulled("maze.map"));
    const known = [...map.walls.keys()].filter((cell) => wallState(map, cell, 0) !== "unknown");
    expect(known.length).toBeGreaterThan(18);
    expect(known.filter((cell) => wallState(map, cell, 0) !== wallState(maze, cell, 0))).toEqual([]);
    const [, x, y] = pulled("box-01-run.csv").trim().split("\n").at(-1)!.split(",").map(Number);
    expect(Math.hypot(x - xMm, y - yMm)).toBeLessThan(15);

    expect(pico.log().equals(pageWith())).toBe(true);
    expect(pico.evaluate("mouse.go(4)")).toBe("ok");
    expect(finish(pico, 20)).toBe("runs: 1");
    expect(pico.watchdogResets).toBe(0);
  });

  test("a search is streamed live, and goes on unharmed", async () => {
    const pico = readyBoard(smallMaze(), ROBOT);
    const watch = new Watch(pico, smallMaze());
    let csv = "";
    const [status] = await withPort(pico, ({ path: port, env }) => {
      const child = spawn(process.execPath, [BIN, "pull", "--live", "-p", port], { env });
      child.stdout.on("data", (text) => {
        if (!csv) pico.type("\x10mouse.go(2)\n");
        csv += text;
        if (watch.reactionsMs.length > 20) child.kill("SIGINT");
      });
      return once(child, "close");
    });
    expect(status).toBe(0);
    expect(Math.max(...watch.reactionsMs)).toBeLessThanOrEqual(MOST_REACTION_MS);
    const rows = csv
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
    expect(Math.max(...rows.map((row) => row[4]))).toBeGreaterThan(300);
    expect(finish(pico, 60)).toBe("runs: 2");
    expect(pico.rig.world.crashed).toBe(false);
  });

  async function runPlainCommand(pico: Mcu, robot: RobotFile) {
    writeFileSync(path("plain.json"), formatRobot(robot));
    const { stdout, stderr } = micromouse("flash", "--robot", "plain.json", "--files", "plain");
    const command = stdout.trim();
    expect(stderr).toContain(`${robot.mazeWidth}×${robot.mazeHeight} maze`);
    const manual = readFileSync(new URL("../../../docs/first-run.md", import.meta.url), "utf8");
    expect(manual.replace(/\\\n +/g, "")).toContain(command.replace("PORT", "/dev/ttyACM0"));
    await runPluggedIn(pico, (port) => [ESPRUINO, ...command.replace("PORT", port).split(" ").slice(1)], path("plain"));
    expect(pico.run(60, () => /^\W*(installed|NOT INSTALLED|FAILED)/m.test(pico.output))).toBe(true);
    pico.run(1);
    const { kernel, files } = boardImage(withPartsNamed(parseRobot(formatRobot(robot))));
    expect(pico.log().includes(Buffer.from(kernel))).toBe(true);
    for (const { bytes } of files) expect(pico.storage().includes(Buffer.from(bytes))).toBe(true);
  }

  test("--files keeps a source of the builder's, and makes no copy of its own install.js", () => {
    writeFileSync(path("install.js"), "blink();");
    for (const robot of ["racer", "six"]) expect(micromouse("flash", "--robot", robot, "--files", ".").status).toBe(0);
    const copies = readdirSync(path(".")).filter((name) => name.endsWith(".bak"));
    expect(copies.map((name) => readFileSync(path(name), "utf8"))).toEqual(["blink();"]);
  });

  test("the manual's plain espruino command starts a blank board", async () => {
    const pico = blankBoard(smallMaze(), PRESETS.breakout);
    await runPlainCommand(pico, PRESETS.breakout);
    expect(pico.evaluate("mouse.get('gripG')")).toBe(PRESETS.breakout.gripG);
  });

  test("it replaces a running program that fills Storage, and leaves records that need no migration", async () => {
    const storage = releasedStorage(2);
    recordsIn(storage).fill(255);
    const robot = { ...PRESETS.six, ...SMALL, gripG: 0.9 };
    const pico = blankBoard(smallMaze(), robot, {}, storage);
    pico.evaluate("mouse.set('speedGain',70)");
    await runPlainCommand(pico, robot);
    powerCycle(pico);
    expect(pico.evaluate("[mouse.get('speedGain'),mouse.get('gripG')]")).toEqual([70, 0.9]);
  });
});
