// Reads what firmware/app/black-box.ts writes.
import type { Fault } from "../../firmware/abi";
import { Slot } from "../../firmware/app/black-box";
import { FAULT_NAMES } from "../../firmware/app/faults";
import { Kind, openRecords } from "../../firmware/app/records";
import type { Robot } from "../../robot/robot";
import { memoryStore } from "../mouse/store";
import { rowBytes, telemetryFormatter, telemetryHeader } from "./telemetry";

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

/** A CSV for each take, by its name. Rows of another length were recorded before the list of sensors was changed. */
export function takeFiles(robot: Robot, takes: Take[]): Record<string, string> {
  const files = takes
    .filter(({ columns }) => 2 * columns === rowBytes(robot))
    .map(({ percent, fault, rows }, index) => {
      const name = [String(index + 1).padStart(2, "0"), percent && "run", fault && FAULT_NAMES[fault]].filter(Boolean);
      const lines = telemetryFormatter(robot)(rows).replaceAll("\n", `,${percent}\n`);
      return [`box-${name.join("-")}.csv`, telemetryHeader(robot).replace("\n", ",pace\n") + lines];
    });
  return Object.fromEntries(files);
}
