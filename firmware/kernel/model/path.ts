// A path is a uniform cubic B-spline, so its curvature never jumps, and a speed limit at each knot.
// Planning writes it and the tick reads it, each with a `Spot` of its own.
import { Size } from "../../abi";
import { centreXMm, centreYMm, eastward, northward } from "./grid";
import { robot } from "./settings";
import { tables } from "./tables";

@unmanaged
class Path {
  /** The knot where it stops. One more control point follows that. */
  lastKnot!: i32;
  indexMask!: i32;
  /** Whether it is a fast run's, and not a search's or the way home. */
  isTimed!: bool;
}

export const path = changetype<Path>(memory.data(offsetof<Path>(), 4));

@unmanaged
export class Spot {
  x!: f32;
  y!: f32;
  /** The unit tangent. */
  dx!: f32;
  dy!: f32;
  mmPerKnot!: f32;
  /** 1/mm, positive to the left. */
  curvature!: f32;
  /** 1/mm per mm. */
  twist!: f32;
}

/** A search is endless, so its path is a ring. */
export function beginPath(ring: bool): void {
  path.indexMask = ring ? Size.SearchRing - 1 : -1;
}

export function xOf(index: i32): f32 {
  return tables.points[2 * (index & path.indexMask)];
}

export function yOf(index: i32): f32 {
  return tables.points[2 * (index & path.indexMask) + 1];
}

export function setPoint(index: i32, x: f32, y: f32): void {
  tables.points[2 * (index & path.indexMask)] = x;
  tables.points[2 * (index & path.indexMask) + 1] = y;
}

/** Sets a point at a cell's centre, moved so many cells along each of two headings. */
export function setPointInCell(
  index: i32,
  cell: i32,
  first: i32,
  firstCells: f32,
  second: i32,
  secondCells: f32,
): void {
  const x: f32 = centreXMm(cell) + robot.cellMm * (firstCells * eastward(first) + secondCells * eastward(second));
  const y: f32 = centreYMm(cell) + robot.cellMm * (firstCells * northward(first) + secondCells * northward(second));
  setPoint(index, x, y);
}

export function speedAt(knot: i32): f32 {
  return f32(tables.speeds[knot & path.indexMask]);
}

export function setSpeed(knot: i32, mmPerSecond: f32): void {
  tables.speeds[knot & path.indexMask] = u16(mmPerSecond);
}

/** Fills `spot` for the place a fraction `u` of the way from `knot` to the next. */
export function locate(spot: Spot, knot: i32, u: f32): void {
  const x = xOf(knot);
  const y = yOf(knot);
  const bendX: f32 = xOf(knot - 1) - 2 * x + xOf(knot + 1);
  const bendY: f32 = yOf(knot - 1) - 2 * y + yOf(knot + 1);
  const slopeX: f32 = xOf(knot + 1) - x - 0.5 * bendX;
  const slopeY: f32 = yOf(knot + 1) - y - 0.5 * bendY;
  const next = min(knot + 2, path.lastKnot + 1);
  const jerkX: f32 = next == knot + 2 ? x - 2 * xOf(knot + 1) + xOf(next) - bendX : 0;
  const jerkY: f32 = next == knot + 2 ? y - 2 * yOf(knot + 1) + yOf(next) - bendY : 0;
  const sixth: f32 = 1.0 / 6;
  const dx: f32 = slopeX + u * (bendX + 0.5 * u * jerkX);
  const dy: f32 = slopeY + u * (bendY + 0.5 * u * jerkY);
  const ddx: f32 = bendX + u * jerkX;
  const ddy: f32 = bendY + u * jerkY;
  const length = sqrt<f32>(dx * dx + dy * dy);
  const per: f32 = 1 / length;
  spot.x = x + sixth * bendX + u * (slopeX + u * (0.5 * bendX + sixth * u * jerkX));
  spot.y = y + sixth * bendY + u * (slopeY + u * (0.5 * bendY + sixth * u * jerkY));
  spot.dx = dx * per;
  spot.dy = dy * per;
  spot.mmPerKnot = length;
  spot.curvature = (dx * ddy - dy * ddx) * per * per * per;
  spot.twist = ((dx * jerkY - dy * jerkX) * per * per - 3 * spot.curvature * (dx * ddx + dy * ddy) * per) * per * per;
}
