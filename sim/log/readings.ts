// What a wall sensor's reading means, for each kind.
import { NoRange } from "../../firmware/abi";
import { rangeOf, readingAt } from "../../robot/curve";
import type { Sensor } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";

/** The range of a wall, square on, that would give a reading. It is NaN if a range sensor has no target. */
export function rangeMmOf(sensor: Sensor, reading: number): number {
  if (!isRangeSensor(sensor)) return rangeOf(sensor, reading);
  const { counts, strayCounts, referenceMm, offsetMm, rangeScale, farthestMm } = sensor;
  const corrected = (mm: number): number => Math.max(0, (mm - offsetMm) / rangeScale);
  // It reads 0 until its first answer.
  if (sensor.kind === "vl53l0x") return reading > 0 && reading < NoRange.Valid ? corrected(reading) : NaN;
  // A voltage cannot say that it has no target: it only sinks into its noise.
  const mm = corrected(((counts - strayCounts) * (referenceMm + offsetMm)) / Math.max(0, reading - strayCounts));
  return mm <= farthestMm ? mm : NaN;
}

/** The light that came back, as a share of that from a wall at `nearMm`. A range sensor's goes by its range. */
export function echoOf(sensor: Sensor, reading: number, nearMm: number): number {
  if (isRangeSensor(sensor)) return (nearMm / rangeMmOf(sensor, reading)) ** 2 || 0;
  return Math.max(0, reading - sensor.strayCounts) / (readingAt(sensor, nearMm) - sensor.strayCounts);
}
