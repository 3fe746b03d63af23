// The speeds that a path allows.
import { floorAt, gripShareOf } from "../model/floor";
import { lesser, safeSqrt } from "../model/math";
import { locate, path, setSpeed, speedAt, Spot } from "../model/path";
import { hasGyro, mostRadPerSecond, robot } from "../model/settings";
import { innerLoad, spareAt, Tyres } from "../model/tyres";

/** Of the grip: about how hard the mouse corners while its curvature changes. */
const ENTRY_CORNERING_SHARE: f32 = 0.6;
/** Of the grip. The rest is in hand for a bend that turns out to be nearer than the pose said. */
const MOST_BRAKING_SHARE: f32 = 0.8;
/** Without a gyro, a tyre that locks turns the robot unseen. */
const BLIND_BRAKING_SHARE: f32 = 0.67;

/** What a place with this note is trusted with. */
export function gripAt(tyres: Readonly<Tyres>, note: i32, fullGrip: f32): f32 {
  return lesser(fullGrip, gripShareOf(note) * tyres.grip);
}

export function steadySpeed(tyres: Readonly<Tyres>, grip: f32, curvature: f32, twist: f32): f32 {
  const swing: f32 = (tyres.yawLeverMm * twist) / innerLoad(tyres, ENTRY_CORNERING_SHARE * grip);
  const gripped = safeSqrt(grip / safeSqrt(curvature * curvature + swing * swing + 1e-12));
  return lesser(gripped, mostRadPerSecond() / (abs(curvature) + 1e-6));
}

/**
 * Sets the speed at knots `from` to `to`: the most that the bends allow, and from which the mouse can still brake
 * for all that follows. Speeding up needs no plan; the tracker takes what is spare.
 */
export function limitSpeeds(
  tyres: Readonly<Tyres>,
  spot: Spot,
  from: i32,
  to: i32,
  fullGrip: f32,
  topMmPerSecond: f32,
): void {
  const used = lesser(1, ((hasGyro() ? MOST_BRAKING_SHARE : BLIND_BRAKING_SHARE) * tyres.grip) / fullGrip);
  setSpeed(path.lastKnot, 0);
  for (let knot = to; knot >= from; knot--) {
    const onward = speedAt(knot + 1);
    locate(spot, knot, 0.5);
    const grip = gripAt(tyres, floorAt(spot.x, spot.y), fullGrip);
    const twist = spot.twist;
    const brakingMm: f32 = used * spot.mmPerKnot;
    let squared: f32 = onward * onward;
    for (let pass = 0; pass < 3; pass++) {
      squared = 0.5 * (squared + onward * onward + brakingMm * spareAt(tyres, spot, squared, grip, -1));
    }
    const braking = safeSqrt(onward * onward + 2 * brakingMm * spareAt(tyres, spot, squared, grip, -1));
    locate(spot, knot - 1, 0.5);
    const meanTwist: f32 = 0.5 * (abs(twist) + abs(spot.twist));
    locate(spot, knot, 0);
    setSpeed(knot, lesser(lesser(braking, topMmPerSecond), steadySpeed(tyres, grip, spot.curvature, meanTwist)));
  }
}

/** Lowers the speeds to those that the tracker will reach from rest at `from`. They serve to time a line, not to drive it. */
export function limitSpeedingUp(tyres: Readonly<Tyres>, spot: Spot, from: i32, grip: f32, topMmPerSecond: f32): void {
  let speed: f32 = 0;
  for (let knot = from; knot < path.lastKnot; knot++) {
    speed = lesser(speed, speedAt(knot));
    setSpeed(knot, speed);
    locate(spot, knot, 0.5);
    const squared: f32 = speed * speed;
    const spare = spareAt(tyres, spot, squared, grip, 1);
    speed = safeSqrt(squared + 2 * spot.mmPerKnot * lesser(spare, (topMmPerSecond - speed) / robot.driveLagSeconds));
  }
}
