// How well the survey's turns match the ring's start cell. It goes by the shape of each sensor's readings, and so needs
// neither its curve nor the board's own idea of the pose.
import { Ranged } from "../../firmware/calibrate/format";
import type { Robot, Sensor } from "../../robot/robot";
import type { Look } from "./log";
import { castRay } from "./ring";
import { correlation } from "../../sim/fit/statistics";
import { RAD_PER_DEG } from "./track";
import { startAsideMm } from "./turns";

/** Keeps the nearest walls from outweighing all the rest. */
const SOFTENING_CELLS = 0.1;

export const wheelsRad = (robot: Robot, { leftCounts, rightCounts }: Look): number =>
  ((rightCounts - leftCounts) * robot.mmPerCount) / robot.trackMm;

/** Each row's turn, less the bias that shows before the wheels first move. */
export function gyroRads(robot: Robot, looks: Look[]): number[] {
  return looks.map(
    ({ gyroCounts, seconds }) => ((gyroCounts - looks[0].gyroCounts) / robot.gyroCountsPerDps) * RAD_PER_DEG * seconds,
  );
}

/** The correlation of sensor `index` with one that is mounted as `as`, if the wheels go `scale` times as far as they count. */
export function matchSurvey(robot: Robot, looks: Look[], index: number, as: Sensor, scale: number): number {
  const { cellMm } = robot;
  const { kind } = robot.sensors[index];
  const nearness = (mm: number): number => 1 / (mm + SOFTENING_CELLS * cellMm);
  let [x, y, rad] = [cellMm / 2 + startAsideMm(robot), cellMm / 2, Math.PI / 2];
  const expected = looks.map((look) => {
    const mm = (scale * (look.leftCounts + look.rightCounts) * robot.mmPerCount) / 2;
    rad += scale * wheelsRad(robot, look);
    const [cos, sin, aim] = [Math.cos(rad), Math.sin(rad), rad + as.aimDeg * RAD_PER_DEG];
    [x, y] = [x + mm * cos, y + mm * sin];
    const [fromX, fromY] = [x + as.xMm * cos - as.yMm * sin, y + as.xMm * sin + as.yMm * cos];
    return nearness(Math.abs(castRay(robot, fromX, fromY, Math.cos(aim), Math.sin(aim)).lengths));
  });
  const read = looks.map(({ readings: { [index]: reading } }) => {
    if (kind === "reflective") return Math.sqrt(Math.max(0, reading));
    return reading === Ranged.Invalid ? 0 : kind === "vl53l0x" ? nearness(reading) : reading;
  });
  return correlation(expected, read) || 0;
}
