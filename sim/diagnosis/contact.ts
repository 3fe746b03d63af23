// When a robot hit something: its motors strained for a while, and its view stood still.
import type { Robot } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";
import { mean } from "../fit/statistics";
import { type LoggedTake, momentsOf } from "./moments";
import type { Motors } from "./motors";
import { type Effort, effortsOf, lostG } from "./tyres";

const FAINT = 0.05;
/** The logarithm of the ratio by which an echo wavers while the robot is held. */
const [LIGHT_WAVER, RANGE_WAVER] = [0.22, 0.35];
const [LEAST_ROWS, HELD_ROWS] = [3, 6];
/** Shares of the grip: the blow, and what the motors then push against. */
const [BLOW_SHARE, HELD_SHARE] = [0.3, 0.25];
/** A robot that glances off may drive on until someone stops it. */
export const LOOK_BACK_SECONDS = 1.3;

/** The robot brakes for so many rows after a fault, and a blow shows in the row before it. */
const [BRAKING_ROWS, BLOW_ROWS] = [2, 1];

function isStill(rows: readonly Effort[], robot: Robot): boolean {
  return robot.sensors.every((sensor, at) => {
    const levels = rows.map(({ echoes }) => Math.log(echoes[at] + FAINT));
    return Math.max(...levels) - Math.min(...levels) < (isRangeSensor(sensor) ? RANGE_WAVER : LIGHT_WAVER);
  });
}

/** The row of the blow, or -1. */
function findContact(efforts: readonly Effort[], robot: Robot): number {
  const fromSeconds = (efforts.at(-1)?.seconds ?? 0) - LOOK_BACK_SECONDS;
  // A range is late.
  const settling = robot.sensors.some(isRangeSensor) ? 2 : 1;
  return efforts.findIndex(({ seconds, lostAhead }, row) => {
    if (seconds < fromSeconds || lostAhead < BLOW_SHARE * robot.gripG) return false;
    const held = efforts.slice(row, row + HELD_ROWS);
    const load = mean(held.map(lostG));
    return held.length >= LEAST_ROWS && load > HELD_SHARE * robot.gripG && isStill(held.slice(settling), robot);
  });
}

/** A take's efforts: all of them, those from before the blow or the fault, and the blow's. */
export function followTake(
  take: LoggedTake,
  motors: Motors,
  robot: Robot,
): { all: Effort[]; efforts: Effort[]; blow?: Effort } {
  const all = effortsOf(momentsOf(take, robot), motors, robot);
  if (!take.fault) return { all, efforts: all };
  const row = findContact(all, robot);
  return { all, efforts: all.slice(0, row < 0 ? -BRAKING_ROWS : Math.max(0, row - BLOW_ROWS)), blow: all[row] };
}

/** Whether anything like a blow came in the last moments. A glancing one does not hold the view still. */
export const wasUpset = (late: readonly Effort[], robot: Robot): boolean =>
  late.some((effort) => lostG(effort) > HELD_SHARE * robot.gripG);

/** A lift takes so many rows to end in a fault, and it is dark in all of them. A range is late, and shows fewer. */
const LIFTED_ROWS = 5;

/** At the end nothing holds its wheels back, and every sensor is at the darkest that it has read. */
export const isInTheAir = (efforts: readonly Effort[], robot: Robot): boolean =>
  mean(efforts.slice(-HELD_ROWS, -BRAKING_ROWS).map(({ ahead }) => ahead)) < (HELD_SHARE / 2) * robot.gripG &&
  robot.sensors.every((sensor, at) => {
    const own = efforts.map(({ echoes }) => echoes[at]);
    return Math.max(...own.slice(-(isRangeSensor(sensor) ? LEAST_ROWS : LIFTED_ROWS))) < Math.min(...own) + FAINT / 2;
  });
