// The motors' four constants, from nudges that grow for as long as the tyres can take them. The model is the one that
// the firmware drives by. For each lag it is linear in the rest, so the file's figures are not needed even as a guess:
//
//   lag * acceleration = mmPerVoltSecond * (volts - frictionVolts) - speed
import { Matrix, solve } from "ml-matrix";
import { Order } from "../../firmware/calibrate/format";
import { wiresOf } from "../../hal/stm32f4/wires";
import type { RobotFile } from "../../robot/schema";
import { SETTINGS } from "../../robot/settings";
import { type Interval, intervalsOf, TICK_SECONDS } from "../calibrate/drive-model";
import type { Step } from "../calibrate/steps";
import { MM_PER_SECOND2_PER_G } from "../calibrate/track";
import { type Desk, logWheels, record, rounded, SetupError, sumOf } from "./desk";

const NUDGES_CELLS = [0.06, 0.17, 0.5];
const RISE_SHARE_PER_SECOND = 0.3;
/** Of `frictionVolts`. Any slower, and one motor would be well away before the other had broken free. */
const LEAST_RISE_PER_SECOND = 5;
const ROW_MS = 8;
/** The next nudge would go twice as fast. If that would add this much to its braking, it rises more slowly, and is the last. */
const MOST_GRIP_SHARE = 0.5;
const SLOWING = 3;
/** Backlash, at the start, and the last creep to rest are left out. */
const EDGE_MM = 1;
const LEAST_ROWS = 5;
/** The search for the lag starts here, and tries each factor both ways. */
const FIRST_LAG_SECONDS = 0.1;
const LAG_FACTORS = [2, 2, 2, 2, 1.4, 1.2, 1.1, 1.05, 1.02];

interface Axis {
  mmPerVoltSecond: number;
  frictionVolts: number;
  lagSeconds: number;
  errorMm: number;
}

/** The rows in which both wheels are well under way, since one motor may stick for longer than the other. */
function underWay(rows: Interval[]): Interval[] {
  const firstMoving = (ordered: Interval[], edgeMm: number): number => {
    let [leftMm, rightMm] = [0, 0];
    const at = ordered.findIndex(({ speeds: [ahead, turning], ticks }) => {
      leftMm += (ahead - turning) * ticks * TICK_SECONDS;
      rightMm += (ahead + turning) * ticks * TICK_SECONDS;
      return Math.min(Math.abs(leftMm), Math.abs(rightMm)) > edgeMm;
    });
    return at < 0 ? ordered.length : at + 1;
  };
  return rows.slice(firstMoving(rows, EDGE_MM), rows.length - firstMoving([...rows].reverse(), EDGE_MM / 2) + 1);
}

/** By position, since speeds from a coarse encoder are mostly noise. Each move has its own first place and speed. */
function fitWithLag(moves: Interval[][], axis: number, lagSeconds: number): Axis {
  const terms: number[][] = [];
  const places: number[] = [];
  moves.forEach((rows, move) => {
    const way = Math.sign(sumOf(rows, ({ speeds }) => speeds[axis]));
    // What each of the volts, the friction and a first speed would do alone.
    const [parts, partSpeeds] = [
      [0, 0, 0],
      [0, 0, 1],
    ];
    let mm = 0;
    for (const { speeds, volts, ticks } of rows) {
      const dt = ticks * TICK_SECONDS;
      mm += way * speeds[axis] * dt;
      [way * volts[axis], -1, 0].forEach((drive, at) => {
        const change = (drive - partSpeeds[at]) * (1 - Math.exp(-dt / lagSeconds));
        parts[at] += drive * dt - lagSeconds * change;
        partSpeeds[at] += change;
      });
      terms.push([parts[0], parts[1], ...moves.flatMap((_, other) => (other === move ? [parts[2], 1] : [0, 0]))]);
      places.push(mm);
    }
  });
  const [matrix, measured] = [new Matrix(terms), Matrix.columnVector(places)];
  const fitted = solve(matrix, measured);
  const [mmPerVoltSecond, friction] = fitted.to1DArray();
  const errorMm = matrix.mmul(fitted).sub(measured).norm("frobenius");
  return { mmPerVoltSecond, frictionVolts: friction / mmPerVoltSecond, lagSeconds, errorMm };
}

function fitAxis(moves: Interval[][], axis: number): Axis {
  let best = fitWithLag(moves, axis, FIRST_LAG_SECONDS);
  for (const factor of LAG_FACTORS) {
    const tries = [factor, 1 / factor].map((by) => fitWithLag(moves, axis, by * best.lagSeconds));
    best = tries.reduce((least, fit) => (fit.errorMm < least.errorMm ? fit : least), best);
  }
  return best;
}

/** Axis 0 is straight ahead, and 1 spins. It ends where it began. */
async function measureAxis(desk: Desk, robot: RobotFile, axis: number): Promise<Axis> {
  const moves: Interval[][] = [];
  let fit: Axis | undefined;
  let slowing = 1;
  for (const cells of NUDGES_CELLS) {
    const rise =
      1000 *
      Math.max((RISE_SHARE_PER_SECOND * robot.driveLimitVolts) / slowing, LEAST_RISE_PER_SECOND * robot.frictionVolts);
    for (const way of [rise, -rise]) {
      const nudge: Step = [Order.Nudge, axis ? -way : way, way, cells * robot.cellMm];
      const log = await record(desk, robot, [logWheels(ROW_MS * Math.sqrt(slowing)), nudge]);
      const rows = underWay(intervalsOf(log.samples.flat(), robot.mmPerCount));
      if (rows.length >= LEAST_ROWS) moves.push(rows);
    }
    if (!moves.length) continue;
    fit = fitAxis(moves, axis);
    if (slowing > 1) break;
    const fastest = Math.max(...moves.flat().map(({ speeds }) => Math.abs(speeds[axis])));
    const braking = (2 * fastest) / fit.lagSeconds;
    if (braking > MOST_GRIP_SHARE * robot.gripG * MM_PER_SECOND2_PER_G) slowing = SLOWING;
  }
  if (!fit) throw new SetupError("one wheel hardly turned with the other: look for what binds it");
  return fit;
}

export async function measureMotors(desk: Desk, robot: RobotFile): Promise<RobotFile> {
  const ahead = await measureAxis(desk, robot, 0);
  if (ahead.lagSeconds > SETTINGS.driveLagSeconds.max) {
    const { leftMotor, rightMotor } = wiresOf(robot);
    const pins = [leftMotor, rightMotor].map(({ pwm, in1, in2 }) => pwm ?? `${in1}, ${in2}`).join(" and ");
    throw new SetupError(
      `the motors coast when they are not driven, and must brake: the pulses on ${pins} belong on a TB6612's PWM, ` +
        "a DRV8835's ENABLE in phase mode, or both inputs of a two-input driver, never an enable that lets its outputs float",
    );
  }
  const turning = await measureAxis(desk, robot, 1);
  // A nudge that is short beside the lag shows little but the acceleration for each volt, so that is what is kept.
  const mmPerVoltSecond = Math.min(ahead.mmPerVoltSecond, SETTINGS.mmPerVoltSecond.max);
  const lagOf = (axis: Axis): number => rounded((axis.lagSeconds * mmPerVoltSecond) / axis.mmPerVoltSecond);
  return {
    ...robot,
    mmPerVoltSecond: rounded(mmPerVoltSecond),
    driveLagSeconds: lagOf(ahead),
    turnLagSeconds: lagOf(turning),
    frictionVolts: rounded(Math.max(0, ahead.frictionVolts)),
  };
}
