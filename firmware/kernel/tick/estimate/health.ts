// Whether each sensor still sees.
import { Length } from "../../../../robot/generated/indices";
import { greater, lesser } from "../../model/math";
import { blindCells, facesAhead, sensorAt, sensors } from "../../model/sensors";
import { robot } from "../../model/settings";
import { ODD_FACTOR } from "../../model/shine";
import { View } from "../../model/view";
import { Estimate, Task } from "../../state";

/** A post passes every cell, so the beams are never dark for this long on the floor of a maze. */
const DARK_CELLS: f32 = 1.6;
// Shares of a view's `fullCounts`.
const CHANGE_SHARE: f32 = 0.015;
/** Twice this for a sensor that faces ahead, which seldom gets to learn what it reads in the dark. */
const BRIGHT_SHARE: f32 = 0.04;
/** A range of two and a half cells. */
const RANGED_SHARE: f32 = 0.01;
/** Half of this for a range, which may be far too long until its offset has been learned. */
const ALIVE_SHARE: f32 = 0.1;
/** Beyond the noise of a smoothed reading. */
const LEAST_CHANGE_COUNTS: f32 = 20;
const UNEXPECTED_SHARE: f32 = 0.2;
/** The map may put an edge a little later than the sensor does. */
const SETTLED_SECONDS: f32 = 0.01;
const STILL_SHARE: f32 = 0.03;
const STILL_RANGE_SHARE: f32 = 0.15;
/** Of the counts at saturation: the ambient light that blinds a sensor, and what it must fall to, since lamps flicker. */
const BLINDING_SHARE: f32 = 0.94;
const RECOVERY_SHARE: f32 = 0.7;
const SMOOTHING: f32 = 0.3;

@unmanaged
class Health {
  smoothCounts!: f32;
  /** The odometer when it last saw something. */
  litAtMm!: f32;
  /** The smoothed reading when the view last changed. */
  stillCounts!: f32;
  /** What the map first expected of it after that. */
  expectedCounts!: f32;
  /** The extremes since the survey began to turn. */
  leastCounts!: f32;
  mostCounts!: f32;
}

let litAtMm: f32 = 0;
/** A bit for each sensor that has its `expectedCounts`. */
let expecting = 0;

function healthOf(index: i32): Health {
  return changetype<Health>(memory.data(Length.MostSensors * offsetof<Health>(), 4) + index * offsetof<Health>());
}

/** A survey believes no sensor until the walls have swung through its beam. */
export function doubtSensors(estimate: Own<Estimate>): void {
  estimate.deadSensors = (1 << sensors.count) - 1;
  litAtMm = 0;
  for (let index = 0; index < sensors.count; index++) {
    const health = healthOf(index);
    health.leastCounts = health.mostCounts = health.smoothCounts;
    health.litAtMm = 0;
  }
}

export function watchAmbient(index: i32, darkCounts: f32, estimate: Own<Estimate>): void {
  const share: f32 = darkCounts / sensorAt(index).saturationCounts;
  if (share > BLINDING_SHARE) estimate.blindedSensors |= 1 << index;
  else if (share < RECOVERY_SHARE) estimate.blindedSensors &= ~(1 << index);
}

/** By more than an odd wall would. */
function differ(counts: f32, otherCounts: f32, slack: f32): bool {
  return ODD_FACTOR * (lesser(counts, otherCounts) + slack) < greater(counts, otherCounts);
}

/** A wall may be brighter or dimmer than the map says, so what the map expects must also have changed. */
export function watchExpectation(view: Readonly<View>, counts: f32, doubtCounts: f32, estimate: Own<Estimate>): void {
  if (estimate.stillSeconds < SETTLED_SECONDS) return;
  const health = healthOf(view.sensor);
  const shown = lesser(counts, view.linearCounts);
  const read = lesser(view.echoCounts, view.linearCounts);
  const faint: f32 = BRIGHT_SHARE * view.fullCounts;
  const slack: f32 = doubtCounts + faint;
  if (!(expecting & (1 << view.sensor))) {
    // A map that does not yet explain the reading may be about to change, while the robot is just where it should be.
    if (differ(shown, read, 0.5 * faint)) return;
    health.expectedCounts = shown;
    expecting |= 1 << view.sensor;
  }
  if (differ(shown, read, slack) && abs(shown - health.expectedCounts) > slack + UNEXPECTED_SHARE * shown)
    estimate.viewUnexpected = true;
}

export function watchSensor(view: Readonly<View>, counts: f32, task: i32, estimate: Own<Estimate>): void {
  const index = view.sensor;
  const fullCounts = view.fullCounts;
  const odometerMm = estimate.odometerMm;
  const isAhead = facesAhead(index);
  const health = healthOf(index);
  const smooth: f32 = health.smoothCounts + SMOOTHING * (counts - health.smoothCounts);
  health.smoothCounts = smooth;
  if (task == Task.Survey) {
    health.leastCounts = lesser(health.leastCounts, smooth);
    health.mostCounts = greater(health.mostCounts, smooth);
    if (health.mostCounts - health.leastCounts > (view.seesShine ? 1 : 0.5) * ALIVE_SHARE * fullCounts)
      estimate.deadSensors &= ~(1 << index);
  }
  const changeCounts = greater(LEAST_CHANGE_COUNTS, CHANGE_SHARE * fullCounts);
  estimate.stillReadings++;
  if (
    abs(smooth - health.stillCounts) >
    changeCounts + (view.seesShine ? STILL_SHARE : STILL_RANGE_SHARE) * abs(smooth)
  ) {
    health.stillCounts = smooth;
    estimate.stillReadings = expecting = 0;
    estimate.stillSeconds = 0;
    estimate.viewUnexpected = false;
  }
  // One noisy reading is no light.
  const brightShare: f32 = view.seesShine ? (isAhead ? 2 : 1) * BRIGHT_SHARE : RANGED_SHARE;
  const isBright = view.echoCounts + lesser(0, smooth - counts) > brightShare * fullCounts;
  estimate.brightSensors = (estimate.brightSensors & ~(1 << index)) | (i32(isBright) << index);
  if (isBright) health.litAtMm = litAtMm = odometerMm;
  if (odometerMm - litAtMm > DARK_CELLS * robot.cellMm) estimate.seesNothing = true;
  // A blind sensor sees every wall as open. One that faces ahead can rightly be dark all down a corridor.
  if (estimate.deadSensors & (1 << index) || isAhead) return;
  if (litAtMm - health.litAtMm > blindCells(index, task == Task.Race) * robot.cellMm) estimate.hasBlindSensor = true;
}
