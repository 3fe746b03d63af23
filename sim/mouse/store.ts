import CRC32 from "crc-32";
import { DEFAULT_BOARD, logRegion, mostCellsOf } from "../../hal/boards";
import type { Store } from "../../hal/hal";

export const blankLog = (board = DEFAULT_BOARD): Uint8Array => new Uint8Array(logRegion(board).bytes).fill(255);

/** The board's records with nothing saved in them, and more room for a maze that is larger than it could hold. */
export const blankStore = (cells = 1, board = DEFAULT_BOARD): Uint8Array =>
  new Uint8Array(board.recordsBytes * Math.ceil(cells / mostCellsOf(board))).fill(255);

/** Reads and writes `contents` in place. */
export function memoryStore(contents = blankStore()): Store {
  return {
    bytes: contents.length,
    // A Buffer's slice would be no copy.
    read: (offset, length) => new Uint8Array(contents.subarray(offset, offset + length)),
    write: (offset, data) => data.forEach((byte, at) => (contents[offset + at] &= byte)),
    checksum: (data) => CRC32.buf(data) >>> 0,
    text: (data) => String.fromCharCode(...data),
  };
}
