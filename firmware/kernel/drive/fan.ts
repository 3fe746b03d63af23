// The suction fan. All that depends on grip follows what it is believed to press with.
import { setFan } from "../../../hal/drivers";
import { Status } from "../../../robot/generated/indices";
import { FanLags, RawLog } from "../../abi";
import { lesser } from "../math";
import { wantsFan } from "../pilot/pilot";
import { rawLog } from "../pilot/raw-log";
import { fault } from "../pilot/safety";
import { robot, setDownforce, shareOfFullGrip } from "../settings";
import { status } from "../status";
import { FULL_DUTY } from "./motors";

/** How long it has run, in `fanLagSeconds`. */
let lags: f32 = 0;

/** What it gives once it has spun up. Suction goes with the square of its speed, and that with its volts. */
export function expectedDownforceG(): f32 {
  const share = lesser(1, (status[Status.BatteryVolts] - (lags > 0 ? 0 : robot.fanSagVolts)) / robot.fanVolts);
  return robot.downforceG * share * share;
}

/** The share of its steering gain that it lacks the grip for now. A gain that suits the fan weaves without it. */
export function lostAgility(): f32 {
  return 1 - sqrt<f32>(shareOfFullGrip());
}

function isReady(): bool {
  return lags >= f32(FanLags.SpinUp);
}

export function waitsForFan(): bool {
  return wantsFan() && !isReady();
}

export function runFan(dt: f32): void {
  const testTicks = fault ? 0 : max(0, rawLog[RawLog.FanTicks] - 1);
  rawLog[RawLog.FanTicks] = testTicks;
  const wanted = wantsFan() || testTicks > 0;
  // While it is off, planning may have set the downforce.
  if (!wanted && lags == 0) return;
  lags = wanted ? lags + dt / robot.fanLagSeconds : 0;
  setDownforce(isReady() ? expectedDownforceG() : 0);
  setFan(
    i32(FULL_DUTY * lesser(1, lags / f32(FanLags.Ramp)) * lesser(1, robot.fanVolts / status[Status.BatteryVolts])),
  );
}
