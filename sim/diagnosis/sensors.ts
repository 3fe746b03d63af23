// Where each sensor points, by the turn of its beam that best explains its readings on the robot's own map.
import type { Robot, Sensor } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";
import { clamp, mean, median, quantile, sum } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import { type Heading, type Maze, wallState } from "../maze/maze";
import { RAD_PER_DEG } from "../world/trig";
import type { Finding } from "./diagnosis";
import { type Moment, momentSeconds, NEAR_CELLS } from "./moments";

const STEP_DEG = 2;
const MOST_STEPS = 22;
const REACH_CELLS = 3;
/** A fainter echo is lost in stray light. */
const FAINT = 0.03;
/** A reading that is out by this, as the logarithm of a ratio, counts as half wrong. */
const HALF_WRONG = 0.35;
const DARKEST_SHARE = 0.05;
const MOST_GAIN = 1.8;
/** A sensor may have been knocked a moment ago, so only the last rows count. */
const MOST_ROWS = 250;
/** The robot learns a smaller turn. */
const LEAST_TURN_DEG = 10;
const [LEAST_MISFIT, LEAST_EXPLAINED] = [0.35, 0.2];
/** A robot that is not where it believes misreads with every sensor, so the one to blame must stand out by this much. */
const STANDING_OUT = 0.12;
const LEAST_TURNED_RAD = 4;
/** An echo that no sensor could miss. */
const PLAIN = 0.15;
const [LEAST_MISSED_ROWS, LEAST_MISSED_SHARE] = [10, 0.1];

type Hit = [mm: number, facing: number];

/** Where a ray ends if every unknown wall is there, and if none is. Posts are too small to count. */
export function castRay(map: Maze, robot: Robot, xMm: number, yMm: number, rad: number): [Hit, Hit] {
  const { cellMm } = robot;
  const [east, north] = [Math.cos(rad), Math.sin(rad)];
  let [column, row] = [Math.floor(xMm / cellMm), Math.floor(yMm / cellMm)];
  let unknown: Hit | undefined;
  while (column >= 0 && row >= 0 && column < map.width && row < map.height) {
    const toSide = Math.abs(((column + +(east > 0)) * cellMm - xMm) / east);
    const toEnd = Math.abs(((row + +(north > 0)) * cellMm - yMm) / north);
    const isSide = toSide < toEnd;
    const facing = Math.abs(isSide ? east : north);
    const hit: Hit = [Math.max(0, Math.min(toSide, toEnd) - robot.wallMm / 2 / facing), facing];
    if (hit[0] > REACH_CELLS * cellMm) break;
    const heading: Heading = isSide ? (east > 0 ? 1 : 3) : north > 0 ? 0 : 2;
    const state = wallState(map, row * map.width + column, heading);
    if (state === "closed") return [unknown ?? hit, hit];
    if (state === "unknown") unknown ??= hit;
    if (isSide) column += Math.sign(east);
    else row += Math.sign(north);
  }
  return [unknown ?? [Infinity, 1], [Infinity, 1]];
}

/** For each turn of the beam, from the furthest right: the echo with the unknown walls, and without. */
function expectEchoes(moment: Moment, sensor: Sensor, steps: number, map: Maze, robot: Robot): number[][] {
  const isRange = isRangeSensor(sensor);
  const lateSeconds = isRange ? (sensor.delayMs + sensor.periodMs / 2) / 1000 : 0;
  const rad = moment.headingRad - lateSeconds * moment.turnRadPerSecond;
  const aheadMm = sensor.xMm - lateSeconds * moment.forward.speed;
  const xMm = moment.xMm + aheadMm * Math.cos(rad) - sensor.yMm * Math.sin(rad);
  const yMm = moment.yMm + aheadMm * Math.sin(rad) + sensor.yMm * Math.cos(rad);
  const offsetMm = isRange ? 0 : sensor.offsetMm;
  const echo = ([mm, facing]: Hit): number =>
    Math.min(1, (isRange ? 1 : facing) * ((NEAR_CELLS * robot.cellMm + offsetMm) / (mm + offsetMm)) ** 2);
  const half = Math.round(sensor.beamDeg / 2 / STEP_DEG);
  const rays = Array.from({ length: 2 * (steps + half) + 1 }, (_, ray) => {
    const deg = sensor.aimDeg + (ray - steps - half) * STEP_DEG;
    return castRay(map, robot, xMm, yMm, rad + deg * RAD_PER_DEG).map(echo);
  });
  return [0, 1].map((kind) => {
    const beams = new Array<number>(2 * steps + 1).fill(0);
    for (let turn = 0; turn < beams.length; turn++)
      for (let ray = 0; ray <= 2 * half; ray++) beams[turn] += rays[turn + ray][kind] / (2 * half + 1);
    return beams;
  });
}

const strayOf = (moments: readonly Moment[], index: number): number =>
  Math.min(
    2 * FAINT,
    quantile(
      moments.map(({ echoes }) => echoes[index]),
      DARKEST_SHARE,
    ),
  );

/** From 0 to 1, for each turn of the beam up to `steps` either way: how badly the readings fit. */
function findMisfits(moments: readonly Moment[], index: number, steps: number, map: Maze, robot: Robot): number[] {
  const sensor = robot.sensors[index];
  const echoes = moments.map((moment) => moment.echoes[index]);
  const stray = strayOf(moments, index);
  const expected = moments.map((moment) => expectEchoes(moment, sensor, steps, map, robot));
  return Array.from({ length: 2 * steps + 1 }, (_, turn) => {
    const errorsAt = (gain: number): number[] =>
      expected.map(([closed, open], row) => {
        const read = Math.min(1, Math.max(0, echoes[row] - stray) / gain) + FAINT;
        const [one, other] = [Math.log(read / (closed[turn] + FAINT)), Math.log(read / (open[turn] + FAINT))];
        return Math.abs(one) < Math.abs(other) ? one : other;
      });
    // This maze may be brighter than the one in which it was calibrated.
    const bright = errorsAt(1).filter((_, row) => echoes[row] - stray > 2 * FAINT);
    const gain = clamp(Math.exp(median(bright) || 0), 1 / MOST_GAIN, MOST_GAIN);
    return mean(errorsAt(gain).map((error) => error ** 2 / (error ** 2 + HALF_WRONG ** 2)));
  });
}

/** One that has been dark to the end, while known walls passed close by. */
function blameDarkSensor(moments: readonly Moment[], map: Maze, robot: Robot): Finding | undefined {
  for (const [index, sensor] of robot.sensors.entries()) {
    const stray = strayOf(moments, index);
    const dark = moments.slice(moments.findLastIndex(({ echoes }) => echoes[index] > stray + FAINT) + 1);
    const missed = dark.filter((moment) => expectEchoes(moment, sensor, 0, map, robot)[1][0] > PLAIN);
    if (missed.length < Math.max(LEAST_MISSED_ROWS, LEAST_MISSED_SHARE * dark.length)) continue;
    const seconds = dark.length * momentSeconds(robot);
    const evidence = `${sensor.name} read nothing in its last ${seconds.toFixed(1)} s of driving, with walls in plain view.`;
    return { cause: "dark-sensor", evidence, advice: "Check its wires, and look for a lamp or sunlight there." };
  }
}

function blameAim(moments: readonly Moment[], map: Maze, robot: Robot): Finding | undefined {
  // Along a corridor, a turned beam looks like a dim wall or a wrong pose.
  const turnedRad = sum(moments.map(({ turnRadPerSecond }) => Math.abs(turnRadPerSecond))) * momentSeconds(robot);
  if (turnedRad < LEAST_TURNED_RAD) return;
  const asSet = robot.sensors.map((_, index) => findMisfits(moments, index, 0, map, robot)[0]);
  const suspects = asSet.flatMap((misfit, index) => {
    if (!(misfit > Math.max(LEAST_MISFIT, mean(asSet.toSpliced(index, 1)) + STANDING_OUT))) return [];
    const misfits = findMisfits(moments, index, MOST_STEPS, map, robot);
    const least = Math.min(...misfits);
    const turnedDeg = (misfits.indexOf(least) - MOST_STEPS) * STEP_DEG;
    return { sensor: robot.sensors[index], turnedDeg, explained: 1 - least / misfit };
  });
  const worst = suspects.sort((a, b) => b.explained - a.explained).at(0);
  if (!worst || worst.explained < LEAST_EXPLAINED || Math.abs(worst.turnedDeg) < LEAST_TURN_DEG) return;
  const { sensor, turnedDeg, explained } = worst;
  const turned = `${Math.abs(turnedDeg)}° to the ${turnedDeg > 0 ? "left" : "right"}`;
  return {
    cause: "moved-sensor",
    evidence: `The readings of ${sensor.name} fit the map best if it points ${turned} of its aimDeg, which explains ${(100 * explained).toFixed(0)}% of their misfit.`,
    advice: "Bend it back.",
    changes: { [`${sensor.name}.aimDeg`]: tidy({ aimDeg: sensor.aimDeg + turnedDeg }).aimDeg },
  };
}

export function blameSensor(all: readonly Moment[], map: Maze, robot: Robot): Finding | undefined {
  const moments = all.slice(-MOST_ROWS);
  const [turned, dark] = [blameAim, blameDarkSensor].map((blame) => blame(moments, map, robot));
  return turned ?? dark;
}
