// A reflective sensor's response, square on to a wall:  reading = strayCounts + k / (range + offsetMm)^2.
import type { Sensor } from "./robot";
import { LEAST_CURVE_OFFSET_MM, SENSOR_SETTINGS } from "./sensor-settings";

export type Curve = Pick<Sensor, "counts" | "referenceMm" | "offsetMm" | "strayCounts">;
/** Pairs of range in mm and reading in counts, nearest first. */
export type Table = [mm: number, counts: number][];

const OFFSET_STEP_MM = 0.5;
const square = (value: number): number => value * value;

export function readingAt({ counts, referenceMm, offsetMm, strayCounts }: Curve, rangeMm: number): number {
  return strayCounts + (counts - strayCounts) * square((referenceMm + offsetMm) / (rangeMm + offsetMm));
}

/** Infinite for a reading that is all stray light. */
export function rangeOf({ counts, referenceMm, offsetMm, strayCounts }: Curve, reading: number): number {
  return (referenceMm + offsetMm) * Math.sqrt((counts - strayCounts) / Math.max(0, reading - strayCounts)) - offsetMm;
}

/** For one offset the curve is a straight line in 1 / (range + offset)^2. Errors count in proportion to the reading. */
function fitLine(table: Table, offsetMm: number): { curve: Curve; error: number } {
  const referenceMm = table[table.length >> 1][0];
  const points = table.map(([mm, y]) => ({ x: square((referenceMm + offsetMm) / (mm + offsetMm)), y }));
  const sum = (term: (x: number, y: number) => number): number =>
    points.reduce((total, { x, y }) => total + term(x, y) / (y * y), 0);
  const [meanX, meanY] = [sum((x) => x) / sum(() => 1), sum((_, y) => y) / sum(() => 1)];
  const freeSlope = sum((x, y) => (x - meanX) * (y - meanY)) / sum((x) => square(x - meanX));
  // Light cannot be less than none, and a curve that ends below zero is far out beyond the table.
  const strayCounts = Math.max(0, meanY - freeSlope * meanX);
  const slope = sum((x, y) => x * (y - strayCounts)) / sum((x) => x * x);
  return {
    curve: { counts: Math.round(strayCounts + slope), referenceMm, offsetMm, strayCounts: Math.round(strayCounts) },
    error: sum((x, y) => square(strayCounts + slope * x - y)),
  };
}

/** The least-squares curve through three or more readings. */
export function fitCurve(table: Table): Curve {
  const [min, max] = [LEAST_CURVE_OFFSET_MM, SENSOR_SETTINGS.offsetMm.max];
  const offsets = Array.from({ length: (max - min) / OFFSET_STEP_MM }, (_, step) => min + step * OFFSET_STEP_MM);
  return offsets
    .map((offsetMm) => fitLine(table, offsetMm))
    .reduce((best, fit) => (fit.error < best.error ? fit : best)).curve;
}
