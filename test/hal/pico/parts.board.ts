// The parts on a bus, the TB6612 and the fan, behind their registers.
import { describe, expect, test } from "vitest";
import { Fault } from "../../../firmware/abi";
import { Status } from "../../../robot/generated/indices";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { RANGE_DEFAULTS } from "../../../robot/sensor-kinds";
import { sensorsOf } from "../../../robot/sensors";
import { SMALL_MAZE, small } from "../../emulator/mazes";
import type { Pico } from "../../emulator/pico";
import { type BoardOptions, ELF, finish, readyBoard } from "../../emulator/rig";
import { STRIKES } from "../../emulator/strikes";
import { probeStatus, secondsToStop } from "../../emulator/watch";

const [BREAKOUT, CHAMPION] = [small(PRESETS.breakout), small(PRESETS.champion)];
const boot = (robot: RobotFile, options?: BoardOptions) => readyBoard(SMALL_MAZE, robot, options);

function expectSpin(pico: Pico) {
  const { body } = pico.rig.world;
  const [before, from] = [body.headingRad, pico.output.length];
  pico.evaluate("mouse.spin(90)");
  pico.run(2.5);
  expect(pico.output.slice(from)).not.toContain("stopped");
  expect(body.headingRad - before).toBeCloseTo(Math.PI / 2, 1);
}

/** The mean of each sensor's readings over a fifth of a second. */
function meanReadings(pico: Pico) {
  const status = probeStatus(pico, SMALL_MAZE);
  const means = pico.rig.pins.kinds.map(() => 0);
  for (let count = 0; count < 10; count++) {
    pico.run(0.02);
    means.forEach((_, at) => (means[at] += status(Status.Ir + at) / 10));
  }
  return means;
}

describe.skipIf(!ELF)("on the emulated Pico", () => {
  test.each([
    ["breakout", "search", "SDA is shorted", "stuck-bus"],
    ["breakout", "run", "SCL is shorted", "stuck-bus"],
    ["breakout", "search", "the gyro comes off", "loose-wire"],
    ["breakout", "run", "a range sensor comes off", "loose-wire"],
    ["breakout", "search", "a range sensor resets", "sensor-reset"],
    ["breakout", "run", "the gyro resets", "sensor-reset"],
    ["champion", "search", "the gyro comes off", "loose-wire"],
    ["champion", "run", "the gyro resets", "sensor-reset"],
  ] as const)(
    "%s stops in a %s when %s, with %s, and drives again once that is mended",
    (name, phase, strike, fault) => {
      const pico = boot(small(PRESETS[name]));
      const { world } = pico.rig;
      if (phase === "run") {
        pico.evaluate("mouse.go(8)");
        expect(finish(pico, 200)).toBe("runs: 1");
      }
      pico.evaluate(phase === "run" ? "mouse.go(5)" : "mouse.go(2)");
      expect(pico.run(20, () => world.cell !== 0 && world.body.aheadMmPerSecond > 250)).toBe(true);
      expect(world.fan.duty > 0 || phase === "search").toBe(name === "champion" || phase === "search");

      const from = pico.output.length;
      STRIKES[strike](pico);
      expect(secondsToStop(pico)).toBeLessThan(0.06);
      expect(pico.output.slice(from)).toContain(`stopped: ${fault}`);
      expect(pico.watchdogResets).toBe(0);

      pico.rig.shorted = pico.rig.unplugged = undefined;
      world.putDown();
      pico.evaluate("mouse.stop()");
      pico.run(1);
      expectSpin(pico);
    },
  );

  test.each([
    [{ shorted: "scl" }, "stuck-bus"],
    [{ unplugged: 2 }, "loose-wire"],
  ] as const)("switched on with %j, breakout starts, names %s and stays where it is", (trouble, fault) => {
    const pico = boot(BREAKOUT, trouble);
    pico.evaluate("mouse.go(2)");
    expect(secondsToStop(pico)).toBeLessThan(0.005);
    expect(pico.output).toContain(`stopped: ${fault}`);
    expect(pico.watchdogResets).toBe(0);
  });

  test("load() in the middle of a read, with SDA left low, starts every part again", () => {
    const pico = boot(BREAKOUT);
    const before = meanReadings(pico);
    const { i2c, wires } = pico.harness.parts;
    pico.type("load()\n");
    const resets = i2c.resets;
    expect(pico.run(2, () => i2c.resets > resets)).toBe(true);
    wires.address((0x68 << 1) | 1);
    wires.endTransfer();
    expect(wires.isLow("sda")).toBe(true);
    pico.run(2);
    meanReadings(pico).forEach((mm, at) => expect(Math.abs(mm - before[at])).toBeLessThan(8));
    expectSpin(pico);
  });

  test("reset() stops the fan", () => {
    const pico = boot(CHAMPION);
    pico.evaluate("mouse.go(2)");
    expect(pico.run(60, () => pico.rig.world.fan.duty > 0.2)).toBe(true);
    pico.type("reset()\n");
    expect(secondsToStop(pico)).toBeLessThan(0.05);
  });

  test("a robot with reflective, Sharp and VL53L0X sensors reads each of them", () => {
    const [frontLeft, frontRight, sideLeft, sideRight] = sensorsOf(PRESETS.racer);
    const as = (kind: "vl53l0x" | "triangulator", { name, xMm, yMm }: typeof sideLeft, aimDeg: number) => ({
      ...{ ...RANGE_DEFAULTS[kind], name, kind },
      ...{ xMm, yMm, aimDeg },
    });
    const sensors = [frontLeft, as("triangulator", sideLeft, 90), as("vl53l0x", sideRight, -90), frontRight];
    const pins = { receivers: { frontLeft: "A0", sideLeft: "A1", frontRight: "A3", fallWithLight: true } };
    const pico = boot({ ...BREAKOUT, sensors, pins }, { world: { imperfection: 0 } });
    const { world } = pico.rig;
    // Facing the start cell's back wall.
    world.body.moveTo(90, 90, -Math.PI / 2);
    pico.run(0.1);
    const [left, sharp, mm, right] = meanReadings(pico);
    expect(left / world.echoCounts(0)).toBeCloseTo(1, 1);
    expect(right / world.echoCounts(3)).toBeCloseTo(1, 1);
    expect(sharp / world.receiverCounts(1, 0)).toBeCloseTo(1, 1);
    expect(Math.abs(mm - (84 - 12))).toBeLessThan(5);
    expect(probeStatus(pico, SMALL_MAZE)(Status.Fault)).toBe(Fault.None);
  });
});
