// The true robot, or its floor, differs from what the firmware is told.
import { expect, test } from "vitest";
import { speedUp } from "../../../firmware/app/pace";
import { cautious, PRESETS } from "../../../robot/presets";
import { simulate } from "../../../sim/contest/simulate";
import { carve } from "../../../sim/maze/carve";
import { createMaze } from "../../../sim/maze/maze";
import { Rig } from "../../support/app-rig";

const CLEAN = { outcome: "finished", crashes: 0, stops: [] };
const small = (seed: number) => carve({ width: 8, height: 8, seed, contest: true });

test.each([
  ["racer", 64, 4],
  ["racer", 32, 1],
  ["halfsize", 32, 8],
] as const)("%s keeps its place along a closed corridor of %i cells", (name, cells, seed) => {
  const maze = { ...createMaze(1, cells), goals: [cells - 1] };
  expect(simulate(maze, { robot: PRESETS[name], seed })).toMatchObject(CLEAN);
});

test.each([1, 2, 3])(
  "ukmarsbot is not lost there either, though wheelspin may pass for a collision (seed %i)",
  (seed) => {
    const contest = simulate({ ...createMaze(1, 32), goals: [31] }, { robot: PRESETS.ukmarsbot, seed });
    expect(contest).toMatchObject({ outcome: "finished", crashes: 0 });
    expect(contest.stops).not.toContain("lost");
  },
);

test.each(["racer", "ukmarsbot"] as const)("%s takes motors that are a quarter slower for no collision", (name) => {
  const robot = PRESETS[name];
  const trueRobot = { ...robot, mmPerVoltSecond: 0.75 * robot.mmPerVoltSecond };
  for (const seed of [1, 2, 3]) expect(simulate(small(seed), { robot, trueRobot, seed })).toMatchObject(CLEAN);
});

test("it keeps within the range of a gyro that reads to 1,000 degrees a second", () => {
  const robot = { ...PRESETS.racer, gyroCountsPerDps: 32.8 };
  for (const seed of [1, 2, 3]) expect(simulate(small(seed), { robot, seed })).toMatchObject(CLEAN);
});

test("switching the gyro off at the console voids what was learned with it", () => {
  const rig = Rig.onFloor();
  rig.mouse.move(100);
  rig.finish();
  rig.mouse.set("gyroCountsPerDps", 0);
  rig.mouse.move(300);
  rig.finish();
  expect(Math.abs(rig.world.body.headingRad - Math.PI / 2)).toBeLessThan(0.1);
  expect(rig.world.body.yMm).toBeCloseTo(1750, -1.5);
});

test("the more a run strayed, the smaller is the next step in pace", () => {
  const after = (strain: number) => {
    const pace = { next: 75, banked: 0, failed: 0 };
    return [speedUp(pace, false, strain), pace.next];
  };
  expect([0.1, 0.25, 0.5].map(after)).toEqual([
    [true, 89],
    [true, 80],
    [true, 75],
  ]);
});

test("a robot as built finishes with the cautious settings, though it is not the one in its file", () => {
  const robot = cautious(PRESETS.racer);
  const [built, drawn] = [true, false].map((asBuilt) => simulate(small(1), { robot, asBuilt }));
  expect(built.outcome).toBe("finished");
  expect(built).not.toEqual(drawn);
});
