// Carries the pose forward from the encoders and the gyro, allowing for what the filter has learned of the tyres.
import { readEncoder, readGyro } from "../../../hal/drivers";
import { SensorState, State, Status } from "../../../robot/generated/indices";
import { driveLagSeconds, forward, turning, turnLagSeconds } from "../drive/motors";
import { cosine, greater, lesser, PI, RAD_PER_DEG, sine, wrapRad } from "../math";
import { firstStateOf, rangeSensors, sensorCount } from "../sense/sensors";
import { feelsSkids, hasGyro, robot } from "../settings";
import { status } from "../status";
import { readAxes } from "./accelerometer";
import { noteStep } from "./history";
import { addProcessNoise, propagate, resetVariance, state } from "./kalman";
import { ahead, aside, feelSkid } from "./skid";
import { findSlide, findSlip, sliding, Slip } from "./traction";

const MOST_CREEP: f32 = 0.15;
const MOST_SLIP_RAD: f32 = 0.3;
/** The estimate of a skid fades while the skid goes on, so it reads low. */
const SKID_WEIGHT: f32 = 1.5;
const LOOSENING_CELLS: f32 = 0.012;

export let headingCos: f32 = 0;
export let headingSin: f32 = 1;
/** Distance driven, either way, since the robot was put down. */
export let odometerMm: f32 = 0;
/** The same, with turning counted as the travel of a sensor's spot. */
export let sweptMm: f32 = 0;
/** The newest reading, as it came. */
export let gyroCounts: f32 = 0;

const lastCounts = changetype<StaticArray<i32>>(memory.data(8, 4));
let lastGyroRate: f32 = 0;
const slip = changetype<Slip>(memory.data(offsetof<Slip>(), 4));

/** Sums since the covariance last caught up: it costs too much to carry forward on every tick. */
@unmanaged
class Pending {
  mm!: f32;
  slipMm!: f32;
  creepMm!: f32;
  rad!: f32;
  creepRad!: f32;
  seconds!: f32;
  /** Travel, weighed by how near the tyres were to sliding. */
  loadedMm!: f32;
}
const pending = changetype<Pending>(memory.data(offsetof<Pending>(), 4));

export function refreshHeading(): void {
  headingCos = cosine(state[State.Heading]);
  headingSin = sine(state[State.Heading]);
}

/** The robot has been put in the start cell, facing north: near the middle, or back against the wall. */
export function placeAtStart(): void {
  state[State.X] = 0.5 * robot.cellMm;
  state[State.Y] = 0.47 * robot.cellMm;
  state[State.Heading] = PI / 2;
  resetVariance(State.X, 0.03 * robot.cellMm);
  resetVariance(State.Y, 0.12 * robot.cellMm);
  resetVariance(State.Heading, 3 * RAD_PER_DEG);
  odometerMm = sweptMm = 0;
  refreshHeading();
}

/** The wall is there, but not where the filter is sure of. Left as it is, it would refuse every reading that followed. */
export function loosenPose(dx: f32, dy: f32): void {
  const mm: f32 = LOOSENING_CELLS * robot.cellMm;
  addProcessNoise(State.X, mm * mm * abs(dx));
  addProcessNoise(State.Y, mm * mm * abs(dy));
  if (!hasGyro()) addProcessNoise(State.Heading, LOOSENING_CELLS * LOOSENING_CELLS);
}

/** While standing, whatever the gyro reads is bias. `weight` is this reading's share of the mean. */
export function learnGyroBias(weight: f32): void {
  if (hasGyro()) state[State.Drift] += weight * (-lastGyroRate - state[State.Drift]);
}

function wheelStepMm(side: i32): f32 {
  const count = readEncoder(side);
  const stepMm: f32 = f32(i16(count - lastCounts[side])) * robot.mmPerCount;
  lastCounts[side] = count;
  status[Status.LeftMm + side] += stepMm;
  return stepMm;
}

export function startOdometry(): void {
  for (let side = 0; side < 2; side++) lastCounts[side] = readEncoder(side);
}

/** Returns whether it took the time to carry the covariance forward too. */
export function advancePose(dt: f32): bool {
  const leftMm = wheelStepMm(0);
  const rightMm = wheelStepMm(1);
  const mm: f32 = 0.5 * (leftMm + rightMm);
  findSlip(slip, dt);
  const creepMm: f32 = 0.5 * (slip.leftMm + slip.rightMm);
  let rad: f32 = (rightMm - leftMm) / robot.trackMm;
  let creepRad: f32 = (slip.rightMm - slip.leftMm) / robot.trackMm;
  const leadMm: f32 = (rad + creepRad * state[State.Creep]) * robot.trackMm;
  if (hasGyro()) {
    gyroCounts = f32(readGyro());
    const rate: f32 = (gyroCounts * RAD_PER_DEG) / robot.gyroCountsPerDps;
    rad = (0.5 * (rate + lastGyroRate) + state[State.Drift]) * dt + 0.001 * robot.gyroDelayMs * (rate - lastGyroRate);
    creepRad = 0;
    lastGyroRate = rate;
  } else rad += state[State.Drift] * mm;
  const turnedRad: f32 = rad * (1 + state[State.TurnScale]) + creepRad * state[State.Creep];
  const rolledMm: f32 = mm * (1 + state[State.TravelScale]) + creepMm * state[State.Creep];
  let aheadMm: f32 = hasGyro() ? rolledMm - findSlide(slip, leadMm, turnedRad, dt) : rolledMm;
  let asideMm: f32 = slip.asideMm * state[State.SlipRad];
  if (robot.accelCountsPerG > 0) readAxes();
  if (feelsSkids()) {
    feelSkid(slip, turnedRad, dt);
    aheadMm = rolledMm + SKID_WEIGHT * ahead.skid * dt;
    asideMm += SKID_WEIGHT * aside.skid * dt;
  }
  // Half of the turn comes before the step.
  asideMm += 0.5 * turnedRad * aheadMm;
  state[State.X] += aheadMm * headingCos - asideMm * headingSin;
  state[State.Y] += aheadMm * headingSin + asideMm * headingCos;
  state[State.Heading] = wrapRad(state[State.Heading] + turnedRad);
  refreshHeading();
  if (rangeSensors) noteStep(aheadMm, turnedRad);

  forward.observe(rolledMm, driveLagSeconds(), dt);
  turning.observe(0.5 * turnedRad * robot.trackMm, turnLagSeconds(), dt);
  odometerMm += abs(mm);
  sweptMm += abs(mm) + 0.6 * robot.cellMm * abs(turning.speed / robot.trackMm) * 2 * dt;
  pending.mm += mm;
  pending.slipMm += slip.asideMm;
  const load: f32 = slip.load * slip.load;
  pending.loadedMm += abs(mm) * (load * load * load + sliding);
  pending.creepMm += creepMm;
  pending.rad += rad;
  pending.creepRad += creepRad;
  pending.seconds += dt;
  const due = abs(pending.mm) + 0.5 * robot.cellMm * abs(pending.rad) > 0.06 * robot.cellMm;
  if (due) propagateCovariance();
  return due;
}

function propagatePosition(source: i32, aheadMm: f32, asideMm: f32): void {
  propagate(State.X, source, aheadMm * headingCos - asideMm * headingSin);
  propagate(State.Y, source, aheadMm * headingSin + asideMm * headingCos);
}

function propagateCovariance(): void {
  const gyro = hasGyro();
  // Each slope is what the sums above were multiplied by in `advancePose`. An error of heading moves the robot sideways
  // by the distance driven.
  propagate(State.Heading, State.Drift, gyro ? pending.seconds : pending.mm);
  propagate(State.Heading, State.TurnScale, pending.rad);
  if (!gyro) propagate(State.Heading, State.Creep, pending.creepRad);
  propagatePosition(State.Heading, 0, pending.mm);
  propagatePosition(State.TravelScale, pending.mm, 0);
  propagatePosition(State.SlipRad, 0, pending.slipMm);
  propagatePosition(State.Creep, pending.creepMm, 0);

  // Whatever the model leaves out ends up in these two, so they are held to what tyres can do.
  state[State.Creep] = greater(0, lesser(state[State.Creep], MOST_CREEP));
  state[State.SlipRad] = greater(0, lesser(state[State.SlipRad], MOST_SLIP_RAD));

  // The process noise. Over one cell it is about 0.4 mm, and 0.13° with a gyro or 0.3° without. With the tyres at their
  // limit it is 3.6 mm, and without a gyro 1.7°.
  const cells: f32 = abs(pending.mm) / robot.cellMm;
  const loadedCells: f32 = pending.loadedMm / robot.cellMm;
  const wander: f32 = robot.cellMm * robot.cellMm * (6e-6 * cells + 4e-4 * loadedCells + 2e-6 * abs(pending.rad));
  addProcessNoise(State.X, wander);
  addProcessNoise(State.Y, wander);
  addProcessNoise(State.Heading, (gyro ? 5e-6 : 3e-5) * (cells + abs(pending.rad) + (gyro ? 0 : 30 * loadedCells)));
  addProcessNoise(State.TravelScale, 2e-7 * cells);
  // The curve is never quite the sensor's, so the filter must not grow too sure of it.
  for (let index = 0; index < sensorCount; index++) {
    addProcessNoise(firstStateOf(index) + SensorState.Gain, 2e-6 * cells);
    addProcessNoise(firstStateOf(index) + SensorState.FarCounts, 0.05 * cells);
  }
  pending.mm =
    pending.slipMm =
    pending.creepMm =
    pending.rad =
    pending.creepRad =
    pending.seconds =
    pending.loadedMm =
      0;
}
