// The CSV that `micromouse pull` writes.
import { InputError } from "../../../robot/input-error";
import { MOST_SENSORS, TELEMETRY_SCALES } from "../../../robot/layouts";
import type { Robot } from "../../../robot/robot";
import { telemetryColumns } from "../../../robot/sensors";
import type { LoggedTake } from "../../diagnosis/moments";
import { faultOfFile } from "../../log/black-box";
import type { Maze } from "../../maze/maze";
import { parseCsv } from "./csv";
import { rangeMmOf } from "../../log/readings";
import { Column, noChanges, Recording } from "./recording";

/** In the order of `Column`. */
const NAMES = ["t", ...Object.keys(TELEMETRY_SCALES)];
const VERSION = 1;
const BEAM_CELLS = 2;

export const NO_ROWS = "the telemetry has no rows: the robot records only while it moves";

export interface Telemetry {
  /** Of `Column.Count` numbers each. */
  rows: Float32Array<ArrayBuffer>;
  /** The names of the readings from `Column.Ir` on, in the alphabet's order. */
  irColumns: string[];
  /** The pace, if this is a fast run from the black box; else 0. */
  percent: number;
}

/** Columns may come in any order, and others may come with them. */
export function parseTelemetry(text: string): Telemetry {
  const csv = parseCsv(text, NAMES);
  if (!csv) throw new InputError(`not telemetry: no line is a header such as ${NAMES.slice(0, 5).join()},…`);
  const { header, headerLine } = csv;
  const missing = NAMES.filter((name) => !header.includes(name));
  if (missing.length) throw new InputError(`line ${headerLine}: the header lacks ${missing.join(", ")}`);

  const irColumns = header.filter((name) => name.startsWith("ir_")).sort();
  if (irColumns.length > MOST_SENSORS)
    throw new InputError(`line ${headerLine}: more than ${MOST_SENSORS} ir_ columns`);
  if (!csv.rows.length) throw new InputError(NO_ROWS);

  const rows = new Float32Array(csv.rows.length * Column.Count);
  let percent = 0;
  csv.rows.forEach(({ line, read }, index) => {
    const refuse = (cause: string): InputError => new InputError(`line ${line}: ${cause}`);
    const at = index * Column.Count;
    if (header.includes("version") && read("version") !== VERSION) {
      throw refuse(`this page reads version ${VERSION} of the telemetry, not ${read("version")}`);
    }
    if (header.includes("pace")) percent = read("pace");
    if (percent < 0 || percent > 100) throw refuse(`pace is ${percent}, not from 0 to 100`);
    rows.set([...NAMES, ...irColumns].map(read), at);
    if (at && rows[at] < rows[at - Column.Count]) throw refuse("the time goes backwards");
  });
  return { rows, irColumns, percent };
}

/** The rows with the readings in the order of this robot's sensors. One that the telemetry lacks reads NaN. */
export function rowsFor({ rows, irColumns }: Telemetry, robot: Robot): Float32Array<ArrayBuffer> {
  const places = telemetryColumns(robot)
    .slice(Column.Ir)
    .map((name) => irColumns.indexOf(name));
  const ordered = rows.slice();
  for (let at = Column.Ir; at < rows.length; at += Column.Count) {
    ordered.set(
      places.map((place) => (place < 0 ? NaN : rows[at + place])),
      at,
    );
  }
  return ordered;
}

/** `rows` are from `rowsFor`. */
export const takeOf = (path: string, percent: number, rows: Float32Array): LoggedTake => ({
  percent,
  fault: faultOfFile(path),
  rows: Array.from({ length: rows.length / Column.Count }, (_, row) =>
    rows.subarray(row * Column.Count, row * Column.Count + Column.TrueX),
  ),
});

/** A real robot's run on its own map. Each beam ends where a wall, square on, would give its reading. */
export function replayOf(telemetry: Float32Array<ArrayBuffer>, map: Maze, robot: Robot): Recording {
  const rows = telemetry.slice();
  const { sensors } = robot;
  for (let at = 0; at < rows.length; at += Column.Count) {
    const row = rows.subarray(at, at + Column.Count);
    row.copyWithin(Column.TrueX, Column.X, Column.Heading + 1);
    row[Column.TrueSpeed] = row[Column.PoseError] = NaN;
    sensors.forEach((sensor, index) => {
      row[Column.Range + index] = Math.min(rangeMmOf(sensor, row[Column.Ir + index]), BEAM_CELLS * robot.cellMm);
    });
  }
  const recording = new Recording(map, robot, false);
  recording.append({ rows, changes: { ...noChanges(), maps: [{ seconds: -Infinity, value: map }] }, runs: [] });
  return recording;
}
