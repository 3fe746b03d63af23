// The algebra of an extended Kalman filter with scalar measurements. docs/how-it-works.md has the equations.
import { Length, MotorState, SensorState, State } from "../../../../robot/generated/indices";
import { OVERRUN, tables } from "../../model/tables";

const MOST_STATES: i32 = State.FirstSensor + Length.MostSensors * SensorState.Count;
/** Past this many standard deviations an innovation counts for less. */
const ROBUST_DEVIATIONS: f32 = 2;
export const GATE_DEVIATIONS: f32 = 4;
/** About as many as the next tick can update while its receivers settle. None is of the pose. */
const LATE_ROWS = 20;

export const state = changetype<StaticArray<f32>>(memory.data(4 * (MOST_STATES + MotorState.Count), 4));
let stateCount = 0;
/** The measurement being built: H, which of its elements are set, and P times its transpose. */
export const jacobian = changetype<StaticArray<f32>>(memory.data(4 * MOST_STATES, 4));
const setIndices = changetype<StaticArray<u8>>(memory.data(MOST_STATES, 4));
let setCount = 0;
/** What the last update has yet to take from P's last rows: this factor times the products of `crossCovariance`. */
let owedFactor: f32 = 0;
const crossCovariance = changetype<StaticArray<f32>>(memory.data(4 * (MOST_STATES + OVERRUN), 4));

/** Where a sensor's part of the state begins. */
export function firstStateOf(sensor: i32): i32 {
  return State.FirstSensor + sensor * SensorState.Count;
}

/** Returns the number of states. */
export function sizeFilter(sensorCount: i32): i32 {
  return (stateCount = firstStateOf(sensorCount));
}

/** By `MotorState`. They are learned apart from the filter, and follow its states so that the calibration is one block. */
export function driveErrors(): StaticArray<f32> {
  return changetype<StaticArray<f32>>(changetype<usize>(state) + 4 * stateCount);
}

/** Where P[row][0] would be, were the whole row stored. */
function rowStart(row: i32): i32 {
  return row * stateCount - ((row * (row + 1)) >> 1);
}

function placeOf(a: i32, b: i32): i32 {
  return rowStart(min(a, b)) + max(a, b);
}

export function variance(index: i32): f32 {
  return tables.covariance[rowStart(index) + index];
}

/** Makes a state independent of the others, with this standard deviation. */
export function resetVariance(index: i32, deviation: f32): void {
  const p = tables.covariance;
  const count = stateCount;
  for (let other = 0, at = index; other < count; other++) {
    p[at] = 0;
    at += other < index ? count - other - 1 : 1;
  }
  addProcessNoise(index, deviation * deviation);
}

export function addProcessNoise(index: i32, added: f32): void {
  tables.covariance[rowStart(index) + index] += added;
}

/** P = F P F', where F is the identity but for F[index][source], which is `slope`. `source` is the later state. */
export function propagate(index: i32, source: i32, slope: f32): void {
  const p = tables.covariance;
  const to = rowStart(index);
  const from = rowStart(source);
  const own: f32 = p[to + index] + slope * (2 * p[to + source] + slope * p[from + source]);
  for (let other = 0; other < source; other++) p[placeOf(index, other)] += slope * p[rowStart(other) + source];
  for (let other = source, count = stateCount; other < count; other++) p[to + other] += slope * p[from + other];
  p[to + index] = own;
}

/**
 * Adds a multiple of one row of floats to another, four at a time, so it runs on by up to `OVERRUN`. It is exported so
 * that a board can put a quicker one in its place.
 */
export function addScaled(to: usize, from: usize, count: i32, factor: f32): void {
  for (let at = 0; at < 4 * count; at += 16) {
    if (ASC_FEATURE_SIMD) {
      v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(f32x4.splat(factor), v128.load(from + at))));
      continue;
    }
    store<f32>(to + at, load<f32>(to + at) + factor * load<f32>(from + at));
    store<f32>(to + at, load<f32>(to + at, 4) + factor * load<f32>(from + at, 4), 4);
    store<f32>(to + at, load<f32>(to + at, 8) + factor * load<f32>(from + at, 8), 8);
    store<f32>(to + at, load<f32>(to + at, 12) + factor * load<f32>(from + at, 12), 12);
  }
}

export function beginMeasurement(): void {
  setCount = 0;
  for (let index = 0, count = stateCount; index < count; index++) crossCovariance[index] = 0;
}

/** Sets one element of H, and adds its part of P H' to the rows from `firstRow` on. */
function addColumn(index: i32, slope: f32, firstRow: i32): void {
  const count = stateCount;
  jacobian[index] = slope;
  setIndices[setCount++] = u8(index);
  // Up to the diagonal, the row is stored as a column.
  let from = changetype<usize>(tables.covariance) + 4 * (rowStart(firstRow) + index);
  let to = changetype<usize>(crossCovariance) + 4 * firstRow;
  for (let step = 4 * (count - firstRow), end = changetype<usize>(crossCovariance) + 4 * index; to != end; to += 4) {
    store<f32>(to, load<f32>(to) + slope * load<f32>(from));
    from += step -= 4;
  }
  addScaled(to, from, count - index, slope);
}

/** Most of H is zero, so P H' is summed over the elements that are set. */
export function setJacobian(index: i32, slope: f32): void {
  addColumn(index, slope, 0);
}

/** The same for one sensor's states, by `SensorState`. They lie side by side, so one pass takes in the rows above. */
export function setSensorJacobian(sensor: i32, gain: f32, aim: f32, offset: f32, far: f32, shine: f32): void {
  const first = firstStateOf(sensor);
  for (let row = 0, count = stateCount, at = changetype<usize>(tables.covariance) + 4 * first; row < first;) {
    const sum: f32 = gain * load<f32>(at) + aim * load<f32>(at, 4) + offset * load<f32>(at, 8);
    crossCovariance[row] += sum + far * load<f32>(at, 12) + shine * load<f32>(at, 16);
    at += 4 * (count - ++row);
  }
  addColumn(first + SensorState.Gain, gain, first);
  addColumn(first + SensorState.AimRad, aim, first);
  addColumn(first + SensorState.OffsetMm, offset, first);
  addColumn(first + SensorState.FarCounts, far, first);
  addColumn(first + SensorState.Shine, shine, first);
}

/** Every other row at a time, since a desktop's processor stalls on a row that the one before has just run on into. */
function updateRows(first: i32, end: i32, factor: f32): void {
  for (let row = first; row < first + 2; row++) {
    let from = changetype<usize>(crossCovariance) + 4 * row;
    let to = changetype<usize>(tables.covariance) + 4 * (rowStart(row) + row);
    for (let left = stateCount - row, last = stateCount - end; left > last; to += 8 * left - 4, left -= 2, from += 8) {
      addScaled(to, from, left, factor * load<f32>(from));
    }
  }
}

/** Call after `update`, before P is changed again. */
export function finishUpdate(): void {
  if (owedFactor != 0) updateRows(stateCount - LATE_ROWS, stateCount, owedFactor);
  owedFactor = 0;
}

/** Applies the measurement, unless its innovation is beyond `gate` standard deviations. Returns how many it is. */
export function update(innovation: f32, noiseDeviation: f32, gate: f32): f32 {
  const count = stateCount;
  let innovationVariance: f32 = noiseDeviation * noiseDeviation;
  for (let at = 0; at < setCount; at++)
    innovationVariance += jacobian[setIndices[at]] * crossCovariance[setIndices[at]];
  const deviations: f32 = innovation / sqrt(innovationVariance);
  if (!(abs(deviations) < gate)) return deviations;
  const robustVariance: f32 = (innovation * innovation) / (ROBUST_DEVIATIONS * ROBUST_DEVIATIONS);
  const inverse: f32 = 1 / (robustVariance > innovationVariance ? robustVariance : innovationVariance);
  // What runs on past a row must add nothing.
  for (let index = count; index < count + OVERRUN; index++) crossCovariance[index] = 0;
  addScaled(changetype<usize>(state), changetype<usize>(crossCovariance), count, inverse * innovation);
  updateRows(0, count - LATE_ROWS, (owedFactor = -inverse));
  return deviations;
}
