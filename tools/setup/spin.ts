// A spin in a cell with one side open. Each sensor's place makes a pattern of its own, which tells whose readings are whose.
import { Order, Ranged, Row } from "../../firmware/calibrate/format";
import type { Robot, Sensor } from "../../robot/robot";
import type { RobotFile } from "../../robot/schema";
import { isReflective } from "../../robot/sensor-kinds";
import { emittersOf } from "../../robot/sensors";
import { mean, rootMeanSquare } from "../../sim/fit/statistics";
import { set, type Step } from "../calibrate/steps";
import { type Desk, record, sumOf } from "./desk";

/** A whole turn, even if the track is still a tenth out. */
const SPIN_DEGREES = 400;
const DEGREES_PER_SECOND = 200;
const ROW_CELLS = 0.06;
const GRIP_SHARE = 0.25;
/** No survey has taken out the gyro's bias, which would leave each spin short of where the last began. */
const ZERO_GYRO: Step[] = [[Order.Rest, 200], [Order.Note], [Order.Rest, 500], [Order.ZeroGyro]];
const RAD_PER_DEG = Math.PI / 180;
const range = (from: number, step: number, count: number): number[] =>
  Array.from({ length: count }, (_, at) => from + at * step);
/** What a half turn by hand may leave of the track, and a hand of the heading. */
const TRACK_FACTORS = range(0.76, 0.02, 28);
const START_DEGREES = range(-8, 4, 5);

/** What one of the board's inputs read. */
export interface Channel {
  /** The emitter group that lights it most, by number. */
  group: number;
  /** Whether it fell with light, where the board expects a rise. */
  isInverted: boolean;
  readings: number[];
  darkCounts: number[];
  /** At each reading: how far the right wheel had gone beyond the left. */
  leadsMm: number[];
}

export interface Turn {
  trackMm: number;
  startDeg: number;
}

export const spreadOf = (values: number[], middle = mean(values)): number =>
  rootMeanSquare(values.map((value) => value - middle));

/** With every sensor lit by each emitter group in turn, since those wires may be crossed too. */
export async function spinInCell(desk: Desk, robot: RobotFile): Promise<Channel[]> {
  const { mmPerVoltSecond, driveLagSeconds, turnLagSeconds, frictionVolts, sensors } = robot;
  const channels: Channel[] = [];
  for (let group = 0; group < Math.max(1, emittersOf(sensors).length); group++) {
    const steps: Step[] = [
      ...set({ mmPerVoltSecond, driveLagSeconds, turnLagSeconds, frictionVolts, searchGripShare: GRIP_SHARE }),
      [Order.Light, group],
      [Order.Rest, 50],
      ...(robot.gyroCountsPerDps ? ZERO_GYRO : []),
      [Order.Log, Row.Spins, Math.ceil(ROW_CELLS * robot.cellMm), 200],
      [Order.Spin, SPIN_DEGREES, DEGREES_PER_SECOND],
      [Order.Spin, -SPIN_DEGREES, DEGREES_PER_SECOND],
    ];
    const looks = (await record(desk, robot, steps)).looks.flat();
    let leadMm = 0;
    const leadsMm = looks.map(
      ({ leftCounts, rightCounts }) => (leadMm += (rightCounts - leftCounts) * robot.mmPerCount),
    );
    sensors.forEach((sensor, at) => {
      const raw = looks.map(({ readings }) => readings[at]);
      if (group && (!isReflective(sensor) || spreadOf(raw) <= spreadOf(channels[at].readings))) return;
      const isInverted = mean(raw) < -spreadOf(raw) / 2;
      const darkCounts = looks.map(({ darkCounts }) => (isInverted ? Ranged.Invalid - darkCounts[at] : darkCounts[at]));
      channels[at] = {
        group,
        isInverted,
        readings: raw.map((counts) => (isInverted ? -counts : counts)),
        darkCounts,
        leadsMm,
      };
    });
  }
  return channels;
}

export const headingsOf = ({ leadsMm }: Channel, { trackMm, startDeg }: Turn): number[] =>
  leadsMm.map((mm) => startDeg + mm / trackMm / RAD_PER_DEG);

/** The wall that a sensor's beam meets, with the robot turned so far left of the opening; nothing, in the opening. */
export function wallAt(robot: Robot, sensor: Sensor, headingDeg: number): { mm: number; facing: number } | undefined {
  const [body, beam] = [headingDeg, headingDeg + sensor.aimDeg].map((degrees) => degrees * RAD_PER_DEG);
  const ahead = sensor.xMm * Math.cos(body) - sensor.yMm * Math.sin(body);
  const aside = sensor.xMm * Math.sin(body) + sensor.yMm * Math.cos(body);
  const [cos, sin] = [Math.cos(beam), Math.sin(beam)];
  const faceMm = (robot.cellMm - robot.wallMm) / 2;
  const toSideMm = (faceMm - Math.sign(sin) * aside) / Math.abs(sin);
  const toBackMm = (faceMm + ahead) / -cos;
  if (cos < 0 && toBackMm < toSideMm) return { mm: toBackMm, facing: -cos };
  return ahead + toSideMm * cos < faceMm + robot.wallMm ? { mm: toSideMm, facing: Math.abs(sin) } : undefined;
}

/** About the inverse of the range, at each whole degree, over the width of the beam. */
function patternOf(robot: Robot, sensor: Sensor): number[] {
  return range(0, 1, 360).map((degrees) =>
    sumOf([-0.4, 0, 0.4], (share) => {
      const wall = wallAt(robot, { ...sensor, aimDeg: sensor.aimDeg + share * sensor.beamDeg }, degrees);
      return wall ? (isReflective(sensor) ? Math.sqrt(wall.facing) : 1) / Math.max(wall.mm, sensor.nearestMm ?? 1) : 0;
    }),
  );
}

function nearnessOf({ kind }: Sensor, reading: number): number {
  if (kind === "vl53l0x") return 1 / Math.max(reading, 20);
  return kind === "reflective" ? Math.sqrt(Math.max(0, reading)) : reading;
}

function correlation(a: number[], b: number[]): number {
  const [middleA, middleB] = [mean(a), mean(b)];
  const together = mean(a.map((value, at) => (value - middleA) * (b[at] - middleB)));
  return together / (spreadOf(a, middleA) * spreadOf(b, middleB)) || 0;
}

/** How well each channel follows each sensor's pattern, from -1 to 1, at the track and heading that suit them best. */
export function matchChannels(robot: Robot, channels: Channel[]): Turn & { scores: number[][] } {
  const { sensors } = robot;
  const patterns = sensors.map((sensor) => patternOf(robot, sensor));
  const nearness = channels.map(({ readings }, at) => readings.map((reading) => nearnessOf(sensors[at], reading)));
  const turns = TRACK_FACTORS.flatMap((factor) =>
    START_DEGREES.map((startDeg) => ({ trackMm: factor * robot.trackMm, startDeg })),
  );
  const matches = turns.map((turn) => {
    const scores = channels.map((channel, at) => {
      const degrees = headingsOf(channel, turn).map((heading) => (Math.round(heading) + 720) % 360);
      const scoreOf = (pattern: number[]): number =>
        correlation(
          nearness[at],
          degrees.map((heading) => pattern[heading]),
        );
      return patterns.map((pattern, other) => (sensors[other].kind === sensors[at].kind ? scoreOf(pattern) : -1));
    });
    return { ...turn, scores, total: sumOf(scores, (row) => Math.max(...row)) };
  });
  return matches.reduce((best, match) => (match.total > best.total ? match : best));
}
