// Robots and halls in which the map used to go wrong.
import { expect, test } from "vitest";
import { Wall } from "../../../firmware/abi";
import { Phase } from "../../../firmware/app/contest";
import { Kind } from "../../../firmware/app/records";
import { Status } from "../../../robot/generated/indices";
import { parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import { withChanges } from "../../../robot/sensors";
import { simulate, Simulation } from "../../../sim/contest/simulate";
import { verdict } from "../../../sim/contest/verdict";
import { carve } from "../../../sim/maze/carve";
import { createMaze } from "../../../sim/maze/maze";
import { decodeMaze } from "../../../sim/maze/formats/read";
import { Rig } from "../../support/app-rig";
import { readCase } from "../../support/cases";

const CLEAN = { outcome: "finished", crashes: 0, stops: [], wrongWalls: 0 };
const mazeOf = (name: string) => decodeMaze(readCase(`${name}.txt`));
const robotOf = (name: string) => parseRobot(readCase(`${name}.json`).toString());

test.each([
  ["phantom", "side-on-tof", { imperfection: 0 }, 6],
  ["shuttle", "tof-10ms", { seed: 78 }, 10],
])("in %s, %s takes no post at the rim of its cone for a wall", (maze, robot, options, routeMoves) => {
  expect(simulate(mazeOf(maze), { robot: robotOf(robot), ...options })).toMatchObject({ ...CLEAN, routeMoves });
});

test("two dim walls side by side are walls", () => {
  const simulation = new Simulation(mazeOf("hall"));
  for (const heading of [1, 3] as const) simulation.world.faults.tintWall(12, heading, 0.45);
  while (simulation.step());
  expect(simulation.result()).toMatchObject({ ...CLEAN, routeMoves: 11 });
});

test.each([0.4, 0.6, 1.7, 2.5])(
  "one wall of a corridor that is %s times as bright does not move the pose",
  (factor) => {
    const simulation = new Simulation(mazeOf("hall"));
    const { world, core } = simulation;
    world.faults.tintWall(12, 1, factor);
    let worstMm = 0;
    while (simulation.step()) {
      if (world.cell === 12 && !world.lifted)
        worstMm = Math.max(worstMm, Math.abs(core.status[Status.XMm] - world.body.xMm));
    }
    expect(simulation.result()).toMatchObject(CLEAN);
    expect(worstMm).toBeLessThan(5);
  },
);

test.each([3, 5, 17, 50])(
  "odd walls all over a maze, and in its start cell, leave a contest clean (seed %i)",
  (seed) => {
    const maze = carve({ width: 8, height: 8, seed, contest: true });
    expect(simulate(maze, { seed, faults: ["odd-walls"] })).toMatchObject(CLEAN);
  },
);

test.each([
  [0.4, 9],
  [0.33, 3],
])("a corridor whose walls are %s times as bright by turns does not pass for a collision", (factor, seed) => {
  const corridor = `o---o---o\n| G     |\n${"o   o---o\n|   |   |\n".repeat(10)}o   o---o\n| S |   |\no---o---o\n`;
  const simulation = new Simulation(decodeMaze(Buffer.from(corridor)), { seed });
  for (let row = 2; row < 11; row++) simulation.world.faults.tintWall(2 * row, row % 2 ? 1 : 3, factor);
  while (simulation.step());
  expect(simulation.result()).toMatchObject(CLEAN);
});

test.each([
  [8, 7],
  [16, 10],
])("splayed beams of %i° do not take a dead end's bright wall for one a cell nearer", (trueBeamDeg, seed) => {
  const splayed = (beamDeg: number) =>
    withChanges(PRESETS.ukmarsbot, {
      "frontLeft.aimDeg": 9,
      "frontRight.aimDeg": -9,
      "frontLeft.beamDeg": beamDeg,
      "frontRight.beamDeg": beamDeg,
    });
  const options = { robot: splayed(8), trueRobot: splayed(trueBeamDeg), seed };
  const simulation = new Simulation({ ...createMaze(1, 6), goals: [5] }, options);
  const { world, core } = simulation;
  world.faults.tintWall(5, 0, 2);
  const seen = new Set();
  while (world.cell < 5 && simulation.step()) seen.add(core.calls.wallAt(4, 0));
  expect([...seen]).toEqual([Wall.Unknown, Wall.Open]);
});

const TWO_WAYS = decodeMaze(
  Buffer.from(`o---o---o
| G     |
o   o   o
|   |   |
o   o   o
|   |   |
o   o   o
| S     |
o---o---o
`),
);

/** The short way seems closed as the mouse drives up to it, and open as it turns away. */
function hauntedContest() {
  const simulation = new Simulation(TWO_WAYS);
  const { arena, body, faults } = simulation.world;
  const seen = arena.optics.hold(arena.surfaces);
  faults.views.fill(seen);
  const step = () => {
    seen[6 * arena.columns + 1] = +(body.sin > 0.95);
    return simulation.step() && simulation.contest.phase < Phase.Pause && simulation.ticks < 30_000;
  };
  return { simulation, step };
}

test("a wall that comes and goes does not keep the mouse going to and fro", () => {
  const { simulation, step } = hauntedContest();
  while (step());
  expect(simulation.contest.phase).toBe(Phase.Pause);
});

test("a search that goes to and fro all the same ends with a fault that says so", () => {
  const { simulation, step } = hauntedContest();
  while (step())
    if (simulation.contest.phase === Phase.Search && simulation.world.body.sin < 0)
      simulation.core.calls.setWall(4, 0, Wall.Open);
  expect(simulation.result()).toMatchObject({ stops: ["no-progress"], crashes: 0, motorsOff: true });
});

test.each([
  ["in a corridor", [12, 18], "0,3"],
  ["in the start cell", [0], "0,0"],
])("blinded by a lamp %s, it blames its sensors and names the cell", (_, cells, place) => {
  const rig = new Rig({ maze: mazeOf("hall") });
  for (const cell of cells) rig.world.faults.lampCounts[cell] = 3400;
  rig.mouse.go(2);
  expect(rig.finish()).toBe(`stopped: sensors\ndead or blinded, in cell ${place}`);
  expect(rig.world.crashed).toBe(false);
});

test("a wall that light hides stays unknown", () => {
  const simulation = new Simulation(mazeOf("hall"));
  for (const cell of [12, 18]) simulation.world.faults.lampCounts[cell] = 3400;
  while (simulation.step() && simulation.contest.phase < Phase.Stopped);
  expect(simulation.result()).toMatchObject({ stops: ["sensors"], wrongWalls: 0 });
});

test.each(["racer", "ukmarsbot", "breakout"] as const)("%s, facing an exit to the east, names its placing", (name) => {
  const result = simulate(mazeOf("other-corner"), { robot: PRESETS[name], facingExit: true });
  expect(result).toMatchObject({ stops: ["placing"], crashes: 0, wrongWalls: 0 });
  expect(verdict(result)).toContain("put down the wrong way");
});

test.each([
  ["east", 0],
  ["south", -Math.PI / 2],
  ["west", Math.PI],
])("put down facing the wall to the %s, it names its placing and saves no map", (_, rad) => {
  const rig = new Rig({ maze: mazeOf("hall"), robot: PRESETS.breakout });
  rig.world.body.moveTo(90, 90, rad);
  rig.mouse.go(2);
  expect(rig.finish()).toMatch(/^stopped: placing\nput it down with/);
  expect(rig.records.newest[Kind.Map] ?? []).toHaveLength(0);
});

test("with nothing but posts beside it, a robot with sensors at 90° keeps its place along the way", () => {
  const robot = { ...PRESETS.course, allowedRuns: 1 };
  const trueRobot = { ...robot, mmPerCount: 0.98 * robot.mmPerCount };
  const simulation = new Simulation({ ...createMaze(3, 12), goals: [33] }, { robot, trueRobot });
  const { world, core } = simulation;
  while (world.body.yMm < 9 * 180 && simulation.step());
  // Its wheels alone would be 30 mm out.
  expect(Math.abs(core.status[Status.YMm] - world.body.yMm)).toBeLessThan(12);
});

test("eight quick range sensors all get their turn", () => {
  const [front, left, right] = PRESETS.course.sensors;
  const sensors = [front, front, left, right, left, right, left, right].map((sensor, at) => ({
    ...sensor,
    name: `at${at}`,
    periodMs: 10,
    delayMs: 9,
  }));
  expect(simulate(mazeOf("hall"), { robot: { ...PRESETS.course, sensors, allowedRuns: 2 } })).toMatchObject(CLEAN);
});

test("the counts of a coarse encoder do not pass for slides, and bend the pose", () => {
  const robot = { ...PRESETS.breakout, mmPerCount: 0.9, searchMmPerSecond: 270, allowedRuns: 1 };
  const errorsMm = [1, 2, 3, 4].map((seed) => {
    const simulation = new Simulation({ ...createMaze(1, 14), goals: [13] }, { robot, seed });
    const { world, core } = simulation;
    while (world.body.yMm < 10 * 180 && simulation.step());
    return Math.abs(core.status[Status.YMm] - world.body.yMm);
  });
  expect(Math.max(...errorsMm)).toBeLessThan(25);
});
