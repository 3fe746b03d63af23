// The range sensors. Each answers in its own time, and a tick does one job for one reading.
import { readRange, readReceiver } from "../../../hal/drivers";
import { Length, SensorKind, Status } from "../../../robot/generated/indices";
import { Fault, NoRange } from "../../abi";
import { Motion, motion } from "../drive/motion";
import { localiseCone } from "../estimate/localise-range";
import { refreshHeading } from "../estimate/odometry";
import { cosine, greater, lesser, RAD_PER_DEG, sine } from "../math";
import { pilot, Task } from "../pilot/pilot";
import { raise } from "../pilot/safety";
import { robot } from "../settings";
import { status } from "../status";
import { aimCone, Cone } from "./cone";
import { deadSensors, watchSensor } from "./health";
import { judgeCone } from "./range-sighting";
import { maySight, noteSighting, takeTurn } from "./report";
import { facesAhead, rangeSensors, sensorAt } from "./sensors";

/** Readings in a row that must agree on a wall. */
const AGREEING = 2;
const SILENT_PERIODS: f32 = 5;
/** What the sensors' health takes for the echo of a wall a quarter of a cell away. */
const FULL_COUNTS: f32 = 1000;
/** From a wall being seen until the next move is queued. */
const REACTION_SECONDS: f32 = 0.02;
/** How far into a cell a side sensor's spot must be to judge its wall. */
const CLEAR_CELLS: f32 = 0.25;
const SLOWEST_CELLS_PER_SECOND: f32 = 1.5;

const cone = changetype<Cone>(memory.data(offsetof<Cone>(), 4));
/** Since each sensor's newest reading came. */
export const ageTicks = changetype<StaticArray<i32>>(memory.data(4 * Length.MostSensors, 4));
/** A bit for each sensor whose reading has yet to be judged for walls, and to correct the pose. */
let unjudged = 0;
let unused = 0;
/** The most that lets the range sensors judge a cell's walls before the mouse must choose its way through it. */
export let seeingMmPerSecond: f32 = 1e4;

/** Outside the tick, before a survey. */
export function findSeeingSpeed(): void {
  seeingMmPerSecond = 1e4;
  for (let left = rangeSensors; left; left &= left - 1) {
    const index = ctz(left);
    const sensor = sensorAt(index);
    const rad: f32 = RAD_PER_DEG * abs(sensor.aimDeg);
    const asideMm: f32 = 0.5 * robot.cellMm - abs(sensor.yMm);
    // How far before a cell's threshold its wall comes into view.
    const leadMm: f32 = facesAhead(index)
      ? sensor.farthestMm - robot.cellMm
      : (asideMm * cosine(rad)) / sine(rad) - CLEAR_CELLS * robot.cellMm;
    const seconds: f32 = 0.001 * (sensor.delayMs + f32(AGREEING) * sensor.periodMs) + REACTION_SECONDS;
    const speed = greater(SLOWEST_CELLS_PER_SECOND * robot.cellMm, (sensor.xMm + leadMm) / seconds);
    seeingMmPerSecond = lesser(seeingMmPerSecond, speed);
  }
}

function poll(index: i32): void {
  const sensor = sensorAt(index);
  const periods: f32 = f32(++ageTicks[index]) / sensor.periodMs;
  const analog = sensor.kind == f32(SensorKind.Triangulator);
  const reading: i32 = !analog ? readRange(index) : periods < 1 ? NoRange.Yet : readReceiver(index);
  if (reading == NoRange.Yet) {
    if (periods > SILENT_PERIODS && motion != Motion.Off) raise(Fault.Sensors);
    return;
  }
  status[Status.Ir + index] = f32(reading);
  ageTicks[index] = 0;
  unjudged |= 1 << index;
}

function judge(index: i32): void {
  const nearness: f32 = lesser(1, (0.25 * robot.cellMm) / greater(1, cone.mm));
  const counts: f32 = FULL_COUNTS * nearness * nearness;
  watchSensor(index, counts, counts, FULL_COUNTS);
  if (deadSensors & (1 << index)) return;
  if (maySight()) noteSighting(index, judgeCone(cone, index), AGREEING);
  unused |= 1 << index;
}

/** Returns whether it took the tick's time for a correction of the pose. */
export function senseRanges(mayLocalise: bool): bool {
  for (let left = rangeSensors; left; left &= left - 1) poll(ctz(left));
  if (pilot.task == Task.None) unjudged = unused = 0;
  if (!mayLocalise || !(unjudged | unused)) return false;
  const correcting = unused != 0;
  const index = ctz(correcting ? unused : unjudged);
  aimCone(cone, index, ageTicks[index]);
  if (!correcting) {
    unjudged &= ~(1 << index);
    judge(index);
    return true;
  }
  unused = 0;
  if (takeTurn(index)) localiseCone(cone, index);
  refreshHeading();
  return true;
}
