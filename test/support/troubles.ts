// Contests with one known trouble, for the diagnosis to find.
import { SAFE_PERCENT } from "../../firmware/app/pace";
import { boardOf, logRegion } from "../../hal/boards";
import { PRESETS } from "../../robot/presets";
import type { Robot } from "../../robot/robot";
import type { ContestResult } from "../../sim/contest/contest-types";
import { simulate, Simulation } from "../../sim/contest/simulate";
import { readTakes } from "../../sim/log/black-box";
import { shortestRoute } from "../../sim/maze/bfs";
import { carve } from "../../sim/maze/carve";
import { goalCells } from "../../sim/maze/maze";
import { inMaze } from "../../sim/mouse/kernel";
import { Chance, Stream } from "../../sim/world/chance";
import { pullFiles } from "../../tools/board/pull-files";
import { readPulled } from "../../tools/board/pulled-folder";
import { learnFromRaces, predictSeconds } from "../../tools/calibrate/races";

export const TROUBLES = ["low-grip", "dust", "step", "moved-sensor", "weak-motors", "flat-battery"] as const;
export type Trouble = (typeof TROUBLES)[number];

export const ROBOTS = ["racer", "ukmarsbot", "champion", "breakout"] as const;
export const presetOf = (seed: number) => ROBOTS[seed % ROBOTS.length];

const SIDE = 8;
const mazeOf = (seed: number) => carve({ width: SIDE, height: SIDE, seed, contest: true });

export interface Case {
  preset: keyof typeof PRESETS;
  seed: number;
  trouble?: Trouble;
}

function trueRobotOf(robot: Robot, chance: Chance, trouble?: Trouble): Robot {
  if (trouble === "low-grip") return { ...robot, gripG: robot.gripG * chance.between(0.55, 0.75) };
  if (trouble === "moved-sensor") {
    const moved = Math.floor(chance.between(0, robot.sensors.length));
    const deg = Math.sign(chance.within(1)) * chance.between(15, 35);
    return {
      ...robot,
      sensors: robot.sensors.map((one, at) => ({ ...one, aimDeg: one.aimDeg + +(at === moved) * deg })),
    };
  }
  if (trouble !== "weak-motors") return robot;
  // Less speed for each volt, or less torque.
  const share = chance.between(0.4, 0.7);
  if (chance.unit() < 0.5) return { ...robot, mmPerVoltSecond: share * robot.mmPerVoltSecond };
  return { ...robot, driveLagSeconds: robot.driveLagSeconds / share, turnLagSeconds: robot.turnLagSeconds / share };
}

/** The firmware is told `told`, and the world is built from the preset and its trouble. */
export function troubledContest({ preset, seed, trouble }: Case, told: Robot = PRESETS[preset]): Simulation {
  const maze = mazeOf(seed);
  const chance = new Chance(seed, Stream.Strategy);
  // The first draws of neighbouring seeds are alike.
  for (let draw = 0; draw < 16; draw++) chance.unit();
  const trueRobot = trueRobotOf(PRESETS[preset], chance, trouble);
  const faults = trouble === "dust" || trouble === "flat-battery" ? [trouble] : [];
  const simulation = new Simulation(maze, { robot: told, trueRobot, seed, faults });
  if (trouble === "step") {
    // A joint right across the maze, through a cell of the route, and two to three times as high as the rules allow.
    const route = shortestRoute(maze)!;
    const at = Math.floor(chance.between(0.2, 0.8) * route.length);
    const alongX = Math.abs(route[at] - route[at - 1]) === 1;
    const jointMm = ((alongX ? route[at] % SIDE : Math.floor(route[at] / SIDE)) + chance.unit()) * told.cellMm;
    const stepMm = Math.sign(chance.within(1)) * chance.between(2, 3) * (told.cellMm / 180);
    const floor = simulation.world["floor"];
    const heightMm = floor.heightMm.bind(floor);
    floor.heightMm = (xMm, yMm) => heightMm(xMm, yMm) + ((alongX ? xMm : yMm) > jointMm ? stepMm : 0);
  }
  return simulation;
}

export function hold(simulation: Simulation): ContestResult {
  while (simulation.step());
  return simulation.result();
}

export const isClean = ({ outcome, crashes, stops }: ContestResult): boolean =>
  outcome === "finished" && !crashes && !stops.length;

/** The files that `pull` would write, once the contest is over. */
export function filesOf(simulation: Simulation, told: Robot): Record<string, string> {
  const { map } = simulation.result();
  const { log } = simulation.mouse.hal;
  const robot = inMaze(told, map, goalCells(map));
  const takes = readTakes(log.read(0, logRegion(boardOf(robot)).bytes));
  return pullFiles({ robot, map, takes, telemetry: new Uint8Array(), runs: [], blackBoxShare: 0 });
}

/** A contest by a robot with this share of its file's grip, what it learns from that, and its next run with the new file. */
export function learnGrip(preset: Case["preset"], seed: number, share = 0.7) {
  const robot = PRESETS[preset];
  const trueRobot = { ...robot, gripG: share * robot.gripG };
  const first = new Simulation(mazeOf(seed), { robot, trueRobot, seed });
  hold(first);
  const log = readPulled(filesOf(first, robot));
  const lesson = learnFromRaces(log);
  const next = simulate(mazeOf(seed), { robot: lesson.robot, trueRobot, seed });
  return {
    lesson,
    next,
    gripShare: lesson.robot.gripG / (trueRobot.gripG * first.world.flaws.gripFactor),
    timeShare:
      (predictSeconds(next.map, lesson.robot, [SAFE_PERCENT])[0] ?? NaN) /
      (next.runs.find(({ kind }) => kind === "fast")?.seconds ?? NaN),
  };
}
