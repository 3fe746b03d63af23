// How far the tyres slip in one tick, for each unit of the filter's `SlipRad` and `Creep`, and whether one is sliding.
import { MotorState, State } from "../../../robot/generated/indices";
import { forward, turning, turnRadPerSecond } from "../drive/motors";
import { innerLoad, lossOf } from "../drive/tyres";
import { greater, lesser, limit } from "../math";
import { feelsSkids, gripMmPerSecond2, robot, yawLeverMm } from "../settings";
import { state, stateCount } from "./kalman";

const SMOOTHING_SECONDS: f32 = 0.012;
const FADING_SECONDS: f32 = 0.3;
/** In cells a second. Backlash and ripple make the wheels and the gyro disagree by about half of this. */
const SURE_SLIDE: f32 = 0.5;
/** A step in the floor makes a tyre slide for less time than this. */
const STEP_SECONDS: f32 = 0.05;
const EXPECTED_LOAD: f32 = 0.9;
const GRIP_LEARNING_PER_SECOND: f32 = 0.4;
const MOST_GRIP_LOST: f32 = 0.3;
const TIPPING_LEARNING_PER_SECOND: f32 = 2;
const TRACK_LEARNING_PER_RAD: f32 = 0.3;

@unmanaged
export class Slip {
  asideMm!: f32;
  /** What each wheel's travel must be corrected by. */
  leftMm!: f32;
  rightMm!: f32;
  /** The share of its grip that the harder-worked tyre uses. */
  load!: f32;
}

/** The sideways acceleration. */
export let cornering: f32 = 0;
/** From 0 to 1: how sure it is that one tyre is sliding. Only a gyro can tell. */
export let sliding: f32 = 0;
/** How far it has slid lately. */
export let slidMm: f32 = 0;
let slideMmPerSecond: f32 = 0;
let slidingSeconds: f32 = 0;

export function findSlip(slip: Slip, dt: f32): void {
  const grip = gripMmPerSecond2();
  // The tyres pull sideways only once the body has swung past the way that it is going.
  const lagSeconds: f32 = (state[State.SlipRad] * abs(forward.speed)) / grip;
  cornering += (dt / (lagSeconds + dt)) * (forward.speed * turnRadPerSecond() - cornering);
  const push = limit(forward.acceleration, grip);
  const swing: f32 = (turning.acceleration * yawLeverMm()) / (0.5 * robot.trackMm);
  const perGrip: f32 = 1 / (grip - lesser(lossOf(push) * abs(push), 0.5 * grip));
  const leftLoad = cornering > 0 ? innerLoad(cornering) : 2 - innerLoad(cornering);
  const aside: f32 = cornering * perGrip;
  const left: f32 = ((push - swing) * perGrip) / leftLoad;
  const right: f32 = ((push + swing) * perGrip) / (2 - leftLoad);
  const rolledMm: f32 = abs(forward.speed) * dt;
  slip.asideMm = -rolledMm * aside;
  slip.leftMm = -rolledMm * left;
  slip.rightMm = -rolledMm * right;
  slip.load = lesser(1, sqrt<f32>(aside * aside + greater(left * left, right * right)));
}

/** A slide that the model had no reason for: in a bend the floor has less grip, and otherwise the robot tips more. */
function learnFromSlide(slip: Slip, dt: f32): void {
  slidingSeconds = sliding > 0.5 ? slidingSeconds + dt : 0;
  const grip = stateCount + MotorState.Grip;
  const tipping = stateCount + MotorState.Tipping;
  // A mouse that judges each cell by its skids must not blame the whole floor too.
  if (feelsSkids() || slidingSeconds < STEP_SECONDS || slip.load > EXPECTED_LOAD * (1 + state[grip])) return;
  if (abs(slip.asideMm) > greater(abs(slip.leftMm), abs(slip.rightMm))) {
    state[grip] = greater(-MOST_GRIP_LOST, state[grip] - GRIP_LEARNING_PER_SECOND * dt);
  } else state[tipping] = lesser(1, state[tipping] + TIPPING_LEARNING_PER_SECOND * dt);
}

/** Compares the right wheel's lead over the left with the gyro's turn. Returns what the mean travel is out by. */
export function findSlide(slip: Slip, leadMm: f32, turnedRad: f32, dt: f32): f32 {
  const track = stateCount + MotorState.Track;
  const slideMm: f32 = leadMm - turnedRad * robot.trackMm * (1 + state[track]);
  slideMmPerSecond += (slideMm - slideMmPerSecond * dt) / (SMOOTHING_SECONDS + dt);
  sliding = greater(0, lesser(1, (2 * abs(slideMmPerSecond)) / (SURE_SLIDE * robot.cellMm) - 1));
  if (slip.load < 0.5)
    state[track] += (TRACK_LEARNING_PER_RAD * limit(turnRadPerSecond(), 1) * slideMm) / robot.trackMm;
  slidMm += ((slidingSeconds > STEP_SECONDS ? abs(slideMmPerSecond) : 0) - slidMm / FADING_SECONDS) * dt;
  learnFromSlide(slip, dt);
  // The harder-worked tyre is the one that has let go.
  return (abs(slip.rightMm) > abs(slip.leftMm) ? 0.5 : -0.5) * sliding * slideMm;
}
