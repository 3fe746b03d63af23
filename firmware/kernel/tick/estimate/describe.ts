// How far the map may trust a view of each kind. The rule that weighs it is the same for both.
import { lesser, squared } from "../../model/math";
import { sensorAt } from "../../model/sensors";
import { robot } from "../../model/settings";
import { ODD_FACTOR } from "../../model/shine";
import { View } from "../../model/view";
import { Estimate } from "../../state";

/** The noise of light, as shares of `fullCounts`, and of the stray light, which is never quite constant. */
const NOISE_SHARE: f32 = 0.012;
const STRAY_DOUBT: f32 = 0.05;
/** Under an odd wall's, since the gain may be out as well, and a wall that is missed costs a crash. */
const LEAST_SHINE: f32 = 0.83 / ODD_FACTOR;
/** A receiver may bend over in this much of its scale. */
const BENDING_SHARE: f32 = 0.3;
/** A beam that is wider than it seems lights the walls round an opening. */
const GLARE_SHARE: f32 = 0.28;
/** A beam adds up its light. A range sensor reads the nearest thing in its cone, however little of that it fills. */
const LIGHT_EDGE_SHARE: f32 = 0.5;
const RANGE_EDGE_SHARE: f32 = 10;
const LIGHT_READING_SHARE: f32 = 1.0 / 3;
/** A range sensor drops a reading now and then, and that reads further than any wall. */
const DROPPED_CELLS: f32 = 4;
const LEAST_RANGE_FACING: f32 = 0.45;
const RANGE_DOUBT_CELLS: f32 = 0.08;
/** With no wall ahead, the floor and the walls that a cone grazes, or a reading that folds back, can seem this near. */
const GHOST_CELLS: f32 = 0.86;

export function describeLight(view: View): void {
  const unbent = lesser(1, view.headroomCounts / (BENDING_SHARE * sensorAt(view.sensor).saturationCounts));
  view.seesShine = true;
  view.leastShine = LEAST_SHINE;
  view.mostShine = ODD_FACTOR;
  view.nearestMm = view.leastFacing = view.rangeDoubtMm = view.smearedMm = view.ghostCounts = 0;
  view.farthestMm = f32.MAX_VALUE;
  view.smearedRad = view.widthRad;
  view.readingShare = LIGHT_READING_SHARE;
  view.edgeShare = LIGHT_EDGE_SHARE;
  view.glareShare = GLARE_SHARE;
  view.noiseCounts =
    NOISE_SHARE * view.fullCounts + STRAY_DOUBT * abs(view.strayCounts) + view.farDoubt + view.crosstalkDoubt;
  view.linearCounts = view.headroomCounts * unbent * unbent;
}

export function describeRange(view: View, estimate: Estimate): void {
  const sensor = sensorAt(view.sensor);
  const seconds: f32 = 0.001 * sensor.periodMs;
  view.seesShine = false;
  view.leastShine = view.mostShine = 1;
  view.noiseCounts = view.glareShare = 0;
  view.nearestMm = sensor.nearestMm;
  view.farthestMm = sensor.farthestMm;
  view.leastFacing = LEAST_RANGE_FACING;
  view.rangeDoubtMm = RANGE_DOUBT_CELLS * robot.cellMm;
  view.smearedMm = 0.5 * seconds * abs(estimate.forward.speed);
  view.smearedRad = view.widthRad + seconds * abs(estimate.turnRadPerSecond);
  view.readingShare = view.rangeMm < DROPPED_CELLS * robot.cellMm ? 1 : 0.5;
  view.edgeShare = RANGE_EDGE_SHARE;
  view.ghostCounts = view.fullCounts * squared(0.25 / GHOST_CELLS);
  view.linearCounts = view.fullCounts;
}
