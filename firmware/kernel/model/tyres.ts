// Each tyre has one friction circle for cornering, for changing speed and for swinging the body round. Changing speed
// also tips weight onto a skid, which shrinks both circles, and cornering takes weight off the inner tyre.
// Forces are written as accelerations, in mm/s².
import { greater, lesser, safeSqrt } from "./math";
import { Spot } from "./path";
import { G, hasGyro, robot } from "./settings";

/** Without a gyro, a spinning tyre turns the robot unseen, so the tyres get less of the circle along their way. */
const BLIND_SHARE: f32 = 0.9;
const LEAST_INNER_LOAD: f32 = 0.3;
/** In a bend so tight that the inner tyre hardly has to push. */
const LEAST_INNER_SHARE: f32 = 0.1;

/** The tick has one of these for the downforce that there is, and planning one for the downforce that there will be. */
@unmanaged
export class Tyres {
  grip!: f32;
  /** The same, less what sliding has shown this floor to lack. */
  trustedGrip!: f32;
  /** The grip that is lost for each unit of speeding up, and of braking. */
  aheadLoss!: f32;
  brakingLoss!: f32;
  /** The share of the inner tyre's load that cornering with all the grip takes off it. */
  tipping!: f32;
  /** Turns an angular acceleration into the straight-line one that would load a tyre as much. */
  yawLeverMm!: f32;
  /** The slip angle at full grip. */
  slipRad!: f32;
}

/** The errors are 0 for a robot and a floor that match the settings. */
export function describeTyres(tyres: Tyres, downforceG: f32, gripError: f32, tippingError: f32): void {
  tyres.grip = robot.gripG * (G * (1 + downforceG));
  tyres.trustedGrip = tyres.grip * (1 + gripError);
  tyres.aheadLoss = (1 / robot.aheadGripShare - 1) * (1 + tippingError);
  tyres.brakingLoss = (1 / robot.brakingGripShare - 1) * (1 + tippingError);
  // The rear skid's lever says how high the weight is.
  tyres.tipping = (tyres.aheadLoss * robot.tailMm) / (0.5 * robot.trackMm);
  tyres.yawLeverMm = (0.5 * robot.trackMm * robot.turnLagSeconds) / robot.driveLagSeconds;
}

/** The inner tyre's share of its load. */
export function innerLoad(tyres: Readonly<Tyres>, cornering: f32): f32 {
  return greater(LEAST_INNER_LOAD, 1 - (tyres.tipping * abs(cornering)) / tyres.grip);
}

/** The largest `a` for which  (slope a + swing)^2 + cornering^2 <= (grip - loss a)^2. */
function tyreLimit(slope: f32, swing: f32, cornering: f32, grip: f32, loss: f32): f32 {
  const room: f32 = grip * grip - cornering * cornering - swing * swing;
  const half: f32 = slope * swing + grip * loss;
  return room / greater(half + safeSqrt(half * half + (slope * slope - loss * loss) * room), 1);
}

/**
 * What `grip` leaves for speeding up (`sign` 1) or braking (-1). `swing` is the right tyre's push to turn the body at a
 * steady speed, and `lead` what each unit of acceleration adds to that in a bend.
 */
export function spareAcceleration(
  tyres: Readonly<Tyres>,
  cornering: f32,
  swing: f32,
  lead: f32,
  grip: f32,
  sign: f32,
): f32 {
  const loss: f32 = ((sign > 0 ? tyres.aheadLoss : tyres.brakingLoss) * grip) / tyres.grip;
  const share: f32 = hasGyro() ? 1 : BLIND_SHARE;
  const outerSwing: f32 = (cornering < 0 ? -sign : sign) * swing;
  const load = innerLoad(tyres, cornering);
  const inner: f32 = share * load;
  const outer: f32 = share * (2 - load);
  const ofOuter = tyreLimit((1 + abs(lead)) / outer, outerSwing / outer, cornering, grip, loss);
  const ofInner = tyreLimit(
    greater(1 - abs(lead), LEAST_INNER_SHARE) / inner,
    -outerSwing / inner,
    cornering,
    grip,
    loss,
  );
  return greater(0, lesser(ofOuter, ofInner));
}

/** The same, at a spot of a path. */
export function spareAt(tyres: Readonly<Tyres>, spot: Readonly<Spot>, speedSquared: f32, grip: f32, sign: f32): f32 {
  const lever = tyres.yawLeverMm;
  const swing: f32 = lever * speedSquared * spot.twist;
  return spareAcceleration(tyres, speedSquared * spot.curvature, swing, lever * spot.curvature, grip, sign);
}
