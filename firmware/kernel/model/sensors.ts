// The robot's list of sensors. Only this file asks what kind each is.
import { Aim, Length, SensorKind } from "../../../robot/generated/indices";
import { Sensor } from "../generated/blocks";
import { cosine, greater, lesser, RAD_PER_DEG, safeSqrt, sine } from "./math";
import { robot } from "./settings";

const BLIND_CELLS: f32 = 3.5;
/** A sensor at a shallower angle than this can pass several posts and hardly see one, as can a slow and narrow one,
 * and any on a racing line, which keeps to one side. */
const SIDEWAYS_DEG: f32 = 45;
const SHALLOW_BLIND_CELLS: f32 = 12;
/** From a wall being seen until the next move is queued. */
const REACTION_SECONDS: f32 = 0.02;
/** One reading may come too soon, or take longer than its settings say. */
const SEEING_PERIODS: f32 = 2;
/** How far into a cell a side sensor's spot must be to judge its wall. */
const CLEAR_CELLS: f32 = 0.25;
const SLOWEST_CELLS_PER_SECOND: f32 = 1.5;
const UNLIMITED_MM_PER_SECOND: f32 = 1e4;

@unmanaged
class SensorList {
  count!: i32;
  /** A bit for each sensor that gives a range in its own time. The others are lit by the tick, and give light. */
  ranging!: i32;
  /** The most that lets the range sensors judge a cell's walls before the mouse must choose its way through it. */
  seeingMmPerSecond!: f32;
}

export const sensors = changetype<SensorList>(memory.data(offsetof<SensorList>(), 4));
export const SENSOR_BLOCK = memory.data(Length.MostSensors * offsetof<Sensor>(), 4);

export function sensorAt(index: i32): Sensor {
  return changetype<Sensor>(SENSOR_BLOCK + index * offsetof<Sensor>());
}

export function givesRange(index: i32): bool {
  return sensorAt(index).kind != f32(SensorKind.Reflective);
}

/** Whether its range is a voltage, which does not say when it changed. */
export function isAnalog(index: i32): bool {
  return sensorAt(index).kind == f32(SensorKind.Triangulator);
}

export function facesAhead(index: i32): bool {
  return abs(sensorAt(index).aimDeg) <= f32(Aim.AheadDeg);
}

/** How far a sensor that does not face ahead can go in a maze and see nothing. */
export function blindCells(index: i32, isRacing: bool): f32 {
  const sideways = abs(abs(sensorAt(index).aimDeg) - 90) <= 90 - SIDEWAYS_DEG;
  return sideways && !isAnalog(index) && !isRacing ? BLIND_CELLS : SHALLOW_BLIND_CELLS;
}

/** The range of a wall, square on, that would give a reading by the sensor's settings alone. */
export function plainRangeMm(index: i32, value: f32, darkCounts: f32): f32 {
  const sensor = sensorAt(index);
  const counts: f32 = sensor.counts - sensor.strayCounts;
  const referenceMm: f32 = sensor.referenceMm + sensor.offsetMm;
  if (givesRange(index)) {
    const mm = isAnalog(index) ? (counts * referenceMm) / greater(1, value - sensor.strayCounts) : value;
    return (mm - sensor.offsetMm) / sensor.rangeScale;
  }
  if (value + darkCounts > sensor.saturationCounts && value > darkCounts) return 0;
  return referenceMm * safeSqrt(counts / greater(1, value - sensor.strayCounts)) - sensor.offsetMm;
}

function seeingMmPerSecond(index: i32): f32 {
  const sensor = sensorAt(index);
  const rad: f32 = RAD_PER_DEG * abs(sensor.aimDeg);
  const asideMm: f32 = 0.5 * robot.cellMm - abs(sensor.yMm);
  // How far before a cell's threshold its wall comes into view.
  const leadMm: f32 = facesAhead(index)
    ? sensor.farthestMm - robot.cellMm
    : (asideMm * cosine(rad)) / sine(rad) - CLEAR_CELLS * robot.cellMm;
  const seconds: f32 = 0.001 * (sensor.delayMs + SEEING_PERIODS * sensor.periodMs) + REACTION_SECONDS;
  return greater(SLOWEST_CELLS_PER_SECOND * robot.cellMm, (sensor.xMm + leadMm) / seconds);
}

/** Works out what follows from the list, once the app has filled or changed it. */
export function studySensors(): void {
  sensors.seeingMmPerSecond = UNLIMITED_MM_PER_SECOND;
  for (let index = 0; index < sensors.count; index++) {
    if (!givesRange(index)) continue;
    sensors.ranging |= 1 << index;
    sensors.seeingMmPerSecond = lesser(sensors.seeingMmPerSecond, seeingMmPerSecond(index));
  }
}
