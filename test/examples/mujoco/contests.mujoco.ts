import { carve, type FullRobot, presetRobot } from "micromouse";
import { expect, onTestFinished, test } from "vitest";
import { asBuilt, asItStands, type Build } from "../../../examples/mujoco/build";
import { calibrate } from "../../../examples/mujoco/calibrate";
import { holdContest } from "../../../examples/mujoco/contest";
import { drawRing, drawVenue, type Venue } from "../../../examples/mujoco/venue";
import { World } from "../../../examples/mujoco/world";

const cautious = (robot: FullRobot) => ({ ...robot, searchGripShare: 0.45, raceGripShare: 0.55, clearanceMm: 11 });
const venueFor = (robot: FullRobot, seed: number) =>
  drawVenue(carve({ width: 8, height: 8, seed, contest: true }), robot, seed);

function open(build: Build, venue: Venue, seed: number) {
  const world = new World(build, venue, seed);
  onTestFinished(() => world.close());
  return world;
}

test.each([
  ["racer", 1],
  ["ukmarsbot", 2],
  ["breakout", 5],
  // This one walks as it skids in a spin, and its wheels then fly hard enough to pass for a collision.
  ["champion", 234],
] as const)("%s as built measures itself, and then has a clean contest in another venue", (name, seed) => {
  const file = presetRobot(name);
  const build = asBuilt(file, seed);
  const { robot, trouble, seconds } = calibrate(file, open(build, drawRing(file, seed), seed));
  expect(trouble).toBeUndefined();
  expect(seconds).toBeLessThan(120);
  expect(Math.abs(robot!.mmPerCount / build.mmPerCount - 1)).toBeLessThan(0.01);
  expect(robot!.mmPerVoltSecond / build.mmPerVoltSecond).toBeCloseTo(1, 1);
  // Grip in a turn is inferred, and must err on the safe side.
  expect(robot!.gripG).toBeLessThan(1.05 * build.gripG);
  const { finished, troubles } = holdContest(robot!, open(build, venueFor(file, seed), seed));
  expect({ finished, troubles }).toEqual({ finished: true, troubles: [] });
});

test.each([
  ["six", 3],
  ["ukmarsbot-basic", 4],
] as const)("%s as it stands has a clean contest at a cautious pace", (name, seed) => {
  const robot = cautious(presetRobot(name));
  const { finished, troubles, runs, bestRunSeconds } = holdContest(
    robot,
    open(asItStands(robot), venueFor(robot, seed), seed),
  );
  expect({ finished, troubles }).toEqual({ finished: true, troubles: [] });
  expect(runs[0].fast).toBe(false);
  expect(bestRunSeconds).toBeLessThan(runs[0].seconds!);
});

test("a mouse that is knocked into a wall is carried back, and finishes", () => {
  const robot = cautious(presetRobot("racer"));
  const world = open(asItStands(robot), venueFor(robot, 2), 2);
  let knockedAtSeconds = 0;
  const { finished, troubles, runs } = holdContest(robot, world, {
    onTick(seconds) {
      if (knockedAtSeconds || world.chassis.yMm < 200) return;
      knockedAtSeconds = seconds;
      world.chassis.place({ xMm: 40, yMm: 200, headingRad: Math.PI / 2 });
    },
  });
  const crash = { what: "crash", phase: "search", run: 1, seconds: expect.closeTo(knockedAtSeconds, 1) };
  expect(troubles).toMatchObject([crash]);
  expect(runs[0].seconds).toBeUndefined();
  expect(finished).toBe(true);
});
