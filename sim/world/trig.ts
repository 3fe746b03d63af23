// Engines differ in the last bits of Math.sin, and a contest must come out the same on all of them.
export const RAD_PER_DEG = Math.PI / 180;

export function sin(rad: number): number {
  const halfTurns = Math.floor(rad * (1 / Math.PI) + 0.5);
  const x = rad - halfTurns * Math.PI;
  const s = x * x;
  const high = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800));
  const value = x * (1 + s * (-1 / 6) + s * s * (1 / 120 + s * (-1 / 5040) + s * s * high));
  return halfTurns & 1 ? -value : value;
}

export const cos = (rad: number): number => sin(rad + Math.PI / 2);

/** e to the power of minus `x`, for `x` from 0 up. */
export function decay(x: number): number {
  const small = x / 16;
  let value = 1 / (1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small / 24))));
  for (let doubling = 0; doubling < 4; doubling++) value *= value;
  return value;
}

/** `base`, from 0 up, to any power: each binary digit of the exponent's fraction is one more square root. */
export function power(base: number, exponent: number): number {
  if (exponent < 0) return 1 / power(base, -exponent);
  let value = 1;
  for (; exponent >= 1; exponent--) value *= base;
  for (let digit = 0; digit < 20 && exponent; digit++) {
    base = Math.sqrt(base);
    exponent *= 2;
    if (exponent < 1) continue;
    value *= base;
    exponent--;
  }
  return value;
}

/** A sine to within 6% from two parabolas, for hums and ripples whose exact shape is anyone's guess. */
export function wave(rad: number): number {
  const turns = rad * (0.5 / Math.PI);
  const phase = turns - Math.floor(turns) - 0.5;
  return -8 * phase * (1 - 2 * Math.abs(phase));
}
