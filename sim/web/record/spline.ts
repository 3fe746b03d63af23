import type { Plan } from "./recording";

export type Spot = [xMm: number, yMm: number, mmPerSecond: number];

/** The place and the speed limit a fraction `u` of the way from `knot` to the next, on the firmware's B-spline. */
export function spotOn({ firstKnot, points }: Plan, knot: number, u: number): Spot {
  const at = 3 * (knot - firstKnot);
  const v = 1 - u;
  const blend = (from: number): number =>
    (v * v * v * points[from] +
      (4 - 3 * u * u * (1 + v)) * points[from + 3] +
      (4 - 3 * v * v * (1 + u)) * points[from + 6] +
      u * u * u * points[from + 9]) /
    6;
  return [blend(at), blend(at + 1), Math.sqrt(v * points[at + 5] ** 2 + u * points[at + 8] ** 2)];
}

/** The knot where the path stops. */
export const lastKnotOf = ({ firstKnot, points }: Plan): number => firstKnot + points.length / 3 - 3;
