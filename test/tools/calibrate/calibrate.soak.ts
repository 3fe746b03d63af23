// The expected values are the simulated world's truth, which the fit never sees.
import { describe, expect, test } from "vitest";
import type { Hardware } from "../../../hal/hardware";
import { readingAt } from "../../../robot/curve";
import { parseRobot } from "../../../robot/file";
import { cautious, PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { carve } from "../../../sim/maze/carve";
import { setWall } from "../../../sim/maze/maze";
import { blankLog } from "../../../sim/mouse/store";
import type { World } from "../../../sim/world/world";
import { readTakes } from "../../../sim/log/black-box";
import { PUSHES } from "../../../tools/calibrate/drive-model";
import { errorsOf, fitLog } from "../../../tools/calibrate/fit";
import { fitDrive } from "../../../tools/calibrate/fit-drive";
import { readLog } from "../../../tools/calibrate/log";
import { formatReport } from "../../../tools/calibrate/report";
import { ringMaze } from "../../../tools/calibrate/ring";
import { calibrateSimulated } from "../../../tools/calibrate/simulated";
import { mean } from "../../../sim/fit/statistics";
import { openMouse, simulate } from "../../../tools/library";
import { smallMaze } from "../../support/app-rig";
import { readCase } from "../../support/cases";
import { driveRing, expectNear, inRing, logOf } from "../../support/ring";
import { trueGripsG } from "../../support/true-grip";

/** Only the five methods that every `Hardware` has. */
const wire = (world: World, faults: Partial<Hardware> = {}): Hardware => ({
  encoderCounts: (side) => world.encoderCounts(side),
  gyroCounts: () => world.gyroCounts(),
  receiverCounts: (sensor, litSeconds) => world.receiverCounts(sensor, litSeconds),
  batteryCounts: () => world.batteryCounts(),
  setMotors: (left, right) => world.setMotors(left, right),
  ...faults,
});

const calibrate = (robot: Robot, world: World, faults?: Partial<Hardware>) =>
  driveRing(robot, world, wire(world, faults));

function expectMeasured(found: Robot, world: World) {
  const { robot: truth, flaws } = world;
  const shares = {
    mmPerCount: 0.01,
    trackMm: 0.025,
    mmPerVoltSecond: 0.09,
    driveLagSeconds: 0.09,
    turnLagSeconds: 0.09,
  };
  for (const [name, share] of Object.entries(shares) as [keyof typeof shares, number][])
    expectNear(found[name] / truth[name], 1, share);
  expectNear(found.gripG / trueGripsG(world).turning, 1, 0.1);
  expectNear(found.slipDeg, (flaws.slipRad * 180) / Math.PI, 3);
  if (truth.gyroCountsPerDps) {
    expectNear(found.gyroCountsPerDps / truth.gyroCountsPerDps, flaws.gyroFactor, 0.002);
    expectNear(found.gyroDelayMs, 1000 * flaws.gyroDelaySeconds, 0.3);
  }
  expectSensorsMeasured(found, world);
}

function expectSensorsMeasured(found: Robot, { robot: truth, reflective }: World) {
  found.sensors!.forEach((sensor, at) => {
    const real = truth.sensors![at];
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((real.aimDeg * Math.PI) / 180));
    const [aheadMm, leftMm] = [sensor.xMm - real.xMm, sensor.yMm - real.yMm];
    expectNear(sensor.aimDeg, real.aimDeg, 1.2);
    expectNear(leftMm * cos, aheadMm * sin, 2);
    const trueCounts = (mm: number) => reflective[at].strayCounts + reflective[at].echoes[mm];
    for (const mm of [50, 120])
      expectNear(readingAt(sensor, mm - aheadMm * cos - leftMm * sin) / trueCounts(mm), 1, 0.12);
  });
}

test.each(["racer", "ukmarsbot"] as const)("%s, as built, measures itself and races", (name) => {
  const robot = cautious(PRESETS[name]);
  const world = inRing(robot, 2);
  const mouse = calibrate(robot, world);
  expect(mouse.fault).toBeUndefined();
  const found = mouse.robot();
  expectMeasured(found, world);
  expect(found).toMatchObject({ measured: 1, mazeWidth: 16, goalX: 7 });
  expect(found.raceGripShare).toBeGreaterThan(robot.raceGripShare);
  const contest = simulate(smallMaze(), { robot: found, trueRobot: robot, asBuilt: true, seed: 2 });
  expect(contest).toMatchObject({ outcome: "finished", crashes: 0 });
});

test("over several robots, the grip is neither high nor low", () => {
  const robot = cautious(PRESETS.racer);
  const ratios = [1000, 1001, 1002, 1003].map((seed) => {
    const world = inRing(robot, seed);
    const { samples } = readLog(logOf(robot, world), robot);
    const { drive } = fitDrive({ ...robot, mmPerCount: world.robot.mmPerCount }, samples);
    return PUSHES.map((push) => drive[push] / trueGripsG(world)[push]);
  });
  PUSHES.forEach((_, at) => expectNear(mean(ratios.map((ratio) => ratio[at])), 1, 0.055));
});

test("motors that stick at rest are fitted as well as those that do not", () => {
  const robot = cautious({
    ...PRESETS.ukmarsbot,
    frictionVolts: 0.6,
    mmPerVoltSecond: 600,
    mmPerCount: 0.02,
    driveLagSeconds: 0.075,
    turnLagSeconds: 0.09,
  });
  const world = inRing(robot, 202);
  expect(Math.min(...world.flaws.stictionFactors)).toBeGreaterThan(1.3);
  const { drive, motors } = fitDrive(
    { ...robot, mmPerCount: world.robot.mmPerCount },
    readLog(logOf(robot, world), robot).samples,
  );
  expect(motors.error).toBeLessThan(0.05);
  expectNear(drive.driveLagSeconds / world.robot.driveLagSeconds, 1, 0.1);
});

// These had a sensor moved by 8 mm, and a wall taken for missing on two readings.
test.each([1010, 1002])("six, whose sensors see each other's light, measures them with seed %s", (seed) => {
  const robot = cautious(PRESETS.six);
  const calibration = calibrateSimulated(robot, { asBuilt: true, seed });
  expect(calibration.findings).toEqual([]);
  expectSensorsMeasured(calibration.robot!, inRing(robot, seed));
});

test.each([
  ["big-slow", 5],
  ["five-tof-thin-walls", 2],
])("%s, as built, gets round and measures its wheels", (name, seed) => {
  const robot = parseRobot(readCase(`${name}.json`).toString());
  const { robot: found, minClearanceMm, log } = calibrateSimulated(robot, { asBuilt: true, seed });
  const { robot: truth } = inRing(robot, seed);
  expect(minClearanceMm).toBeGreaterThan(5);
  expect(log.bytes).toBeLessThan(0.9 * blankLog().length);
  expectNear(found!.mmPerCount / truth.mmPerCount, 1, 0.01);
  expectNear(found!.trackMm / truth.trackMm, 1, 0.025);
  expectNear(found!.turnLagSeconds / truth.turnLagSeconds, 1, 0.09);
  found!.sensors.forEach(({ aimDeg }, at) => expectNear(aimDeg, truth.sensors[at].aimDeg, 1.5));
});

test("the file's maze may be smaller than the ring, and the firmware is as it was afterwards", () => {
  const robot = { ...PRESETS.racer, mazeWidth: 1, mazeHeight: 2, goalX: 0, goalY: 1, goalWidth: 1, goalHeight: 1 };
  const mouse = calibrate(robot, inRing(robot, 3));
  expect(mouse.robot()).toMatchObject({ mazeWidth: 1, mazeHeight: 2, measured: 1, simulated: true });
  expect(mouse.console.get("gripG")).toBe(robot.gripG);
  expect(mouse.console.raw().map().subarray(0, 2)).toEqual(Uint8Array.of(1, 2));
});

test("robot() is refused until the drive is over, and a second drive while it lasts", () => {
  const mouse = openMouse(PRESETS.racer, wire(inRing(PRESETS.racer, 1)));
  expect(() => mouse.robot()).toThrow("needs calibrate() first");
  mouse.calibrate();
  expect(mouse.busy).toBe(true);
  expect(() => mouse.robot()).toThrow("no longer busy");
  expect(() => mouse.calibrate()).toThrow("busy");
});

function expectSlipFound(slipDeg: number) {
  const world = inRing(PRESETS.racer, 2);
  world.flaws.slipRad = (slipDeg * Math.PI) / 180;
  expectNear(calibrate(PRESETS.racer, world).robot().slipDeg, slipDeg, 2);
}

test("tyres that slip by 3° at their grip are found to", () => expectSlipFound(3));
test("and so are those that slip by 10°", () => expectSlipFound(10));

test("the log of a slow robot with eight sensors and a fan fits the Pico's page", () => {
  const more = PRESETS.six.sensors!.slice(0, 2).map((sensor) => ({ ...sensor, name: `${sensor.name}Too` }));
  const robot = cautious({ ...PRESETS.champion, gripG: 0.5, sensors: [...PRESETS.six.sensors!, ...more] });
  const log = readLog(logOf(robot, inRing(robot, 1)), robot);
  expect([log.cutShort, log.fault, log.fan.length > 0]).toEqual([false, undefined, true]);
  expect(log.bytes).toBeLessThan(0.9 * blankLog().length);
});

describe("a log", () => {
  const sensors = PRESETS.six.sensors!;
  const log = logOf(PRESETS.six, inRing(PRESETS.six, 5));

  test("is whole, and its report plots every sensor", () => {
    const calibration = fitLog(PRESETS.six, log);
    expect(calibration.findings).toEqual([]);
    const report = formatReport(calibration, { verdict: "", next: "" });
    for (const { name } of sensors) expect(report).toContain(`<h2>${name}</h2>`);
    expect(report.match(/<svg/g)).toHaveLength(6 + 3 * sensors.length);
    expect(report).not.toMatch(/NaN|undefined|<script/);
  });

  test("does not pass for a black box, which shares its page", () => {
    expect(readTakes(Buffer.concat([Buffer.alloc(4, 255), log]))).toEqual([]);
  });

  test("that was cut short makes no file", () => {
    expect(errorsOf(fitLog(PRESETS.six, log.subarray(0, 30_001)))).toEqual([expect.stringContaining("ends early")]);
  });

  test("of another version, or of another robot, is refused", () => {
    expect(() => fitLog(PRESETS.six, log.with(2, 9))).toThrow("version 9");
    expect(() => fitLog(PRESETS.racer, log)).toThrow("of 6 sensors, but the robot has 4");
    expect(() => fitLog(PRESETS.six, Buffer.from("some other file"))).toThrow("not a calibration's log");
  });
});

describe("it touches nothing, makes no file and names the cause", () => {
  const robot = PRESETS.racer;
  const changed = (cell: number, heading: 0 | 1, state: "open" | "closed") => {
    const maze = ringMaze();
    setWall(maze, cell, heading, state);
    return maze;
  };

  test.each([
    ["a contest maze", carve({ width: 8, height: 8, seed: 1, contest: true }), /Build the ring/],
    ["a wall across the ring", changed(7, 1, "closed"), /a wall across its way/],
    ["a wall missing", changed(4, 1, "open"), /middle cell's east wall .* missing/],
  ])("in %s", (_, maze, cause) => {
    expect(calibrate(robot, inRing(robot, 6, maze)).robot).toThrow(cause);
  });

  test("with a blind sensor", () => {
    const world = inRing(robot, 6);
    const receiverCounts = (sensor: number, lit: number) => world.receiverCounts(sensor, sensor === 2 ? 0 : lit);
    expect(calibrate(robot, world, { receiverCounts }).robot).toThrow(/^sideLeft is blind/);
  });

  test("with a receiver in the sun", () => {
    const world = inRing(robot, 6);
    const receiverCounts = (sensor: number, lit: number) =>
      world.receiverCounts(sensor, lit) + (sensor === 1 ? 3700 : 0);
    expect(calibrate(robot, world, { receiverCounts }).robot).toThrow(/^frontRight is saturated/);
  });

  test("with a wheel that slips on its shaft", () => {
    const world = inRing(robot, 6);
    const encoderCounts = (side: 0 | 1) => world.encoderCounts(side) * (side ? 1 : 1.06);
    expect(calibrate(robot, world, { encoderCounts }).robot).toThrow(/left wheel counts [5-7]% more .* slips/);
  });
});

test("a receiver that saturates near a wall is no fault, and the file says where", () => {
  const world = inRing(PRESETS.racer, 6);
  const receiverCounts = (sensor: number, lit: number) => Math.min(1300, world.receiverCounts(sensor, lit));
  for (const { saturationCounts } of calibrate(PRESETS.racer, world, { receiverCounts }).robot().sensors!)
    expectNear(saturationCounts, 1150, 150);
});
