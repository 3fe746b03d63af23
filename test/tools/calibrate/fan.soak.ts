// A fan. The expected values are the simulated world's truth, which the fit never sees.
import { expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { DesktopMouse } from "../../../sim/mouse/desktop-mouse";
import { World } from "../../../sim/world/world";
import { beginDrive } from "../../../tools/calibrate/desktop";
import { errorsOf, fitLog } from "../../../tools/calibrate/fit";
import { formatReport } from "../../../tools/calibrate/report";
import { ringMaze } from "../../../tools/calibrate/ring";
import { simulate } from "../../../tools/library";
import { smallMaze } from "../../support/app-rig";
import { driveRing, expectNear, inRing, logOf } from "../../support/ring";
import { trueGripsG } from "../../support/true-grip";

const { champion } = PRESETS;

function expectMeasured(found: Robot, world: World) {
  const { robot: truth, partFlaws } = world;
  expectNear((found.gripG * (1 + found.downforceG)) / trueGripsG(world).withFan, 1, 0.08);
  expectNear(found.fanLagSeconds / (truth.fanLagSeconds * partFlaws.fanLagFactor), 1, 0.1);
  expectNear(found.fanSagVolts, truth.fanSagVolts, 0.03);
}

test("champion, as built, measures its fan and races", () => {
  const world = inRing(champion, 2);
  const found = driveRing(champion, world).robot();
  expectMeasured(found, world);
  const contest = simulate(smallMaze(), { robot: found, trueRobot: champion, asBuilt: true, seed: 2 });
  expect(contest).toMatchObject({ outcome: "finished", crashes: 0, stops: [] });
});

test.each([0.08, 0.35])("a fan far from its file is found, with a lag of %s s", (fanLagSeconds) => {
  const world = inRing({ ...champion, downforceG: 0.95, fanLagSeconds, fanSagVolts: 0.9 }, 3);
  world.partFlaws.fanLagFactor = 1;
  const calibration = fitLog(champion, logOf(champion, world));
  expectMeasured(calibration.robot!, world);
  expect(formatReport(calibration, { verdict: "", next: "" })).toContain("<h2>Fan</h2>");
});

test("a fan that is too slow to reach its speed in the test is measured, with a warning", () => {
  const world = inRing({ ...champion, fanLagSeconds: 0.7 }, 4);
  world.partFlaws.fanLagFactor = 1;
  const { robot, findings } = fitLog(champion, logOf(champion, world));
  expectNear(robot!.fanLagSeconds / 0.7, 1, 0.1);
  expect(findings).toContainEqual({
    grade: "warning",
    about: "fan",
    text: expect.stringContaining("did not reach full speed"),
  });
});

test("a fan that does not suck makes no file", () => {
  const world = inRing(champion, 4);
  world.setFan = () => {};
  const calibration = fitLog(champion, logOf(champion, world));
  expect(errorsOf(calibration)).toEqual([expect.stringMatching(/^The fan gives 0\.[01]\d g/)]);
  expect(world.minClearanceMm).toBeGreaterThan(5);
});

test.each([
  ["at once when the button is pressed", 0.01, (world: World) => (world.button = true)],
  ["by itself when the app hangs", 15, (_: World, mouse: DesktopMouse) => (mouse.hal.appHung = true)],
])("the fan stops %s", (_, mostSeconds, strike) => {
  const world = new World(ringMaze(), champion, 1, { ring: true });
  const mouse = new DesktopMouse(champion, world);
  beginDrive(mouse, champion);
  const runUntil = (done: () => boolean) => {
    for (; !done() && world.seconds < 120; world.step(0.001)) mouse.tick();
  };
  runUntil(() => world.fan.duty > 0.1);
  expect(world.fan.duty).toBeGreaterThan(0.1);
  const struckAt = world.seconds;
  strike(world, mouse);
  runUntil(() => !world.fan.duty);
  expect(world.seconds - struckAt).toBeLessThan(mostSeconds);
});
