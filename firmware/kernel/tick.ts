import { clockCountsPerMicro, kickWatchdog, readClock, waitUntil, wakeApp } from "../../hal/drivers";
import { State, Status } from "../../robot/generated/indices";
import { RawLog } from "../abi";
import { runFan } from "./drive/fan";
import { Motion, motion, move } from "./drive/motion";
import { forward, measureBattery, turnRadPerSecond } from "./drive/motors";
import { state } from "./estimate/kalman";
import { advancePose, startOdometry } from "./estimate/odometry";
import { greater } from "./math";
import { fly, need, pilot, Task } from "./pilot/pilot";
import { logRaw, rawLog } from "./pilot/raw-log";
import { fault, watch } from "./pilot/safety";
import { record } from "./pilot/telemetry";
import { beginReadings, endReadings } from "./sense/readings";
import { sense } from "./sense/sense";
import { sortSensors } from "./sense/sensors";
import { robot } from "./settings";
import { status } from "./status";

/** The observers are not stable over longer steps, such as a flash write can cause. */
const LONGEST_MICROS = 3000;

let lastClock = 0;
let ticks = 0;

/** Tells the app what is wanted of it. */
export function publish(): void {
  const wanted = f32(need());
  const changed = wanted != status[Status.Need] || f32(pilot.cell) != status[Status.Cell];
  status[Status.Fault] = f32(fault);
  status[Status.Cell] = f32(pilot.cell);
  status[Status.Heading] = f32(pilot.heading);
  status[Status.Need] = wanted;
  if (changed) wakeApp();
}

export function tick(): void {
  const began = readClock();
  const perMicro = clockCountsPerMicro();
  if (!ticks) {
    startOdometry();
    sortSensors();
  }
  const micros = ticks++ ? i32(u32(began - lastClock) / u32(perMicro)) : 1000;
  lastClock = began;
  const dt: f32 = 1e-6 * f32(max(1, min(micros, LONGEST_MICROS)));

  // Control fills the time that the receivers need to settle.
  const fresh = beginReadings();
  const settled = readClock() + i32(robot.irSettleMicros) * perMicro;
  measureBattery();
  const propagated = advancePose(dt);
  watch(dt);
  move(dt);
  if (fresh) {
    waitUntil(settled);
    endReadings(fresh);
  }

  // A tick has time for one of these: the covariance, a path from rest, or a correction of the pose.
  sense(fresh, !propagated && !(pilot.task == Task.Leave && motion == Motion.Off));
  fly(dt);
  if (robot.downforceG > 0) runFan(dt);

  for (let axis = 0; axis < 3; axis++) status[Status.XMm + axis] = state[State.X + axis];
  status[Status.MmPerSecond] = forward.speed;
  status[Status.TurnRadPerSecond] = turnRadPerSecond();
  status[Status.Ticks] = f32(ticks & 0xffffff);
  publish();
  record(micros, motion != Motion.Off && !rawLog[RawLog.Capacity]);
  logRaw(fresh);
  kickWatchdog();
  status[Status.WorstTickMicros] = greater(status[Status.WorstTickMicros], f32((readClock() - began) / perMicro));
}
