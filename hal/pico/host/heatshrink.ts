// The compression that Espruino's `heatshrink` module undoes: a stream of bits, with a 1 before each plain byte, and a 0
// before the distance and the length of each repeat.
const DISTANCE_BITS = 8;
const LENGTH_BITS = 6;
const LEAST_LENGTH = 2;

/** What a program calls the function that undoes `packText`. */
export const UNPACK = "UNZ";
export const LEAST_PACKED_LENGTH = 250;

/** Both texts have a character for each byte. */
export const packText = (text: string): string => compress(Buffer.from(text, "latin1")).toString("latin1");

const bitsOf = (value: number, count: number): string => value.toString(2).padStart(count, "0");

function longestRepeat(data: Uint8Array, at: number): { distance: number; length: number } {
  let best = { distance: 0, length: 0 };
  for (let distance = 1; distance <= Math.min(at, 2 ** DISTANCE_BITS); distance++) {
    let length = 0;
    while (length < 2 ** LENGTH_BITS && data[at + length] === data[at + length - distance]) length++;
    if (length > best.length) best = { distance, length };
  }
  return best;
}

function compress(data: Uint8Array): Buffer {
  // The fewest bits for the data from each place on.
  const tails = Array<string>(data.length + 1).fill("");
  for (let at = data.length - 1; at >= 0; at--) {
    tails[at] = `1${bitsOf(data[at], 8)}${tails[at + 1]}`;
    const { distance, length: longest } = longestRepeat(data, at);
    for (let length = LEAST_LENGTH; length <= longest; length++) {
      const tail = `0${bitsOf(distance - 1, DISTANCE_BITS)}${bitsOf(length - 1, LENGTH_BITS)}${tails[at + length]}`;
      if (tail.length < tails[at].length) tails[at] = tail;
    }
  }
  const [bits] = tails;
  return Buffer.from((bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, "0"), 2)));
}
