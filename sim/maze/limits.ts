import { InputError } from "./input-error";

/** The longest side, in cells, of a maze that is read or carved. */
export const MAX_SIDE = 2048;

export function checkSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new InputError(`a maze has 1 to ${MAX_SIDE} cells a side, not ${width}×${height}`);
  }
}
