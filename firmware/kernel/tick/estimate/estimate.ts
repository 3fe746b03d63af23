// Stage 2: where the robot is, how it moves, and what each new reading is a view of.
import { Length } from "../../../../robot/generated/indices";
import { lesser } from "../../model/math";
import { facesAhead, plainRangeMm, sensors } from "../../model/sensors";
import { robot } from "../../model/settings";
import { View } from "../../model/view";
import { Command, Estimate, Innovation, MOST_LIT, Motion, Readings, SurveyStep, Target, Task } from "../../state";
import { aimLight, aimRange, readLight } from "./aim";
import { correctByLight } from "./correct-light";
import { correctByRange } from "./correct-range";
import { followNoWall } from "./follow-wall";
import { doubtSensors, watchAmbient, watchSensor } from "./health";
import { feelJolt } from "./jolt";
import { finishUpdate } from "./kalman";
import { learnMotors, observeAxes, observeBody, showMotors } from "./observers";
import * as odometry from "./odometry";
import { estimateTyres } from "./traction";

/** Readings from one place repeat one error, so the filter takes one only this often. */
const FRESH_CELLS: f32 = 0.03;
/** About how far from the axle a sensor's spot is. */
const SPOT_CELLS: f32 = 0.6;

const step = changetype<odometry.Step>(memory.data(offsetof<odometry.Step>(), 4));
/** `sweptMm` when each sensor last corrected the pose. */
const usedAtMm = changetype<StaticArray<f32>>(memory.data(4 * Length.MostSensors, 4));
/** A tick has time for one of these: the covariance, a path from rest, a range's view, or a correction of the pose. */
let hasTime = false;
/** A bit for each range sensor whose reading has yet to be shown to the map, and to correct the pose. */
let unshown = 0;
let unused = 0;
let rangeIndex = 0;

/** The robot has been put down in the start cell. */
export function restartEstimate(estimate: Own<Estimate>): void {
  odometry.placeAtStart(estimate);
  doubtSensors(estimate);
  followNoWall();
}

/** The first half, which needs no wall sensor's reading. */
export function predict(readings: Readings, target: Target, command: Command, estimate: Own<Estimate>): void {
  const dt = readings.dt;
  finishUpdate();
  if (target.task == Task.Survey && target.surveyStep && target.surveyStep < SurveyStep.NudgeBoth) {
    odometry.learnGyroBias(1 / f32(target.surveyStep));
    restartEstimate(estimate);
  }
  if (target.motion != Motion.Off && target.motion < Motion.Volts) learnMotors(command, estimate, dt);
  estimateTyres(estimate.tyres, command.downforceG);
  showMotors(estimate);
  odometry.advancePose(readings, estimate, step);
  observeAxes(command, step, estimate, dt);
  observeBody(readings, target.motion == Motion.Off, estimate);
  feelJolt(estimate, dt);
  // Not by the counts: in a spin, those of coarse encoders take turns, which would add up as travel.
  const mm: f32 = abs(estimate.forward.speed) * dt;
  estimate.odometerMm += mm;
  estimate.sweptMm += mm + SPOT_CELLS * robot.cellMm * abs(estimate.turnRadPerSecond) * dt;
  hasTime = !odometry.isCovarianceDue();
  if (!hasTime) odometry.propagateCovariance(estimate);
  estimate.viewCount = 0;
  for (let left = target.task == Task.None ? 0 : readings.litSensors; left; left &= left - 1) {
    aimLight(estimate, ctz(left), estimate.view(estimate.viewCount++));
  }
}

function waitedMm(estimate: Estimate, index: i32): f32 {
  return abs(estimate.sweptMm - usedAtMm[index]);
}

function correctBy(view: Readonly<View>, tick: i32, target: Target, estimate: Own<Estimate>): void {
  const index = view.sensor;
  if (waitedMm(estimate, index) < FRESH_CELLS * robot.cellMm) return;
  usedAtMm[index] = estimate.sweptMm;
  hasTime = false;
  const deviations =
    sensors.ranging & (1 << index)
      ? correctByRange(view, estimate)
      : correctByLight(view, target.task == Task.Survey, estimate);
  odometry.showPose(estimate);
  if (deviations == 0) return;
  const innovation: Innovation = estimate.innovation(index);
  innovation.deviations = deviations;
  innovation.tick = tick;
}

/** A range goes to the map in one tick, and corrects the pose in the next. */
function useRange(readings: Readings, target: Target, estimate: Own<Estimate>): void {
  const view = estimate.view(estimate.viewCount);
  // In turn, since many quick sensors give more readings than there are ticks.
  const later = unshown & (-2 << rangeIndex);
  const index = (rangeIndex = ctz(unused ? unused : later ? later : unshown));
  aimRange(readings, estimate, index, view);
  if (unused) {
    unused = 0;
    return correctBy(view, readings.ticks, target, estimate);
  }
  unshown &= ~(1 << index);
  watchSensor(view, view.echoCounts, target.task, estimate);
  estimate.viewCount++;
  unused = (1 << index) & ~estimate.deadSensors;
}

function measureFront(readings: Readings, estimate: Own<Estimate>): void {
  estimate.frontMm = robot.cellMm;
  for (let index = 0; index < sensors.count; index++) {
    const reading = readings.sensor(index);
    if (facesAhead(index))
      estimate.frontMm = lesser(estimate.frontMm, plainRangeMm(index, reading.value, reading.darkCounts));
  }
}

/** Completes the views of the lit sensors. Returns the one that has waited longest to correct the pose, or -1. */
function readLights(readings: Readings, target: Target, estimate: Own<Estimate>): i32 {
  let stalest = -1;
  let stalestMm: f32 = 0;
  for (let at = 0; at < estimate.viewCount; at++) {
    const view = estimate.view(at);
    readLight(readings, view);
    watchAmbient(view.sensor, readings.sensor(view.sensor).darkCounts, estimate);
    watchSensor(view, readings.sensor(view.sensor).value, target.task, estimate);
    if (estimate.deadSensors & (1 << view.sensor) || waitedMm(estimate, view.sensor) < stalestMm) continue;
    stalest = at;
    stalestMm = waitedMm(estimate, view.sensor);
  }
  return stalest;
}

/** The second half. */
export function correct(readings: Readings, target: Target, estimate: Own<Estimate>): void {
  const stands = target.motion == Motion.Off;
  estimate.stillSeconds += readings.dt;
  estimate.seesNothing = estimate.hasBlindSensor = false;
  const isSettingOff = target.task == Task.Survey && target.surveyStep <= SurveyStep.Clear;
  if (isSettingOff || (stands && target.task == Task.None)) measureFront(readings, estimate);
  if (target.task == Task.None) {
    unshown = unused = 0;
    return;
  }
  if (stands && target.task == Task.Leave) hasTime = false;
  unshown |= readings.rangedSensors;
  const stalest = readLights(readings, target, estimate);
  if (hasTime && unshown | unused) useRange(readings, target, estimate);
  else if (hasTime && stalest >= 0) correctBy(estimate.view(stalest), readings.ticks, target, estimate);
  // Two emitter groups take turns, so each view's turn lasts two ticks.
  estimate.soleView = !hasTime && estimate.viewCount == MOST_LIT ? (readings.ticks >> 1) % MOST_LIT : -1;
}
