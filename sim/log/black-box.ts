// Reads what firmware/app/black-box.ts writes.
import type { Fault } from "../../firmware/abi";
import { Slot } from "../../firmware/app/black-box";
import { FAULT_NAMES } from "../../firmware/app/faults";
import { Kind, openRecords } from "../../firmware/app/records";
import type { Robot } from "../../robot/robot";
import type { LoggedTake } from "../diagnosis/moments";
import { memoryStore } from "../mouse/store";
import { rowBytes, telemetryDecoder, telemetryFormatter, telemetryHeader } from "./telemetry";

/** One fast run, or the seconds before one fault. */
export interface Take {
  /** The run's pace, or 0 if it is no fast run. */
  percent: number;
  fault: Fault;
  columns: number;
  rows: Uint8Array;
}

/** Oldest first. A slot that a power cut has torn is passed over. */
export function readTakes(page: Uint8Array): Take[] {
  const takes: Take[] = [];
  let lastFirst = -1;
  for (let at = 0; at < page.length; at += Slot.Bytes) {
    const contents = openRecords(memoryStore(page.subarray(at, at + Slot.Bytes)), () => {}).newest[Kind.Telemetry];
    if (!contents) continue;
    const [first, columns, percent, fault] = contents;
    const earlier = first === lastFirst ? takes.pop()!.rows : [];
    const rows = new Uint8Array(earlier.length + contents.length - Slot.HeadBytes);
    rows.set(earlier);
    rows.set(contents.subarray(Slot.HeadBytes), earlier.length);
    takes.push({ percent, fault, columns, rows });
    lastFirst = first;
  }
  return takes;
}

export const decodeTake = ({ percent, fault, rows }: Take, robot: Robot): LoggedTake => ({
  percent,
  fault: fault ? FAULT_NAMES[fault] : undefined,
  rows: telemetryDecoder(robot)(rows),
});

const TAKE_FILE = /(?:^|\/)box-\d+(?:-run)?-?([a-z-]*)[^/]*\.csv$/i;

export const isTakeFile = (path: string): boolean => TAKE_FILE.test(path);

/** The fault that ended a take, which only its file's name has. */
export function faultOfFile(path: string): string | undefined {
  const name = TAKE_FILE.exec(path)?.[1].toLowerCase();
  return FAULT_NAMES.slice(1).find((fault) => fault && fault === name);
}

/** Each with its file's name. Rows of another length were recorded before the list of sensors was changed. */
export const nameTakes = (robot: Robot, takes: Take[]): [string, Take][] =>
  takes
    .filter(({ columns }) => 2 * columns === rowBytes(robot))
    .map((take, index) => {
      const { percent, fault } = take;
      const name = [String(index + 1).padStart(2, "0"), percent && "run", fault && FAULT_NAMES[fault]].filter(Boolean);
      return [`box-${name.join("-")}.csv`, take];
    });

/** A CSV for each take, by its name. */
export function takeFiles(robot: Robot, takes: Take[]): Record<string, string> {
  const files = nameTakes(robot, takes).map(([name, { percent, rows }]) => {
    const lines = telemetryFormatter(robot)(rows).replaceAll("\n", `,${percent}\n`);
    return [name, telemetryHeader(robot).replace("\n", ",pace\n") + lines];
  });
  return Object.fromEntries(files);
}
