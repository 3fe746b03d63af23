// A range sensor at the moment of its newest reading.
//
//   reading = range + gain * (range - pivot) + offset
//
// where the reading is in mm by the sensor's settings, and the gain and the offset are the filter's.
import { SensorKind, SensorState, State, Status } from "../../../robot/generated/indices";
import { sumSteps, Travel } from "../estimate/history";
import { state } from "../estimate/kalman";
import { cosine, greater, RAD_PER_DEG, sine } from "../math";
import { robot } from "../settings";
import { status } from "../status";
import { firstStateOf, sensorAt } from "./sensors";

/** The line turns about a usual range, so that a change of gain is no change of offset. */
export const PIVOT_CELLS: f32 = 0.5;

const travel = changetype<Travel>(memory.data(offsetof<Travel>(), 4));

@unmanaged
export class Cone {
  x!: f32;
  y!: f32;
  dx!: f32;
  dy!: f32;
  widthRad!: f32;
  /** The reading, as the filter has corrected it. An invalid one is far away. */
  mm!: f32;
}

/** A range sensor's newest reading, by its settings alone. */
export function plainConeMm(index: i32): f32 {
  const sensor = sensorAt(index);
  let mm = status[Status.Ir + index];
  if (sensor.kind == f32(SensorKind.Triangulator)) {
    const power: f32 = (sensor.counts - sensor.strayCounts) * (sensor.referenceMm + sensor.offsetMm);
    mm = power / greater(1, mm - sensor.strayCounts);
  }
  return (mm - sensor.offsetMm) / sensor.rangeScale;
}

/** Fills `cone` for a reading that arrived `ageTicks` ago. */
export function aimCone(cone: Cone, index: i32, ageTicks: i32): void {
  const sensor = sensorAt(index);
  const own = firstStateOf(index);
  sumSteps(travel, ageTicks + i32(sensor.delayMs + 0.5));
  const bodyRad: f32 = state[State.Heading] - travel.rad;
  const aheadMm: f32 = sensor.xMm - travel.mm;
  const asideMm: f32 = sensor.yMm - 0.5 * travel.rad * travel.mm;
  const cos = cosine(bodyRad);
  const sin = sine(bodyRad);
  const rad: f32 = bodyRad + RAD_PER_DEG * sensor.aimDeg + state[own + SensorState.AimRad];
  cone.x = state[State.X] + aheadMm * cos - asideMm * sin;
  cone.y = state[State.Y] + aheadMm * sin + asideMm * cos;
  cone.dx = cosine(rad);
  cone.dy = sine(rad);
  cone.widthRad = RAD_PER_DEG * sensor.beamDeg;
  const pivotMm: f32 = PIVOT_CELLS * robot.cellMm;
  const beyondMm: f32 = plainConeMm(index) - state[own + SensorState.OffsetMm] - pivotMm;
  cone.mm = pivotMm + beyondMm / (1 + state[own + SensorState.Gain]);
}
