// The world's rays, as WebAssembly, and the memory for all that they read.
import bytes from "../../build/rays.wasm";

const PAGE_FLOATS = 0x4000;

/** wasm/rays.ts describes these. An array is passed as its `address`. */
interface Rays {
  memory: WebAssembly.Memory;
  setArena(...values: number[]): void;
  cast(...values: number[]): void;
}

/** An array that the rays can read. Its `byteOffset` is too slow to ask for at every tick. */
export type Held = Float32Array & { readonly address: number };

let compiled: WebAssembly.Module | undefined;

export class Optics {
  readonly rays = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(bytes))).exports as unknown as Rays;
  private freeAt = 0;

  /** The memory begins with room for the sensors' tables, and cannot grow once it holds an array. */
  constructor(moreFloats: number) {
    this.rays.memory.grow(Math.ceil(moreFloats / PAGE_FLOATS));
  }

  hold(values: ArrayLike<number>): Held {
    const address = this.freeAt;
    const copy = new Float32Array(this.rays.memory.buffer, address, values.length);
    this.freeAt += copy.byteLength;
    copy.set(values);
    return Object.assign(copy, { address });
  }
}
