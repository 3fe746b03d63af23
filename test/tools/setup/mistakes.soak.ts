// Robots of every preset with a builder's mistakes. BUILDS=200 takes all of them through the ring and a contest too.
import { describe, expect, test } from "vitest";
import { simulate } from "../../../sim/contest/simulate";
import { carve } from "../../../sim/maze/carve";
import { errorsOf } from "../../../tools/calibrate/fit";
import { calibrateSimulated } from "../../../tools/calibrate/simulated";
import { setUpSimulated, wiringOf } from "../../support/desk";
import { drawBuild } from "../../support/mistakes";

const builds = Array.from({ length: 200 }, (_, at) => {
  const seed = at + 1;
  const build = drawBuild(seed);
  const name = `${seed}: ${build.preset} with ${build.mistakes.join(", ")}`;
  return { ...build, name, world: { trueRobot: build.real, seed, asBuilt: at % 2 === 1 } };
});
const mazeFor = (seed: number) => carve({ width: 16, height: 16, seed, contest: true });

test("none touches a wall in a contest without setup", () => {
  const touching = builds.filter(
    ({ told, world }) => !simulate(mazeFor(world.seed), { ...world, robot: told }).minClearanceMm,
  );
  expect(touching.map(({ name }) => name)).toEqual([]);
});

test("fast motors with a long lag, whose top speed a desk cannot show, get a file that the ring can calibrate", async () => {
  const { told, real, world } = builds[97];
  const { robot } = calibrateSimulated((await setUpSimulated(told, world)).robot, world);
  expect(Math.abs(robot!.mmPerVoltSecond / real.mmPerVoltSecond - 1)).toBeLessThan(0.25);
});

describe("after setup and calibration", () => {
  const tried = builds.slice(0, Number(process.env.BUILDS ?? 12));
  const unclean: { name: string; crashes?: number; stops: string[] }[] = [];

  test("97% race clean", { timeout: 3_600_000 }, async () => {
    for (const { told, real, ringCellMm, world, name } of tried) {
      const setup = await setUpSimulated(told, world);
      expect.soft(wiringOf(setup.robot), name).toEqual(wiringOf(real));
      expect.soft(setup.world.minClearanceMm, name).toBeGreaterThan(0);
      expect.soft(setup.blindMmPerSecond, name).toBeLessThan(100);
      if (ringCellMm) {
        const refused = calibrateSimulated(setup.robot, { ...world, trueRobot: { ...real, cellMm: ringCellMm } });
        expect
          .soft([refused.robot, errorsOf(refused).join()], name)
          .toEqual([undefined, expect.stringMatching(/cellMm/)]);
      }
      const calibration = calibrateSimulated(setup.robot, world);
      if (!calibration.robot) {
        unclean.push({ name, stops: errorsOf(calibration) });
        continue;
      }
      const { outcome, crashes, stops, wrongWalls } = simulate(mazeFor(world.seed), {
        ...world,
        robot: calibration.robot,
      });
      if (outcome !== "finished" || crashes || stops.length || wrongWalls) unclean.push({ name, crashes, stops });
    }
    console.log(`${tried.length - unclean.length} of ${tried.length} were clean`, unclean);
    expect(unclean.length).toBeLessThanOrEqual(0.03 * tried.length);
  });

  test("each of the rest is told a true cause", () => {
    expect(unclean.filter(({ crashes, stops }) => !crashes || stops.some((stop) => stop.startsWith("setup")))).toEqual(
      [],
    );
  });
});
