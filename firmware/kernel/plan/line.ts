// The racing line: an elastic band along the route. Each round moves the control points sideways to minimise
//
//   sum of  weight * (bend^2  +  jerkWeight * (bend - next bend)^2)  +  lineTension * spacing^2
//
// within the bounds that the walls leave. A bend is a second difference of the points, so the first term is the
// integral of curvature squared, which loads the tyres sideways. The second is the change of curvature, which loads
// them in swinging the body round. The third shortens the line. In a fast run, a point's weight is the time that a bend
// would cost there. The solver is projected Gauss-Seidel with over-relaxation.
import { clearanceMmOf, floorAt } from "../model/floor";
import { neighbour } from "../model/map";
import { greater, lesser, limit, squared } from "../model/math";
import { beginPath, locate, path, setPoint, setPointInCell, speedAt, Spot, xOf, yOf } from "../model/path";
import { robot } from "../model/settings";
import { LINE_WINDOW, mostPoints, tables } from "../model/tables";
import { Tyres } from "../model/tyres";
import { loadAt, room, turnToBody } from "./room";
import { gripAt, limitSpeeds, limitSpeedingUp } from "./speed";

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
const TIMED_JERK_FACTOR: f32 = 3.7;
/** The speeds that the weights come from are worked out again after so many rounds. */
const TIMING_ROUNDS = 4;
/** A bend costs time in proportion to the square of the speed, and this many times more where it takes all of the grip. */
const APEX_FACTOR: f32 = 4;
const WEIGHT_PER_CELL: f32 = 0.35;
const LEAST_RADIUS_CELLS: f32 = 0.1;

/** One control point, reduced to how far it may move to its left. */
@unmanaged
class Variable {
  offset!: f32;
  lower!: f32;
  upper!: f32;
  /** Curvature times the square of the spacing. */
  bend!: f32;
  weight!: f32;
  /** How far it moves for each unit of the gradient. */
  gain!: f32;
}

const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));
/** That of the fast run that is being drawn. */
let lineGrip: f32 = 0;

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

/** What a bend at `spot` costs a fast run, at the speed that the last timing gave it. It costs more on a poor floor. */
function timeWeight(mmPerSecond: f32, grip: f32): f32 {
  const radiusMm: f32 = (mmPerSecond * mmPerSecond) / grip;
  const apex = squared(squared(lesser(1, radiusMm * abs(spot.curvature))));
  const cells: f32 = radiusMm / robot.cellMm + LEAST_RADIUS_CELLS;
  return (WEIGHT_PER_CELL * cells * (1 + APEX_FACTOR * apex) * lineGrip) / grip;
}

/** Sets up one round's problem about the present line. A point may use `freedom` of the trust region, or all to get clear. */
function linearise(tyres: Readonly<Tyres>, first: i32, count: i32, leastClearMm: f32, freedom: f32): void {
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
    const note = path.isTimed ? floorAt(spot.x, spot.y) : 0;
    if (path.isTimed) at.weight *= timeWeight(speedAt(first + index), gripAt(tyres, note, lineGrip));
    lateLoad += OUTER_SMOOTHING * (loadAt(spot) - lateLoad);
    const clearMm: f32 = leastClearMm + greater(0, clearanceMmOf(note) - robot.clearanceMm);
    const leftClearMm: f32 = clearMm + OUTER_SHARE * robot.clearanceMm * greater(0, -lateLoad);
    const rightClearMm: f32 = clearMm + OUTER_SHARE * robot.clearanceMm * greater(0, lateLoad);
    turnToBody(spot, tyres.slipRad);
    let left = lesser(room(spot, 1, leftClearMm), leftBehind);
    let right = lesser(room(spot, -1, rightClearMm), rightBehind);
    if (freedom < 1) {
      // The outline can come closest between two points, and then both must give way.
      locate(spot, first + index, 0.5);
      turnToBody(spot, tyres.slipRad);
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

// An offset adds (1, -2, 1) times itself to three bends, and (1, -3, 3, -1) to four of their differences. The gradients
// follow, and the Hessian's diagonal is the weighted sums of those squares.
function relax(count: i32, yawLeverMm: f32): void {
  // A change of curvature loads a tyre as a curvature does that is larger by this lever over the spacing.
  const lever: f32 = yawLeverMm / (0.25 * robot.cellMm);
  const jerkWeight: f32 = (path.isTimed ? TIMED_JERK_FACTOR : JERK_FACTOR) * lever * lever;
  const tension = robot.lineTension;
  for (let index = 0; index < count; index++) {
    const before = variable(index - 1).weight;
    const own = variable(index).weight;
    const after = variable(index + 1).weight;
    const ofJerk: f32 = variable(index - 2).weight + 9 * (before + own) + after;
    variable(index).gain = OVER_RELAXATION / (before + 4 * own + after + jerkWeight * ofJerk + 2 * tension);
  }
  for (let pass = path.isTimed ? LINE_PASSES : PASSES; pass; pass--) {
    // This is half of all planning, so the bends in hand stay in registers.
    let early = variable(-2).bend;
    let before = variable(-1).bend;
    let own = variable(0).bend;
    let after = variable(1).bend;
    for (let index = 0; index < count; index++) {
      const at = variable(index);
      const late = variable(index + 2).bend;
      const gradient: f32 =
        variable(index - 2).weight * jerkWeight * (before - early) +
        variable(index - 1).weight * (before - 3 * jerkWeight * (own - before)) +
        at.weight * (3 * jerkWeight * (after - own) - 2 * own) +
        variable(index + 1).weight * (after - jerkWeight * (late - after)) -
        tension * own;
      const offset = lesser(greater(at.offset - at.gain * gradient, at.lower), at.upper);
      const moved: f32 = offset - at.offset;
      at.offset = offset;
      variable(index - 1).bend = early = before + moved;
      before = own - 2 * moved;
      own = after + moved;
      after = late;
    }
    variable(count - 1).bend = before;
    variable(count).bend = own;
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
  linearise(tyres, first, count, keepClearMm, freedom);
  relax(count, tyres.yawLeverMm);
  applyOffsets(first, count);
}

/** Makes the path a smooth line along the first `moves` of the route, from the centre of `from`, and sets its speeds. */
export function drawLine(
  tyres: Readonly<Tyres>,
  from: i32,
  moves: i32,
  keepClearMm: f32,
  grip: f32,
  topMmPerSecond: f32,
): void {
  lineGrip = grip;
  beginPath(false);
  seed(from, moves);
  // The points next to each end stay put, so that the line starts and stops square.
  const firstFree = FIRST_KNOT + 2;
  const endFree = path.lastKnot - 1;
  let freedom: f32 = 1;
  for (let round = 0; round < ROUNDS; round++) {
    if (path.isTimed && round % TIMING_ROUNDS == 0) {
      limitSpeeds(tyres, spot, FIRST_KNOT, path.lastKnot - 1, grip, topMmPerSecond);
      limitSpeedingUp(tyres, spot, FIRST_KNOT, grip, topMmPerSecond);
    }
    if (round >= ROUNDS - FINE_ROUNDS) freedom *= SETTLING;
    for (let start = firstFree - ((round * WINDOW_SHIFT) % WINDOW); start < endFree; start += WINDOW) {
      const first = max(start, firstFree);
      const count = min(start + WINDOW, endFree) - first;
      smooth(tyres, first, count, keepClearMm, freedom);
    }
  }
  limitSpeeds(tyres, spot, FIRST_KNOT, path.lastKnot - 1, grip, topMmPerSecond);
}
