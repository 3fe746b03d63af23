import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Separate streams, so that a change to the firmware or a fault does not redraw the robot. */
export const enum Stream {
  Robot,
  Maze,
  Noise,
  Hand,
  Faults,
  Strategy,
  AsBuilt,
  Venue,
  Ring,
  Floor,
  Parts,
  Lamp,
  OddWalls,
}

const NORMALS = 1 << 14;
const DRAWS_AHEAD = 4096;
let normals: Float32Array | undefined;

export class Chance {
  private readonly generator;

  constructor(seed: number, stream: Stream) {
    this.generator = xoroshiro128plus(seed);
    for (let jump = 0; jump <= stream; jump++) this.generator.jump();
  }

  /** From 0 up to 1. */
  unit(): number {
    return (this.generator.next() >>> 0) / 0x100000000;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.unit();
  }

  within(bound: number): number {
    return this.between(-bound, bound);
  }

  /** Gaussian, with an rms of 1. */
  normal(): number {
    return (normals ??= tabulateNormals())[this.generator.next() >>> 18];
  }
}

/** As `Chance.normal`, by a cheaper generator, since a tick takes a dozen draws. */
export class Noise {
  /** Drawn ahead, so that the waits for the table's memory overlap. */
  private readonly draws = new Float32Array(DRAWS_AHEAD);
  private taken = DRAWS_AHEAD;
  private bits: number;

  constructor(seed: number) {
    this.bits = (new Chance(seed, Stream.Noise).unit() * 0x100000000) | 1;
  }

  next(): number {
    if (this.taken === DRAWS_AHEAD) this.drawAhead();
    return this.draws[this.taken++];
  }

  private drawAhead(): void {
    const table = (normals ??= tabulateNormals());
    let { bits } = this;
    for (let at = 0; at < DRAWS_AHEAD; at++) {
      bits ^= bits << 13;
      bits ^= bits >>> 17;
      bits ^= bits << 5;
      this.draws[at] = table[bits >>> 18];
    }
    this.bits = bits;
    this.taken = 0;
  }
}

// A sum of twelve uniform draws needs no logarithm. Each value stands beside its negative, so that the mean is zero.
function tabulateNormals(): Float32Array {
  const chance = new Chance(0, Stream.Noise);
  const table = new Float32Array(NORMALS);
  for (let at = 0; at < NORMALS; at += 2) {
    for (let term = 0; term < 12; term++) table[at] += chance.within(0.5);
    table[at + 1] = -table[at];
  }
  return table;
}
