// The native drivers against the emulator's parts. parts.board.ts has what needs Espruino too.
import { describe, expect, test } from "vitest";
import { Fault } from "../../../firmware/abi";
import { wiresOf } from "../../../hal/stm32f4/wires";
import { Status } from "../../../robot/generated/indices";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { readKernel } from "../../../scripts/build-kernel";
import { World } from "../../../sim/world/world";
import { CAN_EMULATE } from "../../emulator/addon";
import { BareBoard } from "../../emulator/bare-board";
import type { Rig } from "../../emulator/harness";
import { small, SMALL_MAZE } from "../../emulator/mazes";
import { STRIKES } from "../../emulator/strikes";
import { secondsToStop } from "../../emulator/watch";
import { MIXED } from "../../support/mixed-robot";

const thumb = await readKernel();
const { breakout, champion, racer, ukmarsbot } = PRESETS;

function boot(robot: RobotFile, rig: Partial<Rig> = {}, told = robot) {
  const world = new World(SMALL_MAZE, small(robot), 1);
  const board = new BareBoard(thumb, small(told), { world, pins: wiresOf(robot), ...rig });
  board.run(0.05);
  return board;
}

function expectSpin(board: BareBoard) {
  const { body } = board.rig.world;
  const before = body.headingRad;
  board.output = "";
  board.mouse.spin(45);
  board.run(3, () => !!board.output);
  expect(board.output).not.toContain("stopped");
  expect(body.headingRad - before).toBeCloseTo(Math.PI / 4, 1);
}

describe.skipIf(!CAN_EMULATE)("the native drivers, on Unicorn (needs cc and libunicorn-dev)", () => {
  test("breakout reads its gyro between every two ticks, and each range within 4 ms, through one TB6612 turn", () => {
    const board = boot(breakout);
    const { world } = board.rig;
    const { gyro, i2c } = board.harness.parts;
    const [readsPerTick, lags, { resets }] = [[0], [] as number[], i2c];
    const read = gyro!.read.bind(gyro);
    gyro!.read = (register) => (register === 0x47 && readsPerTick[readsPerTick.length - 1]++, read(register));
    let offered = { mm: 0, tick: Infinity, fetched: true };
    const rangeMm = world.rangeMm.bind(world);
    world.rangeMm = (sensor) =>
      sensor !== 1 ? rangeMm(sensor) : offered.fetched ? undefined : ((offered.fetched = true), offered.mm);
    board.onTick = () => {
      const tick = readsPerTick.push(0);
      if (board.status[Status.Ir + 1] === offered.mm) {
        lags.push(tick - offered.tick);
        offered.mm = -1;
      }
      if (tick % 20 === 0) offered = { mm: 250 + (tick % 100), tick, fetched: false };
    };
    expectSpin(board);
    expect(new Set(readsPerTick.slice(1, -1))).toEqual(new Set([1]));
    expect(lags.length).toBeGreaterThanOrEqual(Math.floor(readsPerTick.length / 20) - 1);
    expect(Math.max(...lags)).toBeLessThanOrEqual(4);
    expect(i2c.resets).toBe(resets);
  });

  test("a range with a bad status is invalid, whatever its number", () => {
    const board = boot(breakout);
    board.rig.world.rangeMm = (sensor) => [Infinity, 300, 77][sensor];
    board.run(0.02);
    expect([...board.status.subarray(Status.Ir, Status.Ir + 3)]).toEqual([8190, 300, 77]);
  });

  test.each([
    ["mpu6500", racer, "-x"],
    ["mpu6050", { ...ukmarsbot, gyroCountsPerDps: 16.4 }, "y"],
    ["lsm6dsr", champion, "-y"],
  ] as const)("the %s, upside down, turns true and feels a blow along its forward axis", (gyroChip, robot, forward) => {
    const board = boot({ ...robot, gyroChip, accelCountsPerG: 2048, pins: { gyro: { upsideDown: true, forward } } });
    expectSpin(board);
    const { world } = board.rig;
    board.mouse.move(60, 200);
    expect(board.run(1, () => world.body.aheadMmPerSecond > 20)).toBe(true);
    world.accelerometerCounts = (axis) => (axis ? 0 : -2 * 2048);
    board.run(0.1);
    expect(board.status[Status.Fault]).toBe(Fault.Collision);
  });

  test.each([
    ["lsm6dsr", "x", false],
    ["lsm6dsr", "-y", true],
    ["mpu6050", "y", false],
  ] as const)(
    "the %s, with %s forwards and upsideDown %s, feels a skid to the left as one",
    (gyroChip, forward, upsideDown) => {
      const pins = { gyro: { upsideDown, forward } };
      const board = boot({
        ...racer,
        gyroChip,
        gyroCountsPerDps: gyroChip === "lsm6dsr" ? 7.143 : 16.4,
        accelCountsPerG: 2048,
        skidGain: 100,
        pins,
      });
      // It believes that it faces east until a survey, so its left is north.
      const before = board.status[Status.YMm];
      board.rig.world.accelerometerCounts = (axis) => axis * 4 * 2048;
      board.run(0.03);
      expect(board.status[Status.YMm] - before).toBeGreaterThan(2);
    },
  );

  test.each([
    ["breakout", "SDA is shorted", "stuck-bus"],
    ["breakout", "the gyro comes off", "loose-wire"],
    ["breakout", "a range sensor resets", "sensor-reset"],
    ["racer", "the gyro resets", "sensor-reset"],
    ["champion", "the gyro comes off", "loose-wire"],
  ] as const)("%s stops when %s, with %s, and is well again once that is mended", (name, strike, fault) => {
    const board = boot(PRESETS[name]);
    board.mouse.spin(720);
    expect(board.run(2, () => board.rig.world.body.radPerSecond > 2)).toBe(true);
    STRIKES[strike](board);
    expect(secondsToStop(board, 0.15)).toBeLessThan(0.06);
    expect(board.output).toContain(`stopped: ${fault}`);
    board.rig.shorted = board.rig.unplugged = undefined;
    board.run(0.6);
    expectSpin(board);
  });

  test.each([
    [{ shorted: "scl" }, Fault.StuckBus],
    [{ unplugged: 2 }, Fault.LooseWire],
  ] as const)("switched on with %j, breakout starts with the fault %i and will not move", (trouble, fault) => {
    const board = boot(breakout, trouble);
    board.mouse.spin(90);
    expect(secondsToStop(board, 0.2)).toBe(0);
    expect(board.status[Status.Fault]).toBe(fault);
  });

  test("the wrong gyro chip on SPI is a fault", () => {
    expect(
      boot(champion, { pins: wiresOf({ ...champion, gyroChip: "mpu6500", gyroCountsPerDps: 16.4 }) }).status[
        Status.Fault
      ],
    ).toBe(Fault.LooseWire);
  });

  test("a glitch on the bus is no fault, but a range sensor that stops ranging is", () => {
    const board = boot(breakout);
    const { i2c, rangeSensors } = board.harness.parts;
    const { resets } = i2c;
    board.rig.shorted = "sda";
    board.run(0.001);
    board.rig.shorted = undefined;
    board.run(0.15);
    expect([i2c.resets > resets, board.status[Status.Fault]]).toEqual([true, Fault.None]);
    rangeSensors[0]!.freeze();
    board.run(0.12);
    expect(board.status[Status.Fault]).toBe(Fault.SensorReset);
  });

  test("a warm start frees a bus that a part was left sending on", () => {
    const board = boot(breakout);
    const { wires } = board.harness.parts;
    board.halt();
    wires.address((0x68 << 1) | 1);
    wires.endTransfer();
    expect(wires.isLow("sda")).toBe(true);
    board.powerUp();
    expectSpin(board);
  });

  test("sensors of all three kinds are each read from their own pin, and only a receiver is inverted", () => {
    const [frontLeft, frontRight, sideLeft] = MIXED.sensors!;
    const sensors = [frontLeft, { ...sideLeft, aimDeg: 0 }, { ...breakout.sensors![0], xMm: 40 }, frontRight];
    const pins = { receivers: { frontLeft: "A3", sideLeft: "A0", frontRight: "A1", fallWithLight: true } };
    const board = boot({ ...breakout, sensors, pins });
    const { world } = board.rig;
    // Facing the start cell's back wall.
    world.body.moveTo(90, 100, -Math.PI / 2);
    board.run(0.1);
    const truths = [world.echoCounts(0), world.receiverCounts(1, 0), 100 - 6 - 40, world.echoCounts(3)];
    truths.forEach((truth, at) => expect(Math.abs(board.status[Status.Ir + at] / truth - 1)).toBeLessThan(0.2));
  });

  // The emulated chip scales what the true robot's widest range would read by the range that it has been set to.
  test.each([
    ["racer", 32.8, 4096],
    ["racer", 131, 16384],
    ["breakout", 64.2, 8192],
    ["champion", 14.29, 8196],
    ["champion", 57.14, 4098],
  ] as const)("%s's chip is set to give %d counts per °/s and %d per g", (name, gyroCountsPerDps, accelCountsPerG) => {
    const robot = { ...PRESETS[name], accelCountsPerG: 2048 };
    const board = boot(robot, {}, { ...robot, gyroCountsPerDps, accelCountsPerG });
    const { world } = board.rig;
    const { gyro } = board.harness.parts;
    world.gyroCounts = () => Math.round(100 * robot.gyroCountsPerDps);
    const fromRad = board.status[Status.HeadingRad];
    board.run(0.1);
    expect((board.status[Status.HeadingRad] - fromRad) / (Math.PI / 18)).toBeCloseTo(1, 1);
    world.accelerometerCounts = () => 2048;
    const [first, isLowFirst] = name === "champion" ? [0x28, true] : [0x3b, false];
    const counts = new DataView(Uint8Array.of(gyro!.read(first), gyro!.read(first + 1)).buffer).getInt16(0, isLowFirst);
    expect(counts / accelCountsPerG).toBeCloseTo(1, 2);
  });

  test("an MPU-6500 at the ranges that a reset leaves is still seen to reset", () => {
    const board = boot(racer, {}, { ...racer, gyroCountsPerDps: 131, accelCountsPerG: 16384 });
    board.mouse.move(60, 100);
    STRIKES["the gyro resets"](board);
    board.run(0.2);
    expect(board.output).toContain("stopped: sensor-reset");
  });

  test("a gyro on the default pins can be switched on at the console", () => {
    const board = boot(racer, {}, { ...racer, gyroCountsPerDps: 0 });
    board.mouse.set("gyroCountsPerDps", 16.4);
    board.rig.world.gyroCounts = () => 1640;
    board.run(0.1);
    expect(board.status[Status.Fault]).toBe(Fault.None);
    expect(board.status[Status.HeadingRad]).toBeCloseTo(Math.PI / 18, 1);
  });

  test("a part that is switched on at the console, but was not flashed for, is a fault", () => {
    const board = boot({ ...ukmarsbot, pins: { gyro: null } });
    board.mouse.set("gyroCountsPerDps", 16.4);
    board.run(0.01);
    expect(board.status[Status.Fault]).toBe(Fault.Sensors);
  });
});
