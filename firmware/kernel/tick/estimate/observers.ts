// An observer on each axis finds its speed, and the load that the motor model does not explain. A load that lasts
// teaches the model each motor's gain and each axis's lag.
import { MotorState, State } from "../../../../robot/generated/indices";
import { greater, limit } from "../../model/math";
import { G, robot } from "../../model/settings";
import { Axis, Command, Estimate, Readings } from "../../state";
import { driveErrors, state } from "./kalman";
import { Step } from "./odometry";

const GAIN_LEARNING_PER_SECOND: f32 = 2;
const LAG_LEARNING_PER_SECOND: f32 = 1;
/** Learning starts this many times as fast, and slows over so long a drive. */
const EAGERNESS: f32 = 8;
const EAGER_SECONDS: f32 = 2;
const MOST_ERROR: f32 = 0.45;
/** A load of more than this share is a push from outside, which must not be learned away. */
const MOST_LEARNED_SHARE: f32 = 0.08;
/** Little is learned below this acceleration, as a share of the grip, or below this speed. */
const SMALL_GRIP_SHARE: f32 = 0.2;
const SMALL_MM_PER_SECOND: f32 = 500;
/** Tyres that push with less than this share of their grip cannot be spinning. */
const STRAINING_SHARE: f32 = 0.8;

const BODY_SMOOTHING_SECONDS: f32 = 0.015;
const BIAS_SECONDS: f32 = 0.1;
const MOST_BIAS_STEP_G: f32 = 0.1;
const MOST_LOAD_GRIPS: f32 = 3;
/** In a faster turn, an accelerometer that is a little off the axle feels the turn itself. */
const CALM_RAD_PER_SECOND: f32 = 6;

let eagerness: f32 = 0;
let feltBias: f32 = 0;

/** The motors may be far from their settings. */
export function doubtMotors(): void {
  eagerness = EAGERNESS;
}

export function showMotors(estimate: Own<Estimate>): void {
  const errors = driveErrors();
  // A tyre that pushes runs faster than the floor, which costs its motor volts, as a longer lag would.
  const creepSeconds: f32 =
    (state[State.Creep] * abs(estimate.forward.speed)) / (robot.aheadGripShare * estimate.tyres.grip);
  (estimate.forward as Axis).lagSeconds = robot.driveLagSeconds * (1 + errors[MotorState.DriveLag]) + creepSeconds;
  (estimate.turning as Axis).lagSeconds = robot.turnLagSeconds * (1 + errors[MotorState.TurnLag]);
  estimate.leftMmPerVoltSecond = robot.mmPerVoltSecond * (1 + errors[MotorState.Gain]);
  estimate.rightMmPerVoltSecond = robot.mmPerVoltSecond * (1 + errors[MotorState.Gain + 1]);
  const gainError: f32 = 0.5 * (errors[MotorState.Gain] + errors[MotorState.Gain + 1]);
  estimate.motorsAreFarOff = greater(abs(gainError), abs(errors[MotorState.TurnLag])) > 0.95 * MOST_ERROR;
}

/** Moves one of the model's errors towards explaining a load of `share` of what the model expected. */
function learn(index: i32, share: f32, amount: f32): void {
  const errors = driveErrors();
  errors[index] = limit(errors[index] + amount * limit(share, MOST_LEARNED_SHARE), MOST_ERROR);
}

/** A load that opposes every push means that the axis is heavier than its lag says. */
function learnLag(index: i32, axis: Readonly<Axis>, grip: f32, seconds: f32): void {
  const small: f32 = SMALL_GRIP_SHARE * grip;
  const share: f32 = (-axis.load * axis.acceleration) / (axis.acceleration * axis.acceleration + small * small);
  learn(index, share, LAG_LEARNING_PER_SECOND * seconds);
}

/** From the last tick's command, and the loads that it was given against. */
export function learnMotors(command: Command, estimate: Estimate, dt: f32): void {
  const forward = estimate.forward;
  const turning = estimate.turning;
  const grip = estimate.tyres.grip;
  // Spinning tyres would teach it that the motors are weak.
  const straining = abs(forward.push) + abs(turning.push) > STRAINING_SHARE * robot.aheadGripShare * grip;
  const seconds: f32 = straining ? 0 : (1 + eagerness) * dt;
  eagerness -= (eagerness * dt) / EAGER_SECONDS;
  learnLag(MotorState.DriveLag, forward, grip, seconds);
  learnLag(MotorState.TurnLag, turning, grip, seconds);
  for (let side = 0; side < 2; side++) {
    const sign: f32 = side ? 1 : -1;
    const drive: f32 = command.forwardDrive + sign * command.turningDrive;
    const missing: f32 = forward.load * forward.lagSeconds + sign * turning.load * turning.lagSeconds;
    const share: f32 = (missing * drive) / (drive * drive + SMALL_MM_PER_SECOND * SMALL_MM_PER_SECOND);
    learn(MotorState.Gain + side, share, GAIN_LEARNING_PER_SECOND * seconds);
  }
}

function observe(axis: Axis, drive: f32, stepMm: f32, dt: f32): void {
  const rate = robot.observerGain;
  axis.acceleration = (drive - axis.speed) / axis.lagSeconds + axis.load;
  axis.lagMm += stepMm - (axis.speed + 0.5 * axis.acceleration * dt) * dt;
  const pull: f32 = rate * dt * axis.lagMm;
  axis.speed += axis.acceleration * dt + 3 * rate * pull;
  axis.load += rate * rate * pull;
  axis.lagMm -= 3 * pull;
}

export function observeAxes(command: Command, step: Step, estimate: Own<Estimate>, dt: f32): void {
  observe(estimate.forward, command.forwardDrive, step.rolledMm, dt);
  observe(estimate.turning, command.turningDrive, 0.5 * step.turnedRad * robot.trackMm, dt);
  estimate.turnRadPerSecond = (2 * estimate.turning.speed) / robot.trackMm;
}

/** What holds the body back. The wheels cannot tell that from their own spinning, but an accelerometer can. */
export function observeBody(readings: Readings, stands: bool, estimate: Own<Estimate>): void {
  let load = estimate.forward.load;
  if (robot.accelCountsPerG > 0) {
    const felt: f32 = readings.feltAhead - feltBias;
    if (stands) feltBias += (limit(felt, MOST_BIAS_STEP_G * G) * readings.dt) / BIAS_SECONDS;
    if (abs(estimate.turnRadPerSecond) < CALM_RAD_PER_SECOND) load = felt - estimate.forward.push;
    const change: f32 = limit(load, MOST_LOAD_GRIPS * estimate.tyres.grip) - estimate.bodyLoad;
    load = estimate.bodyLoad + (change * readings.dt) / BODY_SMOOTHING_SECONDS;
  }
  estimate.bodyLoad = load;
}
