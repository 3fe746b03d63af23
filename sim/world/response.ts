// What a sensor reads, square on to a wall, at each range. A table of measurements is followed as it stands, so the
// world need not share the firmware's formula.
import { readingAt, type Table } from "../../robot/curve";
import type { Sensor } from "../../robot/robot";
import { power } from "./trig";

/** Closer than this the emitter's spot leaves the receiver's view, and the reading stops rising. */
const NEAREST_MM = 8;

/** The light that comes back whatever the range: what is left if the table's last two rows fall as an inverse square. */
function strayOf(table: Table): number {
  const [[nearMm, near], [farMm, far]] = table.slice(-2);
  return Math.max(0, (far * farMm * farMm - near * nearMm * nearMm) / (farMm * farMm - nearMm * nearMm));
}

function echoOf(table: Table, strayCounts: number, mm: number): number {
  const [[firstMm, first], [secondMm, second]] = table;
  const [lastMm, last] = table.at(-1)!;
  if (mm < firstMm) return first - strayCounts + ((first - second) * (firstMm - mm)) / (secondMm - firstMm);
  if (mm >= lastMm) return ((last - strayCounts) * lastMm * lastMm) / (mm * mm);
  // Between rows the inverse root of the echo is close to a straight line.
  const after = table.findIndex(([rowMm]) => rowMm > mm);
  const [[nearMm, near], [farMm, far]] = table.slice(after - 1);
  const share = (mm - nearMm) / (farMm - nearMm);
  const dimness = (1 - share) / Math.sqrt(near - strayCounts) + share / Math.sqrt(far - strayCounts);
  return 1 / (dimness * dimness);
}

export class Response {
  readonly strayCounts: number;
  /** What a wall adds to that, at each whole mm. */
  readonly echoes: Float32Array;

  constructor(sensor: Sensor, farthestMm: number, rangePower = 0) {
    const { table } = sensor;
    const stray = (this.strayCounts = table ? strayOf(table) : Math.max(0, sensor.strayCounts));
    this.echoes = Float32Array.from({ length: farthestMm + 2 }, (_, step) => {
      const mm = Math.max(NEAREST_MM - Math.min(0, sensor.offsetMm), step);
      return table
        ? echoOf(table, stray, mm)
        : Math.max(0, readingAt(sensor, mm) - stray) * power(sensor.referenceMm / mm, rangePower);
    });
  }
}
