// What the tyres gave, and what they failed to give, in each row. Forces are in g, for a robot with no fan.
import type { Robot } from "../../robot/robot";
import { mean, quantile, sum } from "../fit/statistics";
import { RAD_PER_DEG } from "../world/trig";
import type { Axis, Moment } from "./moments";
import type { Motors } from "./motors";

const G = 9810;
/** A force counts once it has lasted so many rows, and the hardest few of those are noise. */
const [LASTING_ROWS, SHOWN_SHARE] = [5, 0.97];
/** In mm × g². A log with less cornering than this shows less slip than there is. */
const LEAST_CORNERING = 2;
/** At its limit, unless the settings say that it is softer still. */
const [SOFTEST_SLIP_DEG, SLIP_MARGIN] = [10.4, 1.3];

export interface Effort extends Moment {
  /** Across the way that it goes, along it, and to swing the body round. */
  aside: number;
  ahead: number;
  swing: number;
  /** The least grip that could give all three. */
  gripG: number;
  /** What the volts pushed with, beyond the acceleration that followed. */
  lostAhead: number;
  lostSwing: number;
  /** Since the last row: how far it went the way that it pointed, and to the left of that. */
  aheadMm: number;
  asideMm: number;
}

/** Of the pose that the walls have corrected, so over many rows it is the tyres' and not the firmware's model of them. */
function stepOf(before: Moment, now: Moment): Pick<Effort, "aheadMm" | "asideMm"> {
  const seconds = now.seconds - before.seconds;
  const rad = before.headingRad + (seconds * (before.turnRadPerSecond + now.turnRadPerSecond)) / 4;
  const [east, north] = [now.xMm - before.xMm, now.yMm - before.yMm];
  return {
    aheadMm: east * Math.cos(rad) + north * Math.sin(rad),
    asideMm: north * Math.cos(rad) - east * Math.sin(rad),
  };
}

export function effortsOf(moments: readonly Moment[], motors: Motors, robot: Robot): Effort[] {
  const { mmPerVoltSecond, frictionVolts, driveLagSeconds, turnLagSeconds } = motors;
  return moments.map((moment, row) => {
    const { forward, turning } = moment;
    const perG = 1 / (G * moment.weights);
    const pushOf = ({ volts, rubbing, speed }: Axis): number =>
      (perG * (mmPerVoltSecond * (volts - frictionVolts * rubbing) - speed)) / driveLagSeconds;
    const ahead = pushOf(forward);
    const swung = (perG * turning.acceleration * turnLagSeconds) / driveLagSeconds;
    // A gyro shows how the body swung. Without one the log has the wheels' turn, and so the volts show their force.
    const swing = robot.gyroCountsPerDps ? swung : pushOf(turning);
    const aside = perG * forward.speed * moment.turnRadPerSecond;
    const share = ahead > 0 ? robot.aheadGripShare : robot.brakingGripShare;
    const tipped = ((1 / share - 1) * Math.abs(ahead)) / robot.gripG;
    const gripG = Math.hypot(aside, gaveG({ ahead, swing })) / Math.max(0.5, 1 - tipped);
    const lost = { lostAhead: ahead - perG * forward.acceleration, lostSwing: pushOf(turning) - swung };
    return { ...moment, aside, ahead, swing, gripG, ...lost, ...stepOf(moments[row - 1] ?? moment, moment) };
  });
}

/** Along the way that it goes: the mean size of the two tyres' forces. */
export const gaveG = ({ ahead, swing }: Pick<Effort, "ahead" | "swing">): number =>
  Math.max(Math.abs(ahead), Math.abs(swing));

export const lostG = ({ lostAhead, lostSwing }: Effort): number => Math.hypot(lostAhead, lostSwing);

/** The most that the tyres gave, which is their grip if they slid. */
export function shownGripG(efforts: readonly Effort[], share = SHOWN_SHARE): number {
  const lasting = efforts.map((_, row) => mean(efforts.slice(row, row + LASTING_ROWS).map(({ gripG }) => gripG)));
  return quantile(lasting, share);
}

/** How far the body points into a bend that loads it with `gripG`. */
export function fitSlipDeg(efforts: readonly Effort[], gripG: number): number {
  const slipped = -sum(efforts.map(({ asideMm, aside }) => asideMm * aside));
  const cornered = sum(efforts.map(({ aheadMm, aside }) => Math.abs(aheadMm) * aside ** 2));
  return (gripG * slipped) / (cornered + LEAST_CORNERING) / RAD_PER_DEG;
}

/** Tyres that slip further than this at `gripG` have less grip than that. */
export const mostSlipDeg = ({ slipDeg }: Robot): number => Math.max(SOFTEST_SLIP_DEG, SLIP_MARGIN * slipDeg);
