// A robot that is far from its file goes astray in a ring that is right. These find such mistakes in any part of a log.
import type { Robot } from "../../robot/robot";
import { intervalsOf } from "./drive-model";
import { error, type Finding, RUN_SETUP } from "./findings";
import { fitMotors } from "./fit-drive";
import type { Log, Look } from "./log";
import { mean, sum } from "../../sim/fit/statistics";
import { gyroRads, matchSurvey, wheelsRad } from "./survey-match";

/** A track that was measured with a ruler, and tyres that scrub, stay within this ratio. */
const MOST_TURN_RATIO = 1.4;
const LEAST_TURN_RAD = 0.05;
/** Without a gyro it takes this much of a turn, by the wheels, for the walls to show its scale. */
const LEAST_SWEEP_RAD = 3;
const SCALES = Array.from({ length: 121 }, (_, step) => 1.03 ** (step - 60));
const LEAST_MATCH = 0.85;
/** Of what the file leaves unmatched: another explanation must leave less than this. */
const BETTER_SHARE = 0.5;
/** The laps' rows lie too far apart to show a lag well. */
const MOST_MOTOR_RATIOS = { mmPerVoltSecond: 1.5, turnLagSeconds: 2 };
const MOST_MOTOR_ERROR = 0.25;
const LEAST_MOVING_ROWS = 15;
/** Something may really have been hit in these. */
const LAST_ROWS = 3;

const mistake = (text: string): Finding => error("setup", `${text}. ${RUN_SETUP}.`);
const isWithin = (ratio: number, most: number): boolean => ratio < most && ratio > 1 / most;
const isBetter = (match: number, than: number): boolean => match > LEAST_MATCH && 1 - match < BETTER_SHARE * (1 - than);
const times = (ratio: number): string => `${Number(ratio.toPrecision(2))} times`;

function bestScale(scales: number[], matchAt: (scale: number) => number): [scale: number, match: number] {
  return scales.map((scale): [number, number] => [scale, matchAt(scale)]).reduce((a, b) => (b[1] > a[1] ? b : a));
}
const LIKELY_SCALES = SCALES.filter((scale) => isWithin(scale, MOST_TURN_RATIO));

function judgeGyro(robot: Robot, looks: Look[]): Finding[] {
  const [felt, counted] = [gyroRads(robot, looks), looks.map((look) => wheelsRad(robot, look))];
  if (sum(counted.map(Math.abs)) < LEAST_TURN_RAD) return [];
  const ratio = sum(counted.map((rad, at) => rad * felt[at])) / sum(counted.map((rad) => rad * rad));
  if (ratio < 0)
    return [
      mistake("The gyro turns the other way from the wheels: its board is turned over, or the wheels are swapped"),
    ];
  if (isWithin(ratio, MOST_TURN_RATIO)) return [];
  const text = `By the gyro it turns ${times(ratio)} as far as its wheels count`;
  return [mistake(`${text}, so mmPerCount, trackMm or gyroCountsPerDps is wrong`)];
}

function judgeScale(robot: Robot, looks: Look[]): Finding[] {
  if (sum(looks.map((look) => Math.abs(wheelsRad(robot, look)))) < LEAST_SWEEP_RAD) return [];
  const matchAt = (scale: number): number =>
    mean(robot.sensors.map((sensor, index) => matchSurvey(robot, looks, index, sensor, scale)));
  const [scale, match] = bestScale(SCALES, matchAt);
  if (!isBetter(match, bestScale(LIKELY_SCALES, matchAt)[1])) return [];
  return [
    mistake(`By the walls it turns ${times(scale)} as far as its wheels count, so mmPerCount or trackMm is wrong`),
  ];
}

export function findSwappedSensors(robot: Robot, { surveys }: Log): Finding[] {
  const { sensors } = robot;
  const best = (a: number, b: number, [asA, asB]: number[]): number =>
    bestScale(LIKELY_SCALES, (scale) =>
      Math.min(
        matchSurvey(robot, surveys, a, sensors[asA], scale),
        matchSurvey(robot, surveys, b, sensors[asB], scale),
      ),
    )[1];
  const pairs = sensors.flatMap((_, a) => sensors.slice(0, a).map((_, b) => [b, a]));
  const swaps = pairs
    .filter(([a, b]) => sensors[a].kind === sensors[b].kind)
    .map(([a, b]) => ({ a, b, match: best(a, b, [b, a]) }))
    .filter(({ a, b, match }) => isBetter(match, best(a, b, [a, b])));
  // A swapped sensor may pass for a neighbour of its mate too.
  const rivals = ({ a, b }: (typeof swaps)[0]): typeof swaps =>
    swaps.filter((other) => [other.a, other.b].some((index) => index === a || index === b));
  return swaps
    .filter((swap) => rivals(swap).every(({ match }) => match <= swap.match))
    .map(({ a, b }) =>
      mistake(`${sensors[a].name} and ${sensors[b].name} are swapped: each reads what the other should`),
    );
}

function judgeMotors(robot: Robot, log: Log): Finding[] {
  const rows = [...log.surveys, ...log.looks.flat()].slice(0, -LAST_ROWS);
  if (rows.filter(({ leftCounts, rightCounts }) => leftCounts || rightCounts).length < LEAST_MOVING_ROWS) return [];
  const [found, trace] = fitMotors(robot, intervalsOf(rows, robot.mmPerCount));
  const wrong = (["mmPerVoltSecond", "turnLagSeconds"] as const)
    .filter((name) => !isWithin(found[name] / robot[name], MOST_MOTOR_RATIOS[name]))
    .map((name) => `${name} is about ${Number(found[name].toPrecision(2))}, not ${robot[name]}`);
  if (!wrong.length || !(trace.error < MOST_MOTOR_ERROR)) return [];
  return [mistake(`The motors are not those of the robot file, or mmPerCount is wrong: ${wrong.join(", and ")}`)];
}

/** Each kind makes those after it seem wrong too. */
export function findMistakes(robot: Robot, log: Log): Finding[] {
  const scale = (robot.gyroCountsPerDps ? judgeGyro : judgeScale)(robot, log.surveys);
  if (scale.length) return scale;
  const swaps = findSwappedSensors(robot, log);
  return swaps.length ? swaps : judgeMotors(robot, log);
}
