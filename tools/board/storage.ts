// Bytes to and from the board, as base64 with a checksum.
import CRC32 from "crc-32";
import type { StorageFile } from "../../hal/espruino/host/image";
import { fromBase64, toLatin1 } from "./bytes";
import { BoardError, inBulk, type Link } from "./link";

/** Whole words, and small enough for the board's RAM. */
const CHUNK_BYTES = 768;
/** At 9,600 baud these take longer than changing the rate and back. */
const BULK_BYTES = 2000;

// In double quotes, the CLI would pause after each write.
export const STORAGE = "require('Storage')";

export const crc32 = (bytes: Uint8Array): number => CRC32.buf(bytes) >>> 0;

/** Each chunk's offset, and its bytes in base64. */
export const chunksOf = (bytes: Uint8Array): [at: number, base64: string][] =>
  Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) => {
    const at = index * CHUNK_BYTES;
    return [at, btoa(toLatin1(bytes.subarray(at, at + CHUNK_BYTES)))];
  });

/** The console takes ASCII, and Storage's names are bytes. */
const quote = (name: string): string => `atob("${btoa(name)}")`;

/** Reads what an expression gives on the board: a string or a typed array of bytes. */
export async function readBytes(link: Link, expression: string): Promise<Uint8Array> {
  const [text, sum] = await link.ask<[string, number]>(`(b=>[btoa(b),E.CRC32(b)])(${expression})`);
  const bytes = fromBase64(text);
  if (crc32(bytes) !== sum >>> 0) throw new BoardError("bytes were spoiled on their way from the board");
  return bytes;
}

export async function readChunks(
  link: Link,
  length: number,
  chunk: (offset: number, length: number) => string,
): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  async function read(): Promise<Uint8Array> {
    for (let at = 0; at < length; at += CHUNK_BYTES) {
      bytes.set(await readBytes(link, chunk(at, Math.min(CHUNK_BYTES, length - at))), at);
    }
    return bytes;
  }
  return length < BULK_BYTES ? read() : inBulk(link, read);
}

export async function readFile(link: Link, name: string): Promise<StorageFile> {
  const length = await link.ask<number>(`(${STORAGE}.read(${quote(name)})||"").length`);
  return {
    name,
    bytes: await readChunks(link, length, (at, count) => `${STORAGE}.read(${quote(name)},${at},${count})`),
  };
}

export async function writeFile(link: Link, { name, bytes }: StorageFile, onChunk?: () => void): Promise<void> {
  for (const [at, base64] of chunksOf(bytes)) {
    await link.ask(`${STORAGE}.write(${quote(name)},atob("${base64}"),${at},${bytes.length})`);
    onChunk?.();
  }
}

export async function verifyFile(link: Link, { name, bytes }: StorageFile): Promise<void> {
  const sum = await link.ask<number>(`E.CRC32(${STORAGE}.read(${quote(name)})||"")`);
  if (sum >>> 0 !== crc32(bytes)) throw new BoardError(`${name} on the board does not match what was sent`);
}
