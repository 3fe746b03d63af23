// The racing line: an elastic band along the route. Each round moves the control points sideways to minimise
//
//   sum of  weight * bend^2  +  jerkWeight * (bend - next bend)^2  +  lineTension * spacing^2
//
// within the bounds that the walls leave. A bend is a second difference of the points, so the first term is the
// integral of curvature squared, which loads the tyres sideways. The second is the change of curvature, which loads
// them in swinging the body round. The third shortens the line. The solver is projected Gauss-Seidel with
// over-relaxation.
import { clearanceMmOf, floorAt } from "../model/floor";
import { neighbour } from "../model/map";
import { greater, lesser, limit } from "../model/math";
import { beginPath, locate, path, setPoint, setPointInCell, Spot, xOf, yOf } from "../model/path";
import { robot } from "../model/settings";
import { LINE_WINDOW, mostPoints, tables } from "../model/tables";
import { Tyres } from "../model/tyres";
import { loadAt, room, turnToBody } from "./room";

/** The line starts here, at the centre of its first cell. */
export const FIRST_KNOT = 2;
const ROUNDS = 20;
const FINE_ROUNDS = 8;
const PASSES = 20;
/** A racing line is drawn while the mouse stands, so it has time for more. */
const LINE_PASSES = 45;
/** Fixed points at each end of a window, which the differences reach into. */
const MARGIN = 2;
/** Points relaxed together. Windows move between rounds, so that no seam stays. */
const WINDOW: i32 = LINE_WINDOW - 2 * MARGIN;
const OVER_RELAXATION: f32 = 1.7;
const WINDOW_SHIFT = 25;
/** The trust region: the bounds hold only near where they were measured. */
const STEP_CELLS: f32 = 0.08;
/** Each fine round moves a point this share as far as the last did, or it could swing from one post to the other for ever. */
const SETTLING: f32 = 0.6;
/** A slide goes outwards, and shows late in the bend. It gets this share more clearance, which follows the load so fast. */
const OUTER_SHARE: f32 = 0.4;
const OUTER_SMOOTHING: f32 = 0.3;
/** Of what a change of curvature costs in the tyres' own terms. */
const JERK_FACTOR: f32 = 1.4;

/** One control point, reduced to how far it may move to its left. */
@unmanaged
class Variable {
  offset!: f32;
  lower!: f32;
  upper!: f32;
  /** Curvature times the square of the spacing. */
  bend!: f32;
  weight!: f32;
}

const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));

function variable(index: i32): Variable {
  return changetype<Variable>(changetype<usize>(tables.lineWindow) + (index + MARGIN) * offsetof<Variable>());
}

/** Lays points from wall to wall through each cell, about a quarter of a cell apart. */
function seed(from: i32, moves: i32): void {
  // A route through most of the maze runs out of room for a straight's fourth point.
  let spare = mostPoints() - 3 * (moves + 1);
  let count = 0;
  for (let move = 0, cell = from; move <= moves; cell = neighbour(cell, tables.route[move++])) {
    const entry: i32 = tables.route[max(move - 1, 0)];
    const exit: i32 = move < moves ? tables.route[move] : entry;
    const steps = entry == exit && spare-- > 0 ? 4 : 3;
    for (let step = 0; step < steps; step++) {
      const share: f32 = (0.5 * f32(step)) / f32(steps);
      setPointInCell(count++, cell, entry, share - 0.5, exit, share);
    }
  }
  path.lastKnot = count - 2;
}

/** Sets up one round's problem about the present line. A point may use `freedom` of the trust region, or all to get clear. */
function linearise(first: i32, count: i32, slipRad: f32, leastClearMm: f32, freedom: f32): void {
  const stepMm: f32 = STEP_CELLS * robot.cellMm;
  let lateLoad: f32 = 0;
  let leftBehind = robot.cellMm;
  let rightBehind = robot.cellMm;
  for (let index = -MARGIN; index < count + MARGIN; index++) {
    const at = variable(index);
    locate(spot, first + index, 0);
    const density: f32 = (0.25 * robot.cellMm) / spot.mmPerKnot;
    at.offset = 0;
    at.bend = spot.curvature * spot.mmPerKnot * spot.mmPerKnot;
    // Curvature squared times the spacing is bend squared over the spacing cubed.
    at.weight = density * density * density;
    lateLoad += OUTER_SMOOTHING * (loadAt(spot) - lateLoad);
    const notedMm: f32 = path.isTimed ? clearanceMmOf(floorAt(spot.x, spot.y)) : 0;
    const clearMm: f32 = leastClearMm + greater(0, notedMm - robot.clearanceMm);
    const leftClearMm: f32 = clearMm + OUTER_SHARE * robot.clearanceMm * greater(0, -lateLoad);
    const rightClearMm: f32 = clearMm + OUTER_SHARE * robot.clearanceMm * greater(0, lateLoad);
    turnToBody(spot, slipRad);
    let left = lesser(room(spot, 1, leftClearMm), leftBehind);
    let right = lesser(room(spot, -1, rightClearMm), rightBehind);
    if (freedom < 1) {
      // The outline can come closest between two points, and then both must give way.
      locate(spot, first + index, 0.5);
      turnToBody(spot, slipRad);
      leftBehind = room(spot, 1, leftClearMm);
      rightBehind = room(spot, -1, rightClearMm);
      left = lesser(left, leftBehind);
      right = lesser(right, rightBehind);
    }
    // Where the gap is too tight for the clearance, the middle is best.
    const shortfall = lesser(0, 0.5 * (left + right));
    left -= shortfall;
    right -= shortfall;
    at.upper = limit(lesser(left, greater(freedom * stepMm, -right)), stepMm);
    at.lower = -limit(lesser(right, greater(freedom * stepMm, -left)), stepMm);
  }
}

function relax(count: i32, yawLeverMm: f32): void {
  // A change of curvature loads a tyre as a curvature does that is larger by this lever over the spacing.
  const lever: f32 = yawLeverMm / (0.25 * robot.cellMm);
  const jerkWeight: f32 = JERK_FACTOR * lever * lever;
  for (let pass = path.isTimed ? LINE_PASSES : PASSES; pass; pass--) {
    for (let index = 0; index < count; index++) {
      const before = variable(index - 1);
      const at = variable(index);
      const after = variable(index + 1);
      // An offset adds (1, -2, 1) times itself to three bends, and (1, -3, 3, -1) to four of their differences. The
      // gradients follow, and the Hessian's diagonal is the sums of those squares: weighted 1, 4, 1, and 20.
      const bendGradient: f32 = before.weight * before.bend - 2 * at.weight * at.bend + after.weight * after.bend;
      const jerkGradient: f32 =
        4 * (before.bend + after.bend) - 6 * at.bend - variable(index - 2).bend - variable(index + 2).bend;
      const descent: f32 = robot.lineTension * at.bend - bendGradient - jerkWeight * jerkGradient;
      const diagonal: f32 = before.weight + 4 * at.weight + after.weight + 20 * jerkWeight + 2 * robot.lineTension;
      const offset = lesser(greater(at.offset + (OVER_RELAXATION * descent) / diagonal, at.lower), at.upper);
      const moved: f32 = offset - at.offset;
      at.offset = offset;
      before.bend += moved;
      at.bend -= 2 * moved;
      after.bend += moved;
    }
  }
}

function applyOffsets(first: i32, count: i32): void {
  // Every move is worked out before any is made; the bounds are free to hold them.
  for (let index = 0; index < count; index++) {
    const at = variable(index);
    const knot = first + index;
    locate(spot, knot, 0);
    // Sliding towards the curve along its tangent evens out the spacing.
    const even: f32 = 2 * ((spot.x - xOf(knot)) * spot.dx + (spot.y - yOf(knot)) * spot.dy);
    at.lower = xOf(knot) + even * spot.dx - at.offset * spot.dy;
    at.upper = yOf(knot) + even * spot.dy + at.offset * spot.dx;
  }
  for (let index = 0; index < count; index++) setPoint(first + index, variable(index).lower, variable(index).upper);
}

/** One round for `count` points, a window's worth at most. With a `freedom` below 1 it is a fine one. */
export function smooth(tyres: Readonly<Tyres>, first: i32, count: i32, keepClearMm: f32, freedom: f32): void {
  linearise(first, count, tyres.slipRad, keepClearMm, freedom);
  relax(count, tyres.yawLeverMm);
  applyOffsets(first, count);
}

/** Makes the path a smooth line along the first `moves` of the route, from the centre of `from`. */
export function drawLine(tyres: Readonly<Tyres>, from: i32, moves: i32, keepClearMm: f32): void {
  beginPath(false);
  seed(from, moves);
  // The points next to each end stay put, so that the line starts and stops square.
  const firstFree = FIRST_KNOT + 2;
  const endFree = path.lastKnot - 1;
  let freedom: f32 = 1;
  for (let round = 0; round < ROUNDS; round++) {
    if (round >= ROUNDS - FINE_ROUNDS) freedom *= SETTLING;
    for (let start = firstFree - ((round * WINDOW_SHIFT) % WINDOW); start < endFree; start += WINDOW) {
      const first = max(start, firstFree);
      const count = min(start + WINDOW, endFree) - first;
      smooth(tyres, first, count, keepClearMm, freedom);
    }
  }
}
