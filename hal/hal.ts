// What the app may ask of a robot. The sensors and motors belong to the kernel, whose half of the HAL is drivers.ts.
import type { Kernel } from "./kernel";

/** Flash memory: bytes read 255 until they are written, and are written once. */
export interface Store {
  readonly bytes: number;
  read(offset: number, length: number): Uint8Array;
  write(offset: number, data: Uint8Array): void;
}

export interface Hal {
  /** A fresh kernel, laid out for a maze of this size, with its tick stopped. */
  loadKernel(width: number, height: number): Kernel;
  /** Starts the kernel's tick, and calls `poll` soon after each of its requests and at least every 50 ms. */
  start(poll: () => void): void;
  seconds(): number;
  buttonDown(): boolean;
  /** Bit 0 is the red LED, bit 1 the green one. */
  setLeds(lit: number): void;
  readonly store: Store;
}
