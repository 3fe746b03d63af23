// Fits a model to the wheels' speed, row by row.
import { levenbergMarquardt } from "ml-levenberg-marquardt";
import { type Interval, TICK_SECONDS } from "./drive-model";
import { rootMeanSquare } from "../../sim/fit/statistics";

/** Speeds are compared over this many rows, since one holds few counts and perhaps a jump across the backlash. */
const WINDOW_ROWS = 3;

/** A row's mean speed on the axis that it moves along most. */
export interface Trace {
  seconds: number[];
  measured: number[];
  fitted: number[];
  /** The root mean square of the difference, over that of the speed. */
  error: number;
}

function smooth(speeds: number[]): number[] {
  return speeds.map((_, row) => {
    let sum = 0;
    for (let at = Math.max(0, row + 1 - WINDOW_ROWS); at <= row; at++) sum += speeds[at];
    return sum / WINDOW_ROWS;
  });
}

/** Fits the fields that have bounds. */
export function fitSpeeds<Model extends Record<keyof Model, number>>(
  guess: Model,
  bounds: Partial<Record<keyof Model, [least: number, most: number]>>,
  intervals: Interval[],
  speedsOf: (model: Model) => number[],
  { steps, damping }: { steps: number; damping: number },
): [Model, Trace] {
  const names = Object.keys(bounds) as (keyof Model)[];
  // The library damps every unknown alike, so each is scaled to its range.
  const spans = names.map((name) => bounds[name]![1] - bounds[name]![0]);
  const modelOf = (shares: number[]): Model => ({
    ...guess,
    ...Object.fromEntries(names.map((name, at) => [name, shares[at] * spans[at]])),
  });
  const measured = smooth(intervals.map(({ speeds, axis }) => speeds[axis]));
  const size = rootMeanSquare(measured) * Math.sqrt(measured.length) || 1;
  const { parameterValues } = levenbergMarquardt(
    { x: [...measured.keys()], y: measured.map((speed) => speed / size) },
    (shares) => {
      const speeds = smooth(speedsOf(modelOf(shares)));
      return (row) => speeds[row] / size;
    },
    {
      initialValues: names.map((name, at) => guess[name] / spans[at]),
      minValues: names.map((name, at) => bounds[name]![0] / spans[at]),
      maxValues: names.map((name, at) => bounds[name]![1] / spans[at]),
      damping,
      gradientDifference: 1e-4,
      errorTolerance: 0,
      maxIterations: steps,
    },
  );
  const model = modelOf(parameterValues);
  const fitted = smooth(speedsOf(model));
  let ticks = 0;
  const seconds = intervals.map((interval) => (ticks += interval.ticks) * TICK_SECONDS);
  const error = rootMeanSquare(measured.map((speed, row) => speed - fitted[row])) / rootMeanSquare(measured);
  return [model, { seconds, measured, fitted, error }];
}
