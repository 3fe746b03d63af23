// The firmware with range sensors, a fan and an accelerometer. test/hal/pico has their drivers.
import { describe, expect, test } from "vitest";
import { Phase } from "../../../firmware/app/contest";
import { Status } from "../../../robot/generated/indices";
import { PRESETS } from "../../../robot/presets";
import type { Robot } from "../../../robot/robot";
import { simulate, Simulation } from "../../../sim/contest/simulate";
import { createMaze, setWall } from "../../../sim/maze/maze";
import { World } from "../../../sim/world/world";
import { smallMaze } from "../../support/app-rig";
import { notesIn } from "../../support/floor-notes";
import { RANGING_ROBOTS } from "../../support/ranging-robots";

const { breakout, champion } = PRESETS;
const CLEAN = { outcome: "finished", crashes: 0, wrongWalls: 0, stops: [], motorsOff: true };
const corridor = (cells: number) => ({ ...createMaze(1, cells), goals: [cells - 1] });

function runUntil(simulation: Simulation, holds: () => unknown) {
  while (!holds()) if (!simulation.step()) throw new Error("The contest ended first");
}

test.each(Object.entries({ breakout, champion, ...RANGING_ROBOTS }))("%s has a clean contest", (_, robot) => {
  expect(simulate(smallMaze(), { robot })).toMatchObject(CLEAN);
});

test("the slower its range sensors, the slower it searches, whatever its settings allow", () => {
  const meanSpeed = (periodMs: number) => {
    const sensors = breakout.sensors!.map((sensor) => ({ ...sensor, periodMs }));
    // The walls to the east are unknown, as those of a lone corridor are not.
    const maze = { ...createMaze(2, 8), goals: [14] };
    const simulation = new Simulation(maze, { robot: { ...breakout, sensors, searchMmPerSecond: 2000 } });
    const [from, to] = [4, 12].map(
      (cell) => (runUntil(simulation, () => simulation.world.cell === cell), simulation.ticks),
    );
    return (4 * 180 * 1000) / (to - from);
  };
  const [quick, slow] = [20, 50].map(meanSpeed);
  expect(quick).toBeLessThan(1000);
  expect(slow).toBeLessThan(0.92 * quick);
});

test("with range sensors, wheels that count long in a plain corridor do not open the wall at its end", () => {
  const maze = { ...createMaze(2, 16), goals: [29] };
  for (let row = 0; row < 14; row++) setWall(maze, 2 * row, 1, "closed");
  for (const cell of [28, 29]) setWall(maze, cell, 0, "closed");
  const trueRobot = { ...breakout, mmPerCount: 0.985 * breakout.mmPerCount };
  expect(simulate(maze, { robot: { ...breakout, allowedRuns: 2 }, trueRobot })).toMatchObject(CLEAN);
});

describe.each([
  ["search", Phase.Search],
  ["run", Phase.Run],
] as const)("in a %s", (_, phase) => {
  test.each(["stuck-bus", "loose-wire", "sensor-reset"] as const)("%s stops the motors and the fan", (fault) => {
    let struck = false;
    // The firmware asks only hardware that has this method.
    Object.assign(World.prototype, { partFault: () => (struck ? fault : undefined) });
    try {
      const simulation = new Simulation(corridor(4), { robot: champion });
      const { world } = simulation;
      runUntil(simulation, () => simulation.contest.phase === phase && world.body.aheadMmPerSecond > 500);
      expect(world.fan.duty > 0).toBe(phase === Phase.Run);
      struck = true;
      for (let ms = 0; ms < 100; ms++) simulation.step();
      expect(simulation.result()).toMatchObject({ stops: [fault], motorsOff: true });
    } finally {
      Reflect.deleteProperty(World.prototype, "partFault");
    }
  });
});

test("the fan runs for the timed runs alone, is up to speed before each, and makes them quicker", () => {
  const simulation = new Simulation(smallMaze(), { robot: champion });
  const { world } = simulation;
  const phases = new Set<Phase>();
  let leastSpeed = Infinity;
  while (simulation.step()) {
    const { phase } = simulation.contest;
    if (world.fan.duty) phases.add(phase);
    if (phase === Phase.Run && world.body.aheadMmPerSecond > 500) leastSpeed = Math.min(leastSpeed, world.fan.speed);
  }
  expect([...phases]).toEqual([Phase.Run]);
  expect(leastSpeed).toBeGreaterThan(0.9);
  const bare = simulate(smallMaze(), { robot: { ...champion, downforceG: 0, raceGripShare: 0.77 } });
  expect(simulation.result().bestRunSeconds).toBeLessThan(0.75 * bare.bestRunSeconds!);
});

describe("a mouse that feels skids", () => {
  /** In its first fast run along a corridor, it is knocked sideways as it gathers speed. */
  function knocked(robot: Robot, mmPerSecond: number) {
    const simulation = new Simulation(corridor(8), { robot, imperfection: 0 });
    const { world, core } = simulation;
    runUntil(simulation, () => simulation.contest.phase === Phase.Run && world.cell === 2);
    world.body.asideMmPerSecond += mmPerSecond;
    let errorMm = 0;
    for (let ms = 0; ms < 30; ms++, simulation.step())
      errorMm = Math.max(errorMm, Math.abs(core.status[Status.XMm] - world.body.xMm));
    runUntil(simulation, () => simulation.contest.phase !== Phase.Run);
    return { errorMm, notes: notesIn(core.floorNotes).filter(({ y, share }) => y > 2 && y < 3.5 && share < 0.85) };
  }

  test("knows better where a knock has put it, and notes that it must be slower there", () => {
    const [felt, unfelt] = [champion, { ...champion, skidGain: 0 }].map((robot) => knocked(robot, 400));
    expect(felt.errorMm).toBeLessThan(0.7 * unfelt.errorMm);
    expect([felt.notes.length, knocked(champion, 0).notes.length]).toEqual([1, 0]);
  });
});
