// Takes the reflective readings: a few sensors each tick, first dark and then lit.
import { readReceiver, setEmitters } from "../../../hal/drivers";
import { Length, Status } from "../../../robot/generated/indices";
import { status } from "../status";
import { rangeSensors, sensorAt, sensorCount } from "./sensors";

/** The tick has time to judge this many. */
const MOST_A_TICK = 3;

/** Each sensor's last reading of the ambient light. */
export const darkCounts = changetype<StaticArray<f32>>(memory.data(4 * Length.MostSensors, 4));
/** A bit for each sensor whose turn is still to come in this round. */
let waiting = 0;

/** Reads the next sensors of one emitter group dark, and lights it. Returns a bit for each of them. */
export function beginReadings(): i32 {
  if (!waiting) waiting = ((1 << sensorCount) - 1) & ~rangeSensors;
  if (!waiting) return 0;
  const group = sensorAt(ctz(waiting)).group;
  let chosen = 0;
  for (let index = 0, count = 0; index < sensorCount && count < MOST_A_TICK; index++) {
    if (!(waiting & (1 << index)) || sensorAt(index).group != group) continue;
    darkCounts[index] = f32(readReceiver(index));
    chosen |= 1 << index;
    count++;
  }
  waiting &= ~chosen;
  setEmitters(1 << i32(group));
  return chosen;
}

/** Call once the receivers have settled. */
export function endReadings(chosen: i32): void {
  for (let left = chosen; left; left &= left - 1) {
    const index = ctz(left);
    status[Status.Ir + index] = f32(readReceiver(index)) - darkCounts[index];
  }
  setEmitters(0);
}
