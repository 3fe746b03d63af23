// Whether each sensor still sees. Darkness need not read 0, so a sensor is lit if its reading changes or is bright.
import { Length, SensorKind, Status } from "../../../robot/generated/indices";
import { Fault } from "../../abi";
import { odometerMm } from "../estimate/odometry";
import { greater, lesser } from "../math";
import { pilot, Task } from "../pilot/pilot";
import { raise } from "../pilot/safety";
import { robot } from "../settings";
import { status } from "../status";
import { facesAhead, sensorAt, sensorCount } from "./sensors";

/** A post passes every cell, so the beams are never dark for this long on the floor of a maze. */
const DARK_CELLS: f32 = 1.6;
const BLIND_CELLS: f32 = 3.5;
/** A sensor at a shallower angle than this can pass several posts and hardly see one, as can a slow and narrow one. */
const SIDEWAYS_DEG: f32 = 45;
const SHALLOW_BLIND_CELLS: f32 = 12;
// Shares of a beam's `fullCounts`.
const CHANGE_SHARE: f32 = 0.015;
const BRIGHT_SHARE: f32 = 0.04;
const ALIVE_SHARE: f32 = 0.1;
/** Beyond the noise of a smoothed reading. */
const LEAST_CHANGE_COUNTS: f32 = 20;
const STILL_SHARE: f32 = 0.03;
const SMOOTHING: f32 = 0.3;

@unmanaged
class Health {
  smoothCounts!: f32;
  /** The smoothed reading, and the odometer, when it was last lit. */
  litCounts!: f32;
  litAtMm!: f32;
  /** The smoothed reading when the view last changed. */
  stillCounts!: f32;
  /** The extremes since the survey began to turn. */
  leastCounts!: f32;
  mostCounts!: f32;
}

const HEALTH = memory.data(Length.MostSensors * offsetof<Health>(), 4);
/** A bit for each sensor whose readings are to be ignored. */
export let deadSensors = 0;
let litAtMm: f32 = 0;
/** How many readings in a row have shown the same view, and whether the map expected another meanwhile. */
export let stillReadings = 0;
export let surprised = false;

export function noteSurprise(): void {
  surprised = true;
}

function healthOf(index: i32): Health {
  return changetype<Health>(HEALTH + index * offsetof<Health>());
}

/** A survey believes no sensor until the walls have swung through its beam. */
export function doubtSensors(): void {
  deadSensors = (1 << sensorCount) - 1;
  litAtMm = 0;
  for (let index = 0; index < sensorCount; index++) {
    const health = healthOf(index);
    health.leastCounts = health.mostCounts = health.smoothCounts;
    health.litAtMm = 0;
  }
}

/** Ends the survey's doubt. The mouse can do without any sensor but the last that faces ahead. */
export function judgeSensors(): void {
  status[Status.DeadSensors] = f32(deadSensors);
  for (let index = 0; index < sensorCount; index++) if (facesAhead(index) && !(deadSensors & (1 << index))) return;
  raise(Fault.Sensors);
}

/** `echoCounts` and `fullCounts` are as a `Beam`'s. */
export function watchSensor(index: i32, counts: f32, echoCounts: f32, fullCounts: f32): void {
  const health = healthOf(index);
  const smooth: f32 = health.smoothCounts + SMOOTHING * (counts - health.smoothCounts);
  health.smoothCounts = smooth;
  if (pilot.task == Task.Survey) {
    health.leastCounts = lesser(health.leastCounts, smooth);
    health.mostCounts = greater(health.mostCounts, smooth);
    if (health.mostCounts - health.leastCounts > ALIVE_SHARE * fullCounts) deadSensors &= ~(1 << index);
  }
  const changeCounts = greater(LEAST_CHANGE_COUNTS, CHANGE_SHARE * fullCounts);
  stillReadings++;
  if (abs(smooth - health.stillCounts) > changeCounts + STILL_SHARE * abs(smooth)) {
    health.stillCounts = smooth;
    stillReadings = 0;
    surprised = false;
  }
  if (abs(smooth - health.litCounts) > changeCounts || echoCounts > BRIGHT_SHARE * fullCounts) {
    health.litCounts = smooth;
    health.litAtMm = litAtMm = odometerMm;
  }
  if (odometerMm - litAtMm > DARK_CELLS * robot.cellMm) raise(Fault.Lifted);
  // A blind sensor sees every wall as open. One that faces ahead can rightly be dark all down a corridor.
  const inUse = !(deadSensors & (1 << index));
  const sideways = abs(abs(sensorAt(index).aimDeg) - 90) <= 90 - SIDEWAYS_DEG;
  const seesPosts = sideways && sensorAt(index).kind != f32(SensorKind.Triangulator);
  const blindCells: f32 = seesPosts ? BLIND_CELLS : SHALLOW_BLIND_CELLS;
  if (inUse && !facesAhead(index) && litAtMm - health.litAtMm > blindCells * robot.cellMm) raise(Fault.Sensors);
}
