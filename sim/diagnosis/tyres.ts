// What the tyres gave, and what they failed to give, in each row. Forces are in g, for a robot with no fan.
import type { Robot } from "../../robot/robot";
import { mean, quantile, sum } from "../fit/statistics";
import type { Axis, Moment } from "./moments";
import type { Motors } from "./motors";

const G = 9810;
const LEAST_MM_PER_SECOND = 100;
/** A force counts once it has lasted so many rows, and the hardest few of those are noise. */
const [LASTING_ROWS, SHOWN_SHARE] = [5, 0.97];
/** In g². A log with less cornering than this shows less slip than there is. */
const LEAST_CORNERING = 0.2;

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
  /** How far it went to the left of where it pointed, over the way that it went, since the last row. */
  slipRad: number;
}

/** Of the pose that the walls have corrected, so over many rows it is the tyres' and not the firmware's model of them. */
function slipRadOf(before: Moment, now: Moment): number {
  const seconds = now.seconds - before.seconds;
  const rad = before.headingRad + (seconds * (before.turnRadPerSecond + now.turnRadPerSecond)) / 4;
  const asideMm = (now.yMm - before.yMm) * Math.cos(rad) - (now.xMm - before.xMm) * Math.sin(rad);
  return asideMm / (seconds * Math.max(LEAST_MM_PER_SECOND, Math.abs(now.forward.speed))) || 0;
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
    const gripG = Math.hypot(aside, Math.max(Math.abs(ahead), Math.abs(swing))) / Math.max(0.5, 1 - tipped);
    const lost = { lostAhead: ahead - perG * forward.acceleration, lostSwing: pushOf(turning) - swung };
    return { ...moment, aside, ahead, swing, gripG, ...lost, slipRad: slipRadOf(moments[row - 1] ?? moment, moment) };
  });
}

export const lostG = ({ lostAhead, lostSwing }: Effort): number => Math.hypot(lostAhead, lostSwing);

/** The most that the tyres gave, which is their grip if they slid. */
export function shownGripG(efforts: readonly Effort[]): number {
  const lasting = efforts.map((_, row) => mean(efforts.slice(row, row + LASTING_ROWS).map(({ gripG }) => gripG)));
  return quantile(lasting, SHOWN_SHARE);
}

/** How far the body points into a bend, for each g of cornering. */
export const fitSlipRadPerG = (efforts: readonly Effort[]): number =>
  -sum(efforts.map(({ slipRad, aside }) => slipRad * aside)) /
  (sum(efforts.map(({ aside }) => aside ** 2)) + LEAST_CORNERING);
