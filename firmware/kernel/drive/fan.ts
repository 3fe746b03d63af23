// The suction fan. All that depends on grip follows what it is believed to press with.
import { setFan } from "../../../hal/drivers";
import { Status } from "../../../robot/generated/indices";
import { lesser } from "../math";
import { robot, setDownforce } from "../settings";
import { status } from "../status";
import { FULL_DUTY } from "./motors";

const SPIN_UP_LAGS: f32 = 5;
/** From rest the fan would draw several times its current, so its volts rise over this many lags. */
const RAMP_LAGS: f32 = 1;

/** How long it has run, in `fanLagSeconds`. */
let lags: f32 = 0;

/** What it gives once it has spun up. Suction goes with the square of its speed, and that with its volts. */
export function expectedDownforceG(): f32 {
  const share = lesser(1, (status[Status.BatteryVolts] - (lags > 0 ? 0 : robot.fanSagVolts)) / robot.fanVolts);
  return robot.downforceG * share * share;
}

export function fanIsReady(): bool {
  return lags >= SPIN_UP_LAGS;
}

export function runFan(wanted: bool, dt: f32): void {
  // While it is off, planning may have set the downforce.
  if (!wanted && lags == 0) return;
  lags = wanted ? lags + dt / robot.fanLagSeconds : 0;
  setDownforce(fanIsReady() ? expectedDownforceG() : 0);
  setFan(i32(FULL_DUTY * lesser(1, lags / RAMP_LAGS) * lesser(1, robot.fanVolts / status[Status.BatteryVolts])));
}
