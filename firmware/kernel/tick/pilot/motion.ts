// Begins each motion, follows its progress, and ends it.
import { floorAt, gripShareOf } from "../../model/floor";
import { greater, lesser, safeSqrt, wrapRad } from "../../model/math";
import { locate, path, speedAt } from "../../model/path";
import { feelsSkids, mostRadPerSecond, robot } from "../../model/settings";
import { FIRST_KNOT } from "../../plan/line";
import { Estimate, Motion, Readings, Target } from "../../state";

const STILL_MM_PER_SECOND: f32 = 15;
const CRAWL_MM_PER_SECOND: f32 = 60;
const ARRIVED_RAD: f32 = 0.015;
const ARRIVED_MM: f32 = 0.5;
/** More than a coarse encoder flickers by. */
const LEAST_NUDGE_COUNTS: f32 = 3;
/** One bad spot gets a note of its own, and must not hold the whole run back. */
const STRAIN_CELLS: f32 = 24;
/** Tyres near their limit slide in bends, which shows as a stray only if an accelerometer feels it. */
const SKIDDING_WEIGHT: f32 = 6;

export function brake(target: Own<Target>): void {
  target.motion = target.motion == Motion.Off || target.motion >= Motion.Volts ? Motion.Off : Motion.Brake;
}

export function follow(grip: f32, target: Own<Target>): void {
  target.halting = false;
  target.knot = FIRST_KNOT;
  target.fraction = 0;
  locate(target.spot, FIRST_KNOT, 0);
  target.grip = grip;
  target.floorShare = 1;
  target.motion = Motion.Follow;
}

/** Spins by `amount` rad, or drives `amount` mm. `top` is in the same units, per second. */
export function beginMove(motion: i32, amount: f32, top: f32, estimate: Estimate, target: Own<Target>): void {
  target.remaining = amount;
  target.topRate = motion == Motion.Spin ? lesser(top, mostRadPerSecond()) : top;
  target.fromRad = estimate.headingRad;
  target.motion = motion;
}

export function beginVolts(left: f32, right: f32, seconds: f32, target: Own<Target>): void {
  target.leftVolts = left;
  target.rightVolts = right;
  target.remaining = seconds;
  target.leftMm = target.rightMm = 0;
  target.motion = Motion.Volts;
}

export function beginNudge(leftVoltsPerSecond: f32, rightVoltsPerSecond: f32, mm: f32, target: Own<Target>): void {
  beginVolts(0, 0, greater(mm, LEAST_NUDGE_COUNTS * robot.mmPerCount), target);
  target.leftVoltsPerSecond = leftVoltsPerSecond;
  target.rightVoltsPerSecond = rightVoltsPerSecond;
  target.motion = Motion.Nudge;
}

/** Once a wheel has gone far enough, the shorted motors stop the robot. */
function advanceNudge(readings: Readings, target: Own<Target>): void {
  target.leftMm += readings.wheel(0).stepMm;
  target.rightMm += readings.wheel(1).stepMm;
  target.leftVolts += target.leftVoltsPerSecond * readings.dt;
  target.rightVolts += target.rightVoltsPerSecond * readings.dt;
  if (greater(abs(target.leftMm), abs(target.rightMm)) < target.remaining) return;
  target.remaining = target.leftVolts = target.rightVolts = 0;
}

/** Finds the place on the path that the mouse is abreast of, from that of the last tick. Returns false at the end. */
function advanceOnPath(estimate: Estimate, target: Own<Target>, dt: f32): bool {
  const spot = target.spot;
  target.fraction += ((estimate.xMm - spot.x) * spot.dx + (estimate.yMm - spot.y) * spot.dy) / spot.mmPerKnot;
  if (target.fraction >= 1) {
    target.fraction -= 1;
    if (++target.knot == path.lastKnot) return false;
    target.floorShare = gripShareOf(floorAt(spot.x, spot.y));
  }
  locate(spot, target.knot, target.fraction);

  const speed = estimate.forward.speed;
  const from = speedAt(target.knot);
  const to = speedAt(target.knot + 1);
  const slope: f32 = target.halting ? 0 : (to * to - from * from) / spot.mmPerKnot;
  const planned: f32 = target.halting ? 0 : safeSqrt(from * from + slope * target.fraction * spot.mmPerKnot);
  const isLast = target.knot + 1 == path.lastKnot;
  if (target.halting ? speed < CRAWL_MM_PER_SECOND : isLast && planned < CRAWL_MM_PER_SECOND) return false;
  target.plannedMmPerSecond = planned;
  target.plannedAcceleration = (0.5 * slope * speed) / greater(planned, 1);
  target.crossErrorMm = (estimate.yMm - spot.y) * spot.dx - (estimate.xMm - spot.x) * spot.dy;
  const unfelt: f32 = feelsSkids() ? 0 : greater(0, 2 * estimate.sliding - 1);
  const skidding: f32 = (unfelt * abs(estimate.cornering)) / estimate.tyres.grip;
  const strain: f32 = abs(target.crossErrorMm) / greater(1, robot.clearanceMm) + SKIDDING_WEIGHT * skidding;
  target.strain += ((strain - target.strain) * abs(speed) * dt) / (STRAIN_CELLS * robot.cellMm);
  return true;
}

export function advanceMotion(readings: Readings, estimate: Estimate, target: Own<Target>): void {
  const dt = readings.dt;
  target.plannedMmPerSecond = target.plannedAcceleration = target.crossErrorMm = 0;
  if (target.motion == Motion.Follow) {
    if (!advanceOnPath(estimate, target, dt)) brake(target);
  } else if (target.motion == Motion.Spin) {
    target.remaining -= wrapRad(estimate.headingRad - target.fromRad);
    target.fromRad = estimate.headingRad;
    if (abs(target.remaining) < ARRIVED_RAD) brake(target);
  } else if (target.motion == Motion.Straight) {
    target.remaining -= estimate.forward.speed * dt;
    if (abs(target.remaining) < ARRIVED_MM) brake(target);
  } else if (target.motion == Motion.Volts) {
    if (target.remaining < 0.5 * dt) target.motion = Motion.Off;
    target.remaining -= dt;
  } else if (target.motion == Motion.Nudge) advanceNudge(readings, target);
  const isStill = abs(estimate.forward.speed) + abs(estimate.turning.speed) < STILL_MM_PER_SECOND;
  const isStopping = target.motion == Motion.Brake || (target.motion == Motion.Nudge && target.remaining == 0);
  if (isStopping && isStill) target.motion = Motion.Off;
}
