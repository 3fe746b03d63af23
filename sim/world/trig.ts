// Engines differ in the last bits of Math.sin, and a contest must come out the same on all of them.
export const RAD_PER_DEG = Math.PI / 180;

export function sin(rad: number): number {
  const halfTurns = Math.floor(rad / Math.PI + 0.5);
  const x = rad - halfTurns * Math.PI;
  const s = x * x;
  const value =
    x * (1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * (1 / 362880 + s * (-1 / 39916800 + s / 6227020800))))));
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
