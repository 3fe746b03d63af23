// A log in flash that is only ever added to, so losing power can spoil no record but the one being written.
// docs/formats.md gives the format. The host reads and writes it with this same code.
import type { Store } from "../../hal/hal";
import { applyChanges, findChanges } from "./map-changes";

/** 2 and 5 are taken: see robot/migrate. */
export const enum Kind {
  Map = 1,
  Settings = 3,
  Fault,
  /** To the newest map. */
  MapChanges = 6,
  Runs,
  /** Only in the black box. */
  Telemetry,
  Calibration,
  /** The notes of the floor under the newest map. */
  Floor,
}

export const enum Log {
  Version = 1,
  /** In Espruino a write at offset 0 makes the file anew, so the first word stays blank. */
  First = 4,
  /** A header before the contents and a checksum after them. */
  FrameBytes = 8,
  /** Room for a contest in which every run goes wrong. */
  NearlyFullBytes = 1200,
  /** The CRC-32 of any bytes that are followed by their own. */
  Residue = 0x2144df1c,
}

export interface Records {
  /** The newest whole record of each kind. */
  newest: (Uint8Array | undefined)[];
  freeBytes: number;
  /** Returns whether the store now has these contents as its newest of that kind. */
  save(kind: Kind, contents: Uint8Array): boolean;
}

export function toBytes(value: unknown): Uint8Array {
  const text = JSON.stringify(value);
  // An array of the letters would take several of Espruino's variables for each.
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function fromBytes<T>(store: Store, bytes: Uint8Array): T {
  return JSON.parse(store.text(bytes));
}

function sizeOf(length: number): number {
  return (length + Log.FrameBytes + 3) & ~3;
}

export function frame(store: Store, kind: Kind, contents: Uint8Array): Uint8Array {
  const length = contents.length;
  const size = sizeOf(length);
  const record = new Uint8Array(size);
  record.set([Log.Version, kind, length, length >> 8]);
  record.set(contents, 4);
  new Uint32Array(record.buffer)[size / 4 - 1] = store.checksum(record.subarray(0, size - 4));
  return record;
}

/** Reads the log. Each record of settings holds only one change, so `onSettings` gets them all, oldest first. */
export function openRecords(store: Store, onSettings: (contents: Uint8Array) => void): Records {
  const newest: Records["newest"] = [];
  let end: number = Log.First;

  // Comparing texts of the bytes would take ten times the RAM.
  function same(one: Uint8Array, other: Uint8Array): boolean {
    return one.length === other.length && store.checksum(one) === store.checksum(other);
  }

  function isWhole(offset: number, size: number): boolean {
    return store.checksum(store.read(offset, size)) === Log.Residue;
  }

  while (end < store.bytes) {
    const head = store.read(end, 4);
    if ((head[0] & head[1] & head[2] & head[3]) === 255) break;
    const length = head[2] + 256 * head[3];
    const size = sizeOf(length);
    if (end + size > store.bytes) {
      // A torn header, which nothing was written after.
      end += 4;
      continue;
    }
    if (head[0] === Log.Version && isWhole(end, size)) {
      const contents = store.read(end + 4, length);
      if (head[1] !== Kind.MapChanges) newest[head[1]] = contents;
      else if (newest[Kind.Map]) applyChanges(newest[Kind.Map], contents);
      if (head[1] === Kind.Settings) onSettings(contents);
    }
    end += size;
  }

  const records: Records = {
    newest,
    freeBytes: store.bytes - end,
    save(kind, contents) {
      const old = newest[kind];
      if (old && same(old, contents)) return true;
      const changes = kind === Kind.Map && old && old.length === contents.length && findChanges(old, contents);
      const record =
        changes && changes.length < old.length ? frame(store, Kind.MapChanges, changes) : frame(store, kind, contents);
      const size = record.length;
      if (size > records.freeBytes || !same(store.read(end, size), new Uint8Array(size).fill(255))) return false;
      const at = end;
      end += size;
      records.freeBytes -= size;
      store.write(at, record);
      if (!isWhole(at, size)) return false;
      newest[kind] = contents;
      return true;
    },
  };
  return records;
}
