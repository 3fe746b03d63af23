// Fits the motors to a log:  volts = (speed + lag × acceleration) / mmPerVoltSecond + friction,  on each axis.
import type { Robot } from "../../robot/robot";
import { NormalEquations, Unknowns } from "../fit/least-squares";
import { median } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import type { Finding } from "./diagnosis";
import type { Moment } from "./moments";

export type Motors = Pick<Robot, "mmPerVoltSecond" | "driveLagSeconds" | "turnLagSeconds" | "frictionVolts">;

const PASSES = 6;
/** The errors of so many rows on end go together, so they count as one. */
const ALIKE_ROWS = 4;
/** A row that is out by this many times the median has half the weight: its tyres were sliding. */
const OUTLYING = 1.5;
const LEAST_ERROR_VOLTS = 0.02;
/** Of each setting. Friction is held closer, since a log at one speed cannot tell it from a weak motor. */
const [DEVIATION, FRICTION_DEVIATION, UNEQUAL_DEVIATION] = [2, 0.2, 0.1];
/** The same motors drive both axes, so their lags are out by much the same share. A survey shows only one. */
const LAGS_DEVIATION = 0.1;
/** A slower axis is sticking, or crossing its backlash. */
const ROLLING_CELLS_PER_SECOND = 0.3;

export function fitMotors(moments: readonly Moment[], robot: Robot): Motors {
  const unknowns = new Unknowns();
  const { values } = unknowns;
  const believe = (value: number, share = DEVIATION): number => unknowns.add(value, share * value + 1e-9);
  const perSpeed = believe(1 / robot.mmPerVoltSecond);
  const lags = [robot.driveLagSeconds, robot.turnLagSeconds].map((lag) => believe(lag / robot.mmPerVoltSecond));
  const friction = believe(robot.frictionVolts, FRICTION_DEVIATION);
  const unequal = unknowns.add(0, UNEQUAL_DEVIATION / robot.mmPerVoltSecond);
  const set = [...values];

  const axes = [0, 1].map((axis) =>
    moments.flatMap(({ forward, turning }) => {
      const [own, other] = axis ? [turning, forward] : [forward, turning];
      const slopes = [
        [perSpeed, own.speed],
        [lags[axis], own.acceleration],
        [friction, own.rubbing],
        [unequal, other.speed],
      ];
      return Math.abs(own.speed) > ROLLING_CELLS_PER_SECOND * robot.cellMm ? { volts: own.volts, slopes } : [];
    }),
  );
  for (let pass = 0; pass < PASSES; pass++) {
    const equations = new NormalEquations(unknowns);
    equations.nearZero(LAGS_DEVIATION, [lags[0], 1 / set[lags[0]]], [lags[1], -1 / set[lags[1]]]);
    for (const rows of axes) {
      const errors = rows.map(({ volts, slopes }) => slopes.reduce((rest, [at, by]) => rest - values[at] * by, volts));
      const usual = OUTLYING * Math.max(LEAST_ERROR_VOLTS, median(errors.map(Math.abs)));
      rows.forEach(({ slopes }, row) => {
        for (const [at, by] of slopes) equations.slope(at, by);
        equations.measure(errors[row], 1 / (ALIKE_ROWS * (usual ** 2 + errors[row] ** 2)));
      });
    }
    equations.solve();
  }
  const [driveLagSeconds, turnLagSeconds] = lags.map((lag) => values[lag] / values[perSpeed]);
  return { mmPerVoltSecond: 1 / values[perSpeed], driveLagSeconds, turnLagSeconds, frictionVolts: values[friction] };
}

/** The robot learns motors that are out by less than this factor, and comes to no harm. */
const TOLERATED = 1.35;

export function blameMotors(motors: Motors, robot: Robot): Finding | undefined {
  const speedShare = motors.mmPerVoltSecond / robot.mmPerVoltSecond;
  // Tyres that slide make one axis seem heavy or light, so the axis that is nearer to its setting counts.
  const [pushShare] = (["driveLagSeconds", "turnLagSeconds"] as const)
    .map((lag) => (speedShare * robot[lag]) / motors[lag])
    .sort((a, b) => Math.abs(Math.log(a)) - Math.abs(Math.log(b)));
  const isWeak = Math.min(speedShare, pushShare) < 1 / TOLERATED;
  if (!isWeak && !(Math.max(speedShare, pushShare) > TOLERATED)) return;
  const [speed, push] = [speedShare, pushShare].map((share) => `${(100 * share).toFixed(0)}%`);
  const { frictionVolts, ...changes } = motors;
  return {
    cause: isWeak ? "weak-motors" : "strong-motors",
    evidence: `Each volt gave ${speed} of the speed and ${push} of the acceleration that its settings promise.`,
    advice: isWeak ? "Check the gears and the motors' supply, and run `micromouse setup`." : "Run `micromouse setup`.",
    changes: tidy(changes, 3),
  };
}
