import { Scale } from "../../firmware/abi";
import { TELEMETRY_SCALES } from "../../robot/layouts";
import type { Robot } from "../../robot/robot";
import { telemetryColumns } from "../../robot/sensors";

const CSV_VERSION = 1;

const innovationColumns = (robot: Robot): string[] =>
  telemetryColumns(robot).flatMap((name) => (name.startsWith("ir_") ? name.replace("ir_", "innovation_") : []));

export const rowBytes = (robot: Robot): number =>
  2 * (telemetryColumns(robot).length + innovationColumns(robot).length);

/** The innovations come last, so that every earlier column keeps its place. */
export const telemetryHeader = (robot: Robot): string =>
  `${[...telemetryColumns(robot), "version", ...innovationColumns(robot)]}\n`;

/**
 * Returns a function that turns the ring's rows into numbers: those of `telemetryColumns`, then the innovations. Time
 * counts from the first row that it sees.
 */
export function telemetryDecoder(robot: Robot): (rows: Uint8Array) => number[][] {
  const coarse = Math.max(robot.mazeWidth, robot.mazeHeight) * robot.cellMm > Scale.LongestFineMm;
  const fixed: Record<string, number> = { ...TELEMETRY_SCALES, ...(coarse && { x: 1, y: 1 }) };
  const scales = telemetryColumns(robot)
    .slice(1)
    .map((name) => fixed[name] ?? 1);
  const bytes = rowBytes(robot);
  let lastStamp: number | undefined;
  let ms = 0;
  return (rows) =>
    Array.from({ length: rows.length / bytes }, (_, row) => {
      const [stamp, ...numbers] = new Int16Array(Uint8Array.from(rows.subarray(row * bytes, (row + 1) * bytes)).buffer);
      ms += (stamp - (lastStamp ?? stamp)) & 0xffff;
      lastStamp = stamp;
      return [ms / 1000, ...numbers.map((value, column) => value / (scales[column] ?? Scale.Innovation))];
    });
}

/** As `telemetryDecoder`, into lines of CSV. */
export function telemetryFormatter(robot: Robot): (rows: Uint8Array) => string {
  const decode = telemetryDecoder(robot);
  const count = telemetryColumns(robot).length;
  const lineOf = (row: number[]): string =>
    `${[...row.slice(0, count), CSV_VERSION, ...row.slice(count).map((innovation) => innovation || "")]}\n`;
  return (rows) => decode(rows).map(lineOf).join("");
}
