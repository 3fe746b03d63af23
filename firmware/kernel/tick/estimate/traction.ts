// How far the tyres slip in one tick, for each unit of the filter's `SlipRad` and `Creep`, and whether one is sliding.
import { MotorState, State } from "../../../../robot/generated/indices";
import { greater, lesser, limit } from "../../model/math";
import { feelsSkids, robot } from "../../model/settings";
import { describeTyres, innerLoad, Tyres } from "../../model/tyres";
import { Estimate } from "../../state";
import { driveErrors, state } from "./kalman";

const SMOOTHING_SECONDS: f32 = 0.012;
/** In cells a second. Backlash and ripple make the wheels and the gyro disagree by about half of this. */
const SURE_SLIDE: f32 = 0.5;
/** A step in the floor makes a tyre slide for less time than this. */
const STEP_SECONDS: f32 = 0.05;
const EXPECTED_LOAD: f32 = 0.9;
const GRIP_LEARNING_PER_SECOND: f32 = 0.4;
const MOST_GRIP_LOST: f32 = 0.3;
const TIPPING_LEARNING_PER_SECOND: f32 = 2;
const TRACK_LEARNING_PER_RAD: f32 = 0.3;
/** The track is learned only from tyres that use less than this share of their grip. */
const ROLLING_LOAD: f32 = 0.5;
/** Of the grip. */
const TELLING_LOAD: f32 = 0.1;

@unmanaged
export class Slip {
  asideMm!: f32;
  /** What each wheel's travel must be corrected by. */
  leftMm!: f32;
  rightMm!: f32;
  /** The share of its grip that the harder-worked tyre uses. */
  load!: f32;
}

let slidingSeconds: f32 = 0;

/** Fills `tyres` from the settings and what has been learned, for this much downforce. */
export function estimateTyres(tyres: Tyres, downforceG: f32): void {
  describeTyres(tyres, downforceG, driveErrors()[MotorState.Grip], driveErrors()[MotorState.Tipping]);
  tyres.slipRad = state[State.SlipRad];
}

export function findSlip(estimate: Own<Estimate>, slip: Slip, dt: f32): void {
  const tyres = estimate.tyres;
  const grip = tyres.grip;
  const speed = estimate.forward.speed;
  // The tyres pull sideways only once the body has swung past the way that it is going.
  const lagSeconds: f32 = (tyres.slipRad * abs(speed)) / grip;
  const cornering: f32 =
    estimate.cornering + (dt / (lagSeconds + dt)) * (speed * estimate.turnRadPerSecond - estimate.cornering);
  const push = limit(estimate.forward.acceleration, grip);
  const swing: f32 = (estimate.turning.acceleration * tyres.yawLeverMm) / (0.5 * robot.trackMm);
  const perGrip: f32 = 1 / (grip - lesser((push > 0 ? tyres.aheadLoss : tyres.brakingLoss) * abs(push), 0.5 * grip));
  const inner = innerLoad(tyres, cornering);
  const leftLoad = cornering > 0 ? inner : 2 - inner;
  const aside: f32 = cornering * perGrip;
  const left: f32 = ((push - swing) * perGrip) / leftLoad;
  const right: f32 = ((push + swing) * perGrip) / (2 - leftLoad);
  const rolledMm: f32 = abs(speed) * dt;
  estimate.cornering = cornering;
  slip.asideMm = -rolledMm * aside;
  slip.leftMm = -rolledMm * left;
  slip.rightMm = -rolledMm * right;
  slip.load = lesser(1, sqrt<f32>(aside * aside + greater(left * left, right * right)));
}

/** A slide that the model had no reason for: in a bend the floor has less grip, and otherwise the robot tips more. */
function learnFromSlide(slip: Slip, dt: f32): void {
  const errors = driveErrors();
  if (slidingSeconds < STEP_SECONDS || slip.load > EXPECTED_LOAD * (1 + errors[MotorState.Grip])) return;
  if (abs(slip.asideMm) > greater(abs(slip.leftMm), abs(slip.rightMm))) {
    errors[MotorState.Grip] = greater(-MOST_GRIP_LOST, errors[MotorState.Grip] - GRIP_LEARNING_PER_SECOND * dt);
  } else errors[MotorState.Tipping] = lesser(1, errors[MotorState.Tipping] + TIPPING_LEARNING_PER_SECOND * dt);
}

/** Compares the right wheel's lead over the left with the gyro's turn. Returns what the mean travel is out by. */
export function findSlide(estimate: Own<Estimate>, slip: Slip, leadMm: f32, turnedRad: f32, dt: f32): f32 {
  const errors = driveErrors();
  const slideMm: f32 = leadMm - turnedRad * robot.trackMm * (1 + errors[MotorState.Track]);
  estimate.slideMmPerSecond += (slideMm - estimate.slideMmPerSecond * dt) / (SMOOTHING_SECONDS + dt);
  const slideMmPerSecond = estimate.slideMmPerSecond;
  // Each count of a coarse encoder would pass for a slide.
  const beyondCount: f32 = abs(slideMmPerSecond) - robot.mmPerCount / SMOOTHING_SECONDS;
  const sliding = greater(0, lesser(1, (2 * beyondCount) / (SURE_SLIDE * robot.cellMm) - 1));
  if (slip.load < ROLLING_LOAD) {
    errors[MotorState.Track] +=
      (TRACK_LEARNING_PER_RAD * limit(estimate.turnRadPerSecond, 1) * slideMm) / robot.trackMm;
  }
  estimate.sliding = sliding;
  slidingSeconds = sliding > 0.5 ? slidingSeconds + dt : 0;
  // An accelerometer tells where it skids, so the whole floor need not be blamed.
  if (!feelsSkids()) learnFromSlide(slip, dt);
  // In a spin, both tyres have let go.
  if (abs(estimate.forward.speed) < abs(estimate.turning.speed)) return 0;
  // A wheel that has let go runs on the way that it is pushed, and takes the mean with it. Until then, it is the harder-worked.
  const load = estimate.forward.load;
  const isRight =
    abs(load) > TELLING_LOAD * estimate.tyres.grip ? load * slideMmPerSecond > 0 : abs(slip.rightMm) > abs(slip.leftMm);
  return (isRight ? 0.5 : -0.5) * sliding * slideMm;
}
