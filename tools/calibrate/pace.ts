// How fast a robot should go, from what calibration found. A contest's floor may have less grip than the ring's.
import type { Robot } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";
import { MM_PER_SECOND2_PER_G } from "./track";

export type Pace = Pick<
  Robot,
  "searchMmPerSecond" | "transitMmPerSecond" | "searchGripShare" | "raceGripShare" | "clearanceMm"
>;

const CLASSIC_CELL_MM = 180;
/** The less it can tell of a skid, the more grip a robot keeps in hand. */
const SHARES = {
  accelerometer: { searchGripShare: 0.56, raceGripShare: 0.87 },
  gyro: { searchGripShare: 0.54, raceGripShare: 0.86 },
  wheels: { searchGripShare: 0.51, raceGripShare: 0.71 },
};
/** Range sensors answer too seldom to find the pose again after a skid, so a robot with no others keeps more still. */
const RANGING_FACTOR = 0.82;
/** A body that is slower to swing than one with this lever has less in hand to correct a slide with. */
const NIMBLE_LEVER_CELLS = 0.25;
const LEVER_POWER = 0.35;
/** The search's top speeds are those from which the grip would stop it in so many cells. */
const SEARCH_STOPPING_CELLS = 0.23;
const TRANSIT_STOPPING_CELLS = 1.6;
/** In a classic cell. Soft tyres stray further from the line, and three sensors see less of the walls. */
const CLEARANCE_MM = 8;
const CLEARANCE_MM_PER_SLIP_DEG = 0.15;
const FEW_SENSORS_MM = 2;
const RANGING_MM = 3;

/** `robot` is as measured. Its own pace plays no part. */
export function choosePace(robot: Robot): Pace {
  const { cellMm, gripG, slipDeg } = robot;
  const speed = (cells: number): number =>
    10 * Math.round(Math.sqrt(2 * gripG * MM_PER_SECOND2_PER_G * cells * cellMm) / 10);
  const isRanging = robot.sensors.every(isRangeSensor);
  const classicMm =
    CLEARANCE_MM +
    CLEARANCE_MM_PER_SLIP_DEG * slipDeg +
    (robot.sensors.length < 4 ? FEW_SENSORS_MM : 0) +
    (isRanging ? RANGING_MM : 0);
  const shares = SHARES[robot.skidGain ? "accelerometer" : robot.gyroCountsPerDps ? "gyro" : "wheels"];
  const leverMm = ((robot.trackMm / 2) * robot.turnLagSeconds) / robot.driveLagSeconds;
  const factor = (isRanging ? RANGING_FACTOR : 1) * Math.min(1, (NIMBLE_LEVER_CELLS * cellMm) / leverMm) ** LEVER_POWER;
  const sideRoomMm = (cellMm - robot.wallMm) / 2 - robot.halfWidthMm;
  return {
    searchGripShare: factor * shares.searchGripShare,
    raceGripShare: factor * shares.raceGripShare,
    searchMmPerSecond: speed(SEARCH_STOPPING_CELLS),
    transitMmPerSecond: speed(TRANSIT_STOPPING_CELLS),
    clearanceMm: Math.min((classicMm * cellMm) / CLASSIC_CELL_MM, sideRoomMm / 2),
  };
}
