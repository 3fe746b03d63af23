// Range sensors. The expected values are the simulated world's truth, which the fit never sees.
import { describe, expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import type { RangeSensor, Robot } from "../../../robot/robot";
import { setWall } from "../../../sim/maze/maze";
import type { World } from "../../../sim/world/world";
import { fitLog } from "../../../tools/calibrate/fit";
import { formatReport } from "../../../tools/calibrate/report";
import { ringMaze } from "../../../tools/calibrate/ring";
import { simulate } from "../../../tools/library";
import { smallMaze } from "../../support/app-rig";
import { RANGING_ROBOTS, rangeErrorMm } from "../../support/ranging-robots";
import { driveRing, expectNear, inRing, logOf } from "../../support/ring";

const { breakout } = PRESETS;

function expectMeasured(found: Robot, world: World) {
  const { robot: truth, partFlaws } = world;
  expectNear(found.mmPerCount / truth.mmPerCount, 1, 0.01);
  expectNear(found.trackMm / truth.trackMm, 1, 0.02);
  expectNear(found.gripG / truth.gripG, 0.93, 0.14);
  found.sensors!.forEach((sensor, at) => {
    const real = truth.sensors![at];
    expect([sensor.name, sensor.kind]).toEqual([real.name, real.kind]);
    expectNear(sensor.aimDeg, real.aimDeg, 1.5);
    if (sensor.kind === "reflective") return;
    const { lateSeconds, periodFactor, beamFactor, slowingShare } = partFlaws.ranges[at];
    for (const mm of [50, 140]) expectNear(rangeErrorMm(sensor as RangeSensor, world, at, mm), 0, 1.5 + 0.02 * mm);
    expectNear(sensor.delayMs!, real.delayMs! + 1000 * lateSeconds, sensor.kind === "vl53l0x" ? 3 : 5);
    if (sensor.kind !== "vl53l0x") return;
    // The period grows with the range, and the ring shows walls from 60 mm off, and whole corridors.
    const periodAt = (mm: number) => real.periodMs! * periodFactor * (1 + (slowingShare * mm) / real.farthestMm!);
    expect(sensor.periodMs).toBeGreaterThan(periodAt(60) - 0.3);
    expect(sensor.periodMs).toBeLessThan(periodAt(real.farthestMm!));
    expectNear(sensor.beamDeg, real.beamDeg * beamFactor, 5);
  });
}

test("breakout, as built, measures itself and races", () => {
  const world = inRing(breakout, 2);
  const found = driveRing(breakout, world).robot();
  expectMeasured(found, world);
  const contest = simulate(smallMaze(), { robot: found, trueRobot: breakout, asBuilt: true, seed: 2 });
  expect(contest).toMatchObject({ outcome: "finished", crashes: 0, stops: [] });
});

test.each(Object.entries(RANGING_ROBOTS))("%s is measured, and each sensor reported", (_, robot) => {
  const world = inRing(robot, 2);
  const calibration = fitLog(robot, logOf(robot, world));
  expect(calibration.findings).toEqual([]);
  expect(world.minClearanceMm).toBeGreaterThan(5);
  expectMeasured(calibration.robot!, world);
  const report = formatReport(calibration, { verdict: "", next: "" });
  for (const { name } of robot.sensors) expect(report).toContain(`<h2>${name}</h2>`);
  expect(report).not.toMatch(/NaN|undefined/);
});

describe("it touches nothing, makes no file and names the cause", () => {
  const changed = (cell: number, state: "open" | "closed") => {
    const maze = ringMaze();
    setWall(maze, cell, 1, state);
    return maze;
  };

  test.each([
    ["time of flight", breakout],
    ["triangulators", RANGING_ROBOTS.sharp],
  ])("with a wall across the ring, by %s", (_, robot) => {
    expect(driveRing(robot, inRing(robot, 6, changed(7, "closed"))).robot).toThrow(/a wall across its way/);
  });

  test("with a wall missing", () => {
    const world = inRing(breakout, 6, changed(4, "open"));
    expect(driveRing(breakout, world).robot).toThrow(/middle cell's east wall.* missing/);
  });

  test.each([
    ["never has a range", () => Infinity, /^left is blind: it gives no valid reading/],
    ["reads the film on its window", () => 12, /^left is blind: the walls change its reading by only 0 mm/],
  ])("with a sensor that %s", (_, spoil, cause) => {
    const world = inRing(breakout, 6);
    const rangeMm = world.rangeMm.bind(world);
    world.rangeMm = (sensor) => {
      const mm = rangeMm(sensor);
      return mm && sensor === 1 ? spoil() : mm;
    };
    expect(driveRing(breakout, world).robot).toThrow(cause);
  });
});
