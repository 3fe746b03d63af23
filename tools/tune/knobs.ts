// The settings that tuning may move. The rest are facts about the robot and the maze, and the world is built from them.
import { findConflicts } from "../../robot/conflicts";
import type { Robot } from "../../robot/robot";
import { type Setting, SETTINGS } from "../../robot/settings";

export interface Knob {
  name: Setting;
  /** The first steps' size, as the logarithm of a ratio. */
  stride: number;
  /** Added before the logarithm, for a setting that may be 0. */
  floor?: number;
  /** A real robot has flex and delays that the world lacks, so a gain moves only as far as it pays. */
  isGain?: boolean;
}

export const RACE_KNOBS: readonly Knob[] = [
  { name: "raceGripShare", stride: 0.15 },
  { name: "clearanceMm", stride: 0.2, floor: 1 },
  { name: "lineTension", stride: 0.6, floor: 0.005 },
  { name: "diagonalCost", stride: 0.06 },
  { name: "bendCost", stride: 0.2, floor: 0.2 },
  { name: "hookCost", stride: 0.2, floor: 0.2 },
  { name: "speedGain", stride: 0.3, isGain: true },
  { name: "turnGain", stride: 0.3, isGain: true },
  { name: "steerGain", stride: 0.3, isGain: true },
  { name: "observerGain", stride: 0.3, isGain: true },
];

/** These pay only under rules that score the search's time. */
export const SEARCH_KNOBS: readonly Knob[] = [
  { name: "searchMmPerSecond", stride: 0.25 },
  { name: "transitMmPerSecond", stride: 0.25 },
  { name: "searchGripShare", stride: 0.15 },
];

/** A place among the settings: for each knob, the logarithm of its value. */
export type Point = number[];

export const pointOf = (knobs: readonly Knob[], robot: Robot): Point =>
  knobs.map(({ name, floor = 0 }) => Math.log(robot[name] + floor));

/** The robot with these changes, rounded for a person to read and kept to what a robot file allows. */
export function adjust<R extends Robot>(robot: R, changes: Partial<Robot>): R {
  const changed: Partial<Robot> = {};
  for (const [name, value] of Object.entries(changes) as [Setting, number][]) {
    changed[name] = Math.max(SETTINGS[name].min, Math.min(SETTINGS[name].max, Number(value.toPrecision(3))));
  }
  const tooWide = findConflicts({ ...robot, ...changed }).some(({ path }) => path[0] === "clearanceMm");
  return { ...robot, ...changed, ...(tooWide && { clearanceMm: robot.clearanceMm }) };
}

export function robotAt<R extends Robot>(knobs: readonly Knob[], robot: R, point: Point): R {
  return adjust(robot, Object.fromEntries(knobs.map(({ name, floor = 0 }, at) => [name, Math.exp(point[at]) - floor])));
}

/** Slower and further from the walls. Each step costs a few percent of the run time. */
export function backOff<R extends Robot>(robot: R, steps: number, searchToo: boolean): R {
  if (!steps) return robot;
  const clearanceMm = robot.clearanceMm + (steps * robot.cellMm) / 300;
  const slowed: Setting[] = ["raceGripShare", ...(searchToo ? SEARCH_KNOBS.map(({ name }) => name) : [])];
  return adjust(robot, {
    ...Object.fromEntries(slowed.map((name) => [name, robot[name] * 0.97 ** steps])),
    clearanceMm,
  });
}
