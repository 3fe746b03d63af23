// The rows of a take, by name, with the accelerations that they imply.
import type { Robot } from "../../robot/robot";
import { echoOf } from "../log/readings";
import type { Place } from "./diagnosis";

/** One fast run, or the seconds before one fault, as the black box has it. */
export interface LoggedTake {
  /** The run's pace, or 0 if it is no fast run. */
  percent: number;
  /** The name of the fault that ended it. */
  fault?: string;
  /** Each begins with the numbers of `telemetryColumns`. */
  rows: readonly ArrayLike<number>[];
}

/** In mm of wheel travel. For turning, that is half the right wheel's lead over the left. */
export interface Axis {
  speed: number;
  acceleration: number;
  volts: number;
  /** The way that friction acts, from -1 to 1. */
  rubbing: number;
}

export interface Moment {
  seconds: number;
  xMm: number;
  yMm: number;
  headingRad: number;
  turnRadPerSecond: number;
  crossErrorMm: number;
  /** Each sensor's, as a share of that from a wall at `NEAR_CELLS`. */
  echoes: number[];
  forward: Axis;
  turning: Axis;
  /** What presses on the tyres, over the robot's weight. */
  weights: number;
}

/** Any nearer to a wall, real sensors fall short of their curve. */
export const NEAR_CELLS = 0.2;
const CREEPING_MM_PER_SECOND = 25;
/** Every count of rows, and every weight, is for moments about this far apart. */
export const MOMENT_MS = 20;
/** Moments that are this many times further apart have a rest between them. */
const LONGEST_GAP = 2.5;

const rowsPerMoment = ({ telemetryMs }: Robot): number => Math.max(1, Math.round(MOMENT_MS / telemetryMs));
export const momentSeconds = (robot: Robot): number => (rowsPerMoment(robot) * robot.telemetryMs) / 1000;

export function momentOf(row: ArrayLike<number>, robot: Robot, weights = 1): Moment {
  const [seconds, xMm, yMm, headingRad, speed, , turnRadPerSecond, crossErrorMm, left, right, ...rest] =
    Array.from(row);
  const swing = (turnRadPerSecond * robot.trackMm) / 2;
  const [leftWay, rightWay] = [speed - swing, speed + swing].map((wheel) => Math.tanh(wheel / CREEPING_MM_PER_SECOND));
  return {
    ...{ seconds, xMm, yMm, headingRad, turnRadPerSecond, crossErrorMm, weights },
    echoes: robot.sensors.map((sensor, at) => echoOf(sensor, rest[at], NEAR_CELLS * robot.cellMm)),
    forward: { speed, acceleration: 0, volts: (left + right) / 2, rubbing: (leftWay + rightWay) / 2 },
    turning: { speed: swing, acceleration: 0, volts: (right - left) / 2, rubbing: (rightWay - leftWay) / 2 },
  };
}

/** A difference of speeds spans three rows, so the rest of each axis is averaged over the same time. */
function across(before: Axis, now: Axis, after: Axis, seconds: number): Axis {
  const mean = (name: keyof Axis): number => (before[name] + 2 * now[name] + after[name]) / 4;
  const acceleration = (after.speed - before.speed) / seconds;
  return { speed: mean("speed"), acceleration, volts: mean("volts"), rubbing: mean("rubbing") };
}

/** A fine log is thinned, from its end. A row that lacks a neighbour is left out. */
export function momentsOf({ percent, rows }: LoggedTake, robot: Robot): Moment[] {
  const kept = rows.filter((_, at) => (rows.length - 1 - at) % rowsPerMoment(robot) === 0);
  // Only a fast run has the fan.
  const all = kept.map((row) => momentOf(row, robot, percent ? 1 + robot.downforceG : 1));
  return all.flatMap((now, at) => {
    const [before, after] = [all[at - 1], all[at + 1]];
    const seconds = after?.seconds - before?.seconds;
    if (!(seconds > 0 && seconds < 2 * LONGEST_GAP * momentSeconds(robot))) return [];
    const forward = across(before.forward, now.forward, after.forward, seconds);
    return { ...now, forward, turning: across(before.turning, now.turning, after.turning, seconds) };
  });
}

export const placeOf = ({ seconds, xMm, yMm }: Moment, { cellMm }: Robot): Place => ({
  // A CSV's times have been through 32 bits.
  seconds: Math.round(1000 * seconds) / 1000,
  cell: [Math.floor(xMm / cellMm), Math.floor(yMm / cellMm)],
});

export const lastSeconds = <M extends Moment>(moments: readonly M[], span: number): M[] =>
  moments.filter(({ seconds }) => seconds > moments.at(-1)!.seconds - span);

export const isWithin = (cells: number, one: Moment, other: Moment, { cellMm }: Robot): boolean =>
  Math.hypot(one.xMm - other.xMm, one.yMm - other.yMm) < cells * cellMm;
