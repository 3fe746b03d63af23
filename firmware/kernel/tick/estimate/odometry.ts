// The filter's prediction: carries the pose forward from the encoders and the gyro, allowing for the tyres' slip.
import { SensorState, State } from "../../../../robot/generated/indices";
import { cosine, greater, lesser, limit, PI, RAD_PER_DEG, safeSqrt, sine, squared, wrapRad } from "../../model/math";
import { sensors } from "../../model/sensors";
import { feelsSkids, hasGyro, robot } from "../../model/settings";
import { Tyres } from "../../model/tyres";
import { Estimate, Readings } from "../../state";
import { noteStep } from "./history";
import { addProcessNoise, firstStateOf, propagate, resetVariance, state, variance } from "./kalman";
import { feelSkid } from "./skid";
import { findSlide, findSlip, Slip } from "./traction";

const MOST_CREEP: f32 = 0.15;
const MOST_SLIP_RAD: f32 = 0.3;
/** The estimate of a skid fades while the skid goes on, so it reads low. */
const SKID_WEIGHT: f32 = 1.5;
// With no accelerometer to say so, a jolt is taken for the wheels running on the way that they are pushed, in full
// from this share of the grip; and a tyre that slides in a bend, to have let go of it for this long.
const SPINNING_SHARE: f32 = 0.35;
const SLIDING_DRIFT_SECONDS: f32 = 0.016;
const LOOSENING_CELLS: f32 = 0.012;
/** The covariance catches up after this much travel, with a turn counted at this lever. */
const STRIDE_CELLS: f32 = 0.06;
const STRIDE_LEVER_CELLS: f32 = 0.5;

// Where a hand leaves the robot: near the middle, or back against the wall.
const PLACED_Y_CELLS: f32 = 0.47;
const PLACED_X_DEVIATION_CELLS: f32 = 0.03;
const PLACED_Y_DEVIATION_CELLS: f32 = 0.12;
const PLACED_DEVIATION_DEG: f32 = 3;

// The process noise, as variances. Over one cell it is about 0.4 mm, and 0.13° with a gyro or 0.3° without. With the
// tyres at their limit it is 3.6 mm, and without a gyro 1.7°.
const CELLS2_PER_CELL: f32 = 6e-6;
const CELLS2_PER_LOADED_CELL: f32 = 4e-4;
const CELLS2_PER_RAD: f32 = 2e-6;
const GYRO_RAD2_PER_CELL: f32 = 5e-6;
const WHEELS_RAD2_PER_CELL: f32 = 3e-5;
const WHEELS_LOADED_FACTOR: f32 = 30;
/** A wheel that runs on in the air turns the wheels' heading, and not the robot's. */
const WHEELS_RAD2_PER_JOLTED_CELL: f32 = 0.2;
/** Which tyre slid is a guess, so each mm of a slide adds this much times itself along the way. */
const SLIDE_DOUBT_CELLS: f32 = 0.06;
const SCALE2_PER_CELL: f32 = 2e-7;
const GAIN2_PER_CELL: f32 = 2e-6;
const FAR_COUNTS2_PER_CELL: f32 = 0.05;

/** One tick's motion. */
@unmanaged
export class Step {
  rolledMm!: f32;
  turnedRad!: f32;
}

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
  slidMm!: f32;
  joltedMm!: f32;
}

const pending = changetype<Pending>(memory.data(offsetof<Pending>(), 4));
const slip = changetype<Slip>(memory.data(offsetof<Slip>(), 4));
let lastGyroRate: f32 = 0;

/** Call after each change to the filter. */
export function showPose(estimate: Own<Estimate>): void {
  estimate.xMm = state[State.X];
  estimate.yMm = state[State.Y];
  estimate.headingRad = state[State.Heading];
  estimate.headingCos = cosine(state[State.Heading]);
  estimate.headingSin = sine(state[State.Heading]);
  showDoubt(estimate);
}

function showDoubt(estimate: Own<Estimate>): void {
  estimate.doubtXMm = safeSqrt(variance(State.X));
  estimate.doubtYMm = safeSqrt(variance(State.Y));
  (estimate.tyres as Tyres).slipRad = state[State.SlipRad];
}

/** The robot has been put in the start cell, facing north. */
export function placeAtStart(estimate: Own<Estimate>): void {
  state[State.X] = 0.5 * robot.cellMm;
  state[State.Y] = PLACED_Y_CELLS * robot.cellMm;
  state[State.Heading] = PI / 2;
  resetVariance(State.X, PLACED_X_DEVIATION_CELLS * robot.cellMm);
  resetVariance(State.Y, PLACED_Y_DEVIATION_CELLS * robot.cellMm);
  resetVariance(State.Heading, PLACED_DEVIATION_DEG * RAD_PER_DEG);
  estimate.odometerMm = estimate.sweptMm = 0;
  showPose(estimate);
}

/** The wall is there, but not where the filter is sure of. Left as it is, it would refuse every reading that followed. */
export function loosenPose(dx: f32, dy: f32): void {
  const mm: f32 = LOOSENING_CELLS * robot.cellMm;
  addProcessNoise(State.X, mm * mm * abs(dx));
  addProcessNoise(State.Y, mm * mm * abs(dy));
  if (!hasGyro()) addProcessNoise(State.Heading, LOOSENING_CELLS * LOOSENING_CELLS);
}

/** While standing, whatever the gyro reads is bias. `weight` is the last reading's share of the mean. */
export function learnGyroBias(weight: f32): void {
  if (hasGyro()) state[State.Drift] += weight * (-lastGyroRate - state[State.Drift]);
}

function gyroTurnRad(readings: Readings): f32 {
  const rate: f32 = (readings.gyroCounts * RAD_PER_DEG) / robot.gyroCountsPerDps;
  const lastRate = lastGyroRate;
  lastGyroRate = rate;
  return (0.5 * (rate + lastRate) + state[State.Drift]) * readings.dt + 0.001 * robot.gyroDelayMs * (rate - lastRate);
}

/** Moves the pose by this tick's readings, and fills `step`. */
export function advancePose(readings: Readings, estimate: Own<Estimate>, step: Step): void {
  const dt = readings.dt;
  const leftMm = readings.wheel(0).stepMm;
  const rightMm = readings.wheel(1).stepMm;
  const mm: f32 = 0.5 * (leftMm + rightMm);
  findSlip(estimate, slip, dt);
  const creepMm: f32 = 0.5 * (slip.leftMm + slip.rightMm);
  let rad: f32 = (rightMm - leftMm) / robot.trackMm;
  let creepRad: f32 = (slip.rightMm - slip.leftMm) / robot.trackMm;
  const leadMm: f32 = (rad + creepRad * state[State.Creep]) * robot.trackMm;
  if (hasGyro()) {
    rad = gyroTurnRad(readings);
    creepRad = 0;
  } else rad += state[State.Drift] * mm;
  const turnedRad: f32 = rad * (1 + state[State.TurnScale]) + creepRad * state[State.Creep];
  const rolledMm: f32 = mm * (1 + state[State.TravelScale]) + creepMm * state[State.Creep];
  const slidMm: f32 = hasGyro() ? findSlide(estimate, slip, leadMm, turnedRad, dt) : 0;
  let aheadMm: f32 = rolledMm - slidMm;
  let asideMm: f32 = slip.asideMm * state[State.SlipRad];
  if (feelsSkids()) {
    feelSkid(readings, estimate, slip, turnedRad);
    aheadMm = rolledMm + SKID_WEIGHT * estimate.skidAhead * dt;
    asideMm += SKID_WEIGHT * estimate.skidAside * dt;
  } else {
    aheadMm -= estimate.joltMmPerSecond * dt * limit(estimate.forward.push / (SPINNING_SHARE * estimate.tyres.grip), 1);
    asideMm -= SLIDING_DRIFT_SECONDS * estimate.sliding * estimate.cornering * dt;
  }
  // Half of the turn comes before the step.
  asideMm += 0.5 * turnedRad * aheadMm;
  state[State.X] += aheadMm * estimate.headingCos - asideMm * estimate.headingSin;
  state[State.Y] += aheadMm * estimate.headingSin + asideMm * estimate.headingCos;
  state[State.Heading] = wrapRad(state[State.Heading] + turnedRad);
  showPose(estimate);
  if (sensors.ranging) noteStep(aheadMm, turnedRad);

  step.rolledMm = rolledMm;
  step.turnedRad = turnedRad;
  const load: f32 = slip.load * slip.load;
  pending.mm += mm;
  pending.slipMm += slip.asideMm;
  pending.loadedMm += abs(mm) * (load * load * load + estimate.sliding);
  pending.slidMm += abs(slidMm);
  pending.joltedMm += estimate.joltMmPerSecond * dt;
  pending.creepMm += creepMm;
  pending.rad += rad;
  pending.creepRad += creepRad;
  pending.seconds += dt;
}

export function isCovarianceDue(): bool {
  return abs(pending.mm) + STRIDE_LEVER_CELLS * robot.cellMm * abs(pending.rad) > STRIDE_CELLS * robot.cellMm;
}

function propagatePosition(estimate: Own<Estimate>, source: i32, aheadMm: f32, asideMm: f32): void {
  propagate(State.X, source, aheadMm * estimate.headingCos - asideMm * estimate.headingSin);
  propagate(State.Y, source, aheadMm * estimate.headingSin + asideMm * estimate.headingCos);
}

function addWander(estimate: Estimate): void {
  const cells: f32 = abs(pending.mm) / robot.cellMm;
  const loadedCells: f32 = pending.loadedMm / robot.cellMm;
  const rad = abs(pending.rad);
  const cells2: f32 = CELLS2_PER_CELL * cells + CELLS2_PER_LOADED_CELL * loadedCells + CELLS2_PER_RAD * rad;
  const aheadMm2: f32 = SLIDE_DOUBT_CELLS * robot.cellMm * pending.slidMm;
  addProcessNoise(State.X, robot.cellMm * robot.cellMm * cells2 + aheadMm2 * squared(estimate.headingCos));
  addProcessNoise(State.Y, robot.cellMm * robot.cellMm * cells2 + aheadMm2 * squared(estimate.headingSin));
  addProcessNoise(
    State.Heading,
    hasGyro()
      ? GYRO_RAD2_PER_CELL * (cells + rad)
      : WHEELS_RAD2_PER_CELL * (cells + rad + WHEELS_LOADED_FACTOR * loadedCells) +
          (WHEELS_RAD2_PER_JOLTED_CELL * pending.joltedMm) / robot.cellMm,
  );
  addProcessNoise(State.TravelScale, SCALE2_PER_CELL * cells);
  // The curve is never quite the sensor's, so the filter must not grow too sure of it.
  for (let index = 0; index < sensors.count; index++) {
    addProcessNoise(firstStateOf(index) + SensorState.Gain, GAIN2_PER_CELL * cells);
    addProcessNoise(firstStateOf(index) + SensorState.FarCounts, FAR_COUNTS2_PER_CELL * cells);
  }
}

export function propagateCovariance(estimate: Own<Estimate>): void {
  // Each slope is what the sums were multiplied by in `advancePose`. An error of heading moves the robot sideways by
  // the distance driven.
  propagate(State.Heading, State.Drift, hasGyro() ? pending.seconds : pending.mm);
  propagate(State.Heading, State.TurnScale, pending.rad);
  if (!hasGyro()) propagate(State.Heading, State.Creep, pending.creepRad);
  propagatePosition(estimate, State.Heading, 0, pending.mm);
  propagatePosition(estimate, State.TravelScale, pending.mm, 0);
  propagatePosition(estimate, State.SlipRad, 0, pending.slipMm);
  propagatePosition(estimate, State.Creep, pending.creepMm, 0);
  addWander(estimate);
  // Whatever the model leaves out ends up in these two, so they are held to what tyres can do.
  state[State.Creep] = greater(0, lesser(state[State.Creep], MOST_CREEP));
  state[State.SlipRad] = greater(0, lesser(state[State.SlipRad], MOST_SLIP_RAD));
  showDoubt(estimate);
  pending.mm = pending.slipMm = pending.creepMm = pending.loadedMm = pending.slidMm = pending.joltedMm = 0;
  pending.rad = pending.creepRad = pending.seconds = 0;
}
