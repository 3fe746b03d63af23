// The speeds that a path allows.
import { floorAt, gripShareOf } from "../model/floor";
import { lesser, safeSqrt } from "../model/math";
import { locate, path, setSpeed, speedAt, Spot } from "../model/path";
import { mostRadPerSecond } from "../model/settings";
import { innerLoad, spareBraking, Tyres, ventureShare } from "../model/tyres";

/** Of the grip: about how hard the mouse corners while its curvature changes. */
const ENTRY_CORNERING_SHARE: f32 = 0.6;
/** Of the grip. The rest is in hand for a bend that turns out to be nearer than the pose said. */
const MOST_BRAKING_SHARE: f32 = 0.8;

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
  const used = lesser(1, (MOST_BRAKING_SHARE * ventureShare() * tyres.grip) / fullGrip);
  setSpeed(path.lastKnot, 0);
  for (let knot = to; knot >= from; knot--) {
    const onward = speedAt(knot + 1);
    locate(spot, knot, 0.5);
    const grip = lesser(fullGrip, gripShareOf(floorAt(spot.x, spot.y)) * tyres.grip);
    const twist = spot.twist;
    const brakingMm: f32 = used * spot.mmPerKnot;
    let squared: f32 = onward * onward;
    for (let pass = 0; pass < 3; pass++) {
      squared = 0.5 * (squared + onward * onward + brakingMm * spareBraking(tyres, spot, squared, grip));
    }
    const braking = safeSqrt(onward * onward + 2 * brakingMm * spareBraking(tyres, spot, squared, grip));
    locate(spot, knot - 1, 0.5);
    const meanTwist: f32 = 0.5 * (abs(twist) + abs(spot.twist));
    locate(spot, knot, 0);
    setSpeed(knot, lesser(lesser(braking, topMmPerSecond), steadySpeed(tyres, grip, spot.curvature, meanTwist)));
  }
}
