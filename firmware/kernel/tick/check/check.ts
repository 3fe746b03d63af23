// Stage 4: when in doubt, the motors stop.
import { Fault } from "../../../abi";
import { greater } from "../../model/math";
import { facesAhead, sensors } from "../../model/sensors";
import { robot } from "../../model/settings";
import { mostVolts } from "../../model/supply";
import { Command, Estimate, Faults, MapNews, Motion, Readings, SurveyStep, Target, Task } from "../../state";
import { causeOfOverload, isInTheAir, findDisagreement } from "./agreement";

const BRAKING_SECONDS: f32 = 0.04;
const APP_SILENCE_SECONDS: f32 = 0.9;
// Shares of the grip ahead.
const OVERLOAD_SHARE: f32 = 0.52;
const HELD_SHARE: f32 = 0.3;
const WHEELSPIN_SHARE: f32 = 0.2;
const PUSHING_SHARE: f32 = 0.5;
const STALLED_MM_PER_SECOND: f32 = 60;
const STILL_READINGS = 60;
const OVERLOAD_SECONDS: f32 = 0.065;
/** What has hit something sees the same view for at least this long. */
const HALTED_SECONDS: f32 = 0.025;
/** Tyres may grip again. And a survey has yet to learn the motors, with nothing to hit where it was put down. */
const SKID_SECONDS: f32 = 0.15;
/** A motor that has not been measured yet may be twice as fast as its settings say. */
const RUNAWAY_FACTOR: f32 = 2.2;
const LEAST_TEST_VOLTS: f32 = 0.1;
const OFF_PATH_CELLS: f32 = 0.25;
const FLAT_SECONDS: f32 = 0.1;
/** With the braking that follows, the drive is cut in 300 ms. */
const STALL_SECONDS: f32 = 0.22;
const STALL_VOLTS_SHARE: f32 = 1.0 / 3;
/** A held wheel still rocks in its backlash, and a coarse encoder flickers. */
const ROCKING_MM: f32 = 2;
const FLICKER_COUNTS: f32 = 2.5;

/** For each wheel: its travel when it last turned, and how long it has been driven hard since. */
const turnedAtMm = changetype<StaticArray<f32>>(memory.data(8, 4));
const stalledSeconds = changetype<StaticArray<f32>>(memory.data(8, 4));

let runawayMmPerSecond: f32 = 0;
let faultSeconds: f32 = 0;
let silentSeconds: f32 = 0;
let overloadSeconds: f32 = 0;
let flatSeconds: f32 = 0;

function wheelMmPerSecond(estimate: Estimate): f32 {
  return abs(estimate.forward.speed) + abs(estimate.turning.speed);
}

/** A test of volts has no feedback, so only its speed shows that the driver gives far more than it is asked for. */
export function expectVolts(volts: f32, estimate: Estimate): void {
  const expectedVolts = greater(volts, robot.frictionVolts + LEAST_TEST_VOLTS);
  runawayMmPerSecond = wheelMmPerSecond(estimate) + RUNAWAY_FACTOR * expectedVolts * robot.mmPerVoltSecond;
}

export function feed(): void {
  silentSeconds = 0;
}

export function raise(cause: i32, faults: Own<Faults>): void {
  if (!faults.cause) faults.cause = cause;
}

export function clearFault(faults: Own<Faults>): void {
  faults.cause = Fault.None;
  faults.cutDrive = false;
  faultSeconds = silentSeconds = overloadSeconds = flatSeconds = stalledSeconds[0] = stalledSeconds[1] = 0;
}

function isFlat(readings: Readings, estimate: Estimate): bool {
  const loadShare: f32 =
    (robot.driveLagSeconds * abs(estimate.forward.acceleration)) / (robot.mmPerVoltSecond * robot.driveLimitVolts);
  flatSeconds = readings.batteryVolts + robot.sagVolts * loadShare < robot.flatVolts ? flatSeconds + readings.dt : 0;
  return flatSeconds > FLAT_SECONDS;
}

/** By the encoder and the volts alone, since a wrong model of the motors or the grip must not hide it. */
function isStalled(readings: Readings, side: i32, volts: f32): bool {
  const mm = readings.wheel(side).travelMm;
  if (abs(mm - turnedAtMm[side]) > greater(ROCKING_MM, FLICKER_COUNTS * robot.mmPerCount)) {
    turnedAtMm[side] = mm;
    stalledSeconds[side] = 0;
  } else if (abs(volts) > STALL_VOLTS_SHARE * mostVolts(readings.batteryVolts)) stalledSeconds[side] += readings.dt;
  return stalledSeconds[side] > STALL_SECONDS;
}

/** Whether this tick speaks for a collision. */
function isOverloaded(estimate: Estimate): bool {
  const push = estimate.forward.push;
  const speed = estimate.forward.speed;
  const grip: f32 = robot.aheadGripShare * estimate.tyres.grip;
  // Tyres that lock while braking hold the wheels back too, but the motors are not pushing then.
  const pushing = push * speed >= 0 || abs(speed) <= STALLED_MM_PER_SECOND;
  let dragging = abs(estimate.turning.load);
  if (pushing) dragging += push > 0 ? -estimate.bodyLoad : estimate.bodyLoad;
  if (dragging > OVERLOAD_SHARE * grip) return true;
  // Held while it speeds up, the mouse spins its tyres with hardly more push than it meant to use. But its view stands.
  if (!pushing || estimate.stillReadings <= STILL_READINGS) return false;
  if (abs(push) < PUSHING_SHARE * grip) return dragging > HELD_SHARE * grip;
  return estimate.viewUnexpected || dragging > WHEELSPIN_SHARE * grip;
}

function causeOfLosingWay(estimate: Estimate, target: Target): i32 {
  return isInTheAir(estimate, target) ? Fault.Lifted : Fault.Lost;
}

function findDriveFault(readings: Readings, estimate: Estimate, target: Target, command: Command): i32 {
  const dt = readings.dt;
  const isTest = target.motion >= Motion.Volts;
  silentSeconds += dt;
  overloadSeconds = greater(0, overloadSeconds + (!isTest && isOverloaded(estimate) ? dt : -dt));
  if (target.motion == Motion.Volts && wheelMmPerSecond(estimate) > runawayMmPerSecond) return Fault.Runaway;
  if (silentSeconds > APP_SILENCE_SECONDS) return Fault.DeadApp;
  const isHalted = estimate.stillSeconds > HALTED_SECONDS && target.task != Task.Survey;
  if (overloadSeconds > (isHalted ? OVERLOAD_SECONDS : SKID_SECONDS))
    return causeOfOverload(estimate, target, isHalted);
  if (!(abs(target.crossErrorMm) < OFF_PATH_CELLS * robot.cellMm)) return causeOfLosingWay(estimate, target);
  if (isFlat(readings, estimate)) return Fault.FlatBattery;
  if (isStalled(readings, 0, command.leftVolts) || isStalled(readings, 1, command.rightVolts)) return Fault.Stall;
  return Fault.None;
}

/** The mouse can do without any sensor but the last that faces ahead. */
function seesAhead(estimate: Estimate): bool {
  for (let index = 0; index < sensors.count; index++) {
    if (facesAhead(index) && !(estimate.deadSensors & (1 << index))) return true;
  }
  return false;
}

function findSensingFault(readings: Readings, estimate: Estimate, news: MapNews, target: Target): i32 {
  const stands = target.motion == Motion.Off;
  if (readings.silentSensors && !stands) return Fault.Sensors;
  if (estimate.seesNothing) return estimate.blindedSensors ? Fault.Sensors : Fault.Lifted;
  const hasTurned = stands && target.task == Task.Survey && target.surveyStep == SurveyStep.Right;
  if (estimate.hasBlindSensor || news.lookedBlind || (hasTurned && !seesAhead(estimate))) return Fault.Sensors;
  if (news.failedTrial) return Fault.WrongMaze;
  return news.lost ? causeOfLosingWay(estimate, target) : Fault.None;
}

export function checkFaults(
  readings: Readings,
  estimate: Estimate,
  news: MapNews,
  target: Target,
  command: Command,
  faults: Own<Faults>,
): void {
  // Also while it stands, since the app may be planning for longer than a press lasts.
  raise(readings.buttonDown ? Fault.Button : readings.partFault, faults);
  if (target.motion != Motion.Off) {
    if (faults.cause) faultSeconds += readings.dt;
    else raise(findDriveFault(readings, estimate, target, command), faults);
  }
  raise(findSensingFault(readings, estimate, news, target), faults);
  if (target.task == Task.Survey) raise(findDisagreement(readings, estimate, news, target, faults), faults);
  // Braking feeds back, which would drive a miswired robot on.
  faults.cutDrive =
    faultSeconds > BRAKING_SECONDS || (faults.cause >= Fault.SetupWheels && faults.cause <= Fault.SetupSensors);
}
