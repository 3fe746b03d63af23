// Copies the telemetry of each fast run, and of the seconds before each fault, to flash. docs/formats.md has the format.
import type { Store } from "../../hal/hal";
import { Length } from "../../robot/generated/indices";
import { type Fault, Size } from "../abi";
import type { Core } from "./core";
import { frame, Kind, Log } from "./records";

export const enum Slot {
  /** Each record has a slot of this size to itself, so a few reads find the end of the log. */
  Bytes = 512,
  /** Four bytes before the rows: the slot that the take began in, the columns, the run's pace, and the fault. */
  HeadBytes = 4,
}

export interface BlackBox {
  /** Begins a take: a fast run at `percent` or, with 0, whatever comes before the next fault. */
  begin(percent: number): void;
  /** Saves what a fast run has filled a slot with. */
  drain(): void;
  /** Saves the rest of a fast run or, after a fault, all that the ring holds. */
  end(fault: Fault): void;
}

/** A slot's first word is left blank, as in every `Store`. */
export function findFreeSlot(log: Store): number {
  let slot = 0;
  let blank = log.bytes / Slot.Bytes - 1;
  while (slot < blank) {
    const middle = (slot + blank) >> 1;
    if (log.read(middle * Slot.Bytes + Log.First, 1)[0] < 255) slot = middle + 1;
    else blank = middle;
  }
  return slot;
}

export function createBlackBox(core: Core, log: Store): BlackBox {
  const columns = 1 + Length.TelemetryScales + 2 * core.sensorCount;
  const rowBytes = 2 * columns;
  const ringRows = (Size.TelemetryRing / columns) | 0;
  const slotRows = ((Slot.Bytes - Log.First - Log.FrameBytes - Slot.HeadBytes) / rowBytes) | 0;
  let savedRows = 0;
  let pace = 0;
  let take = -1;

  function save(leftRows: number, fault: number): void {
    const rows = core.calls.telemetryRows();
    savedRows = Math.max(savedRows, rows - ringRows);
    while (rows - savedRows > leftRows) {
      const slot = findFreeSlot(log);
      const at = slot * Slot.Bytes;
      // The last slot stays blank, which ends the search.
      if (at + Slot.Bytes === log.bytes) return void (savedRows = rows);
      const count = Math.min(rows - savedRows, slotRows);
      const from = (savedRows % ringRows) * rowBytes;
      const to = from + count * rowBytes;
      const ringEnd = ringRows * rowBytes;
      const contents = new Uint8Array(Slot.HeadBytes + count * rowBytes);
      if (take < 0) take = slot;
      contents.set([take, columns, pace, fault]);
      contents.set(core.telemetry.subarray(from, Math.min(to, ringEnd)), Slot.HeadBytes);
      if (to > ringEnd) contents.set(core.telemetry.subarray(0, to - ringEnd), Slot.HeadBytes + ringEnd - from);
      log.write(at + Log.First, frame(log, Kind.Telemetry, contents));
      savedRows += count;
    }
  }

  function begin(percent: number): void {
    savedRows = core.calls.telemetryRows();
    pace = percent;
    take = -1;
  }

  return {
    begin,
    drain: () => pace && save(slotRows, 0),
    end(fault) {
      if (!pace && !fault) return;
      save(0, fault);
      begin(0);
    },
  };
}
