// calibrate as it ships, through the real espruino CLI, on a robot that differs from its file.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formatRobot, parseRobot } from "../../../robot/file";
import { cautious, PRESETS } from "../../../robot/presets";
import { World } from "../../../sim/world/world";
import { stagesOf } from "../../../tools/calibrate/plan";
import { ringMaze } from "../../../tools/calibrate/ring";
import type { Pico } from "../../emulator/pico";
import { blankBoard, ELF, finish, readyBoard, startByHand } from "../../emulator/rig";
import { runPluggedIn } from "../../emulator/terminal";
import { Watch } from "../../emulator/watch";
import { SMALL, smallMaze } from "../../support/app-rig";
import { BIN, cliWith } from "../../support/cli";

const SEED = 7;
const IN_RING = { seed: SEED, world: { asBuilt: true, ring: true } };

describe.skipIf(!ELF)("a robot as built", () => {
  const [robot, breakout] = [PRESETS.racer, PRESETS.breakout].map((preset) => cautious({ ...preset, ...SMALL }));
  const STAGES = stagesOf(robot);
  const { path } = cliWith({ "racer.json": formatRobot(robot), "breakout.json": formatRobot(breakout) });
  const plugged = (pico: Pico, ...args: string[]) => runPluggedIn(pico, (port) => [BIN, ...args, "-p", port], path(""));
  // The emulated board's console is a serial port, which would pass for Bluetooth.
  const calibrate = (pico: Pico, ...args: string[]) =>
    plugged(pico, "calibrate", "--cable", "--stages", "kept", ...args);

  /** With nothing on the console, as when the cable is out. */
  function drive(pico: Pico) {
    const { world } = pico.rig;
    world.putDown();
    startByHand(pico);
    let movedAt = world.seconds + 2;
    const rested = () => world.seconds > (movedAt = world.leftDuty ? world.seconds : movedAt) + 2;
    expect(pico.run(120, rested)).toBe(true);
    expect(pico.output).not.toMatch(/stopped:|Error|MEMORY/);
    expect(world.minClearanceMm).toBeGreaterThan(5);
    expect(pico.watchdogResets).toBe(0);
  }

  function expectMeasured(name: string, { robot: truth }: World) {
    const found = parseRobot(readFileSync(path(name), "utf8"));
    const error = (field: "mmPerCount" | "trackMm" | "driveLagSeconds" | "gripG") => found[field] / truth[field] - 1;
    expect(Math.abs(error("mmPerCount"))).toBeLessThan(0.01);
    expect(Math.abs(error("trackMm"))).toBeLessThan(0.02);
    expect(Math.abs(error("driveLagSeconds"))).toBeLessThan(0.08);
    expect(Math.abs(error("gripG") + 0.08)).toBeLessThan(0.14);
    found.sensors!.forEach(({ aimDeg, kind }, at) =>
      expect(Math.abs(aimDeg - truth.sensors![at].aimDeg)).toBeLessThan(kind === "reflective" ? 1 : 1.5),
    );
  }

  test.each([
    ["racer", robot],
    ["breakout", breakout],
  ])("%s is flashed, calibrates with the cable out, is flashed with what it found, and races", async (name, robot) => {
    const found = `${name}-found.json`;
    const pico = blankBoard(ringMaze(), robot, IN_RING);
    expect(await plugged(pico, "flash", "--backups", "kept", "--robot", `${name}.json`)).toMatchObject({ status: 0 });
    expect(await calibrate(pico, "--read")).toMatchObject({ status: 1, stderr: expect.stringContaining("has no log") });
    expect(await calibrate(pico)).toMatchObject({ status: 0, stdout: expect.stringContaining("unplug the cable") });
    drive(pico);
    // The page keeps the log without power.
    pico.powerCycle();
    pico.run(2.5);
    expect(await calibrate(pico, "--read", "-o", found)).toMatchObject({ status: 0 });
    expectMeasured(found, pico.rig.world);
    expect(await plugged(pico, "flash", "--backups", "kept", "--robot", found)).toMatchObject({
      status: 0,
    });

    pico.rig.world = new World(smallMaze(), robot, SEED, { asBuilt: true });
    pico.powerCycle();
    pico.run(2.5);
    expect(pico.evaluate("mouse.get('measured')")).toBe(1);
    const watch = new Watch(pico, smallMaze());
    startByHand(pico);
    expect(finish(pico, 90)).toMatch(/^runs/);
    expect(watch.referee.runs.at(-1)!.seconds).toBeGreaterThan(0);
    expect(pico.rig.world.minClearanceMm).toBeGreaterThan(0);
  });

  test("calibrates in stages on a board with no log page, by cable and then by radio", async () => {
    const pico = readyBoard(ringMaze(), robot, { ...IN_RING, hasLogPage: false });
    let said = await calibrate(pico, "-o", "staged.json");
    for (let stage = 1; stage < STAGES; stage++) {
      expect(said).toMatchObject({ status: 0, stdout: expect.stringContaining(`armed for stage ${stage} of`) });
      drive(pico);
      if (stage < STAGES - 1) said = await calibrate(pico, "--read", "-o", "staged.json");
    }

    // The last stage goes as over Bluetooth: the command stays connected, and waits.
    const { world } = pico.rig;
    const from = pico.output.length;
    let armedAt = Infinity;
    pico.rig.onStep = () => {
      if (armedAt === Infinity && pico.output.slice(Math.max(from, pico.output.length - 200)).includes("armed:")) {
        armedAt = world.seconds;
        world.putDown();
      }
      const seconds = world.seconds - armedAt;
      pico.button = seconds > 1 && seconds < 2.3;
      pico.rig.hand = seconds > 2.6 && seconds < 3.4 ? 0 : undefined;
    };
    said = await plugged(pico, "calibrate", "--stages", "kept", "--read", "-o", "staged.json");
    expect(said).toMatchObject({ status: 0, stdout: expect.stringContaining(`armed for stage ${STAGES} of`) });
    expect(world.minClearanceMm).toBeGreaterThan(5);
    expectMeasured("staged.json", pico.rig.world);
    expect(pico.evaluate("mouse.raw().busy")).toBe(false);
  });
});
