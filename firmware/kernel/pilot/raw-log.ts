// What the sensors read and the motors were given, uncorrected, for the host to calibrate from. It takes the place of
// the telemetry while it is on. firmware/calibrate/format.ts describes a row.
import { readEncoder } from "../../../hal/drivers";
import { Status } from "../../../robot/generated/indices";
import { RawLog } from "../../abi";
import { gyroCounts, sweptMm } from "../estimate/odometry";
import { ageTicks } from "../sense/ranges";
import { darkCounts } from "../sense/readings";
import { sensorCount } from "../sense/sensors";
import { status } from "../status";
import { telemetry } from "./telemetry";

/** The app writes this. */
export const rawLog = changetype<StaticArray<i32>>(memory.data(4 * RawLog.Count, 4));
/** Of the gyro's counts and each motor's millivolts, since the last row. */
const sums = changetype<StaticArray<f32>>(memory.data(12, 4));
let ticks = 0;
let longRows: u32 = 0;
let lastMm: f32 = 0;

function put(value: i32): void {
  telemetry[u32(rawLog[RawLog.Written]++) % u32(rawLog[RawLog.Capacity])] = i16(value);
}

/** Takes a bit for each sensor that this tick has read. */
export function logRaw(fresh: i32): void {
  const everyTicks = rawLog[RawLog.EveryTicks];
  if (!everyTicks) return;
  const everyMm = f32(rawLog[RawLog.EveryMm]);
  sums[0] += gyroCounts;
  if (++ticks >= everyTicks || (everyMm > 0 && abs(sweptMm - lastMm) >= everyMm)) {
    put((rawLog[RawLog.Kind] << 8) | ticks);
    for (let side = 0; side < 2; side++) put(readEncoder(side));
    for (let at = 0; at < 3; at++) {
      put(i32(sums[at] / f32(ticks)));
      sums[at] = 0;
    }
    if (everyMm > 0) {
      put(((i32(darkCounts[longRows++ % u32(sensorCount)]) >> 4) << 8) | fresh);
      for (let axis = 0; axis < 3; axis++) put(i32(status[Status.XMm + axis] * (axis < 2 ? 8 : 1000)));
      for (let index = 0; index < sensorCount; index++)
        put(min(i32(status[Status.Ir + index]), 0xfff) | (min(ageTicks[index] >> 1, 15) << 12));
    }
    ticks = 0;
    lastMm = sweptMm;
  }
  // These volts act until the next tick.
  for (let side = 0; side < 2; side++) sums[1 + side] += 1000 * status[Status.LeftVolts + side];
}
