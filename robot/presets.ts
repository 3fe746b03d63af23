import { boardForCells } from "../hal/boards";
import type { Robot, Sensor } from "./robot";
import { RANGE_DEFAULTS, SENSOR_DEFAULTS } from "./sensor-kinds";
import { withSensorList, type WrittenRobot } from "./shorthand";

const CLASSIC_MAZE = {
  mazeWidth: 16,
  mazeHeight: 16,
  goalX: 7,
  goalY: 7,
  goalWidth: 2,
  goalHeight: 2,
  cellMm: 180,
  wallMm: 12,
};
const UNMEASURED = { aheadGripShare: 0.8, brakingGripShare: 0.8, slipDeg: 0, measured: 0, gyroDelayMs: 1 };
const BY_THE_RULES = { allowedSeconds: 0, allowedRuns: 0, touchSeconds: 0 };
const NO_FAN = { downforceG: 0, fanVolts: 3, fanLagSeconds: 0.15, fanSagVolts: 0 };
const COMMON = {
  ...UNMEASURED,
  ...BY_THE_RULES,
  ...NO_FAN,
  accelCountsPerG: 0,
  skidGain: 0,
  irCounts: 1700,
  irReferenceMm: 45,
  irSettleMicros: 70,
  telemetryMs: 20,
};

/** After Bulebule: light, with a gyro and a boosted supply. */
const racer: WrittenRobot = {
  ...CLASSIC_MAZE,
  ...COMMON,
  noseMm: 46,
  noseHalfWidthMm: 20,
  shoulderMm: 30,
  halfWidthMm: 37,
  tailMm: 48,
  trackMm: 65,
  mmPerCount: 0.00832,
  mmPerVoltSecond: 291,
  driveLagSeconds: 0.049,
  turnLagSeconds: 0.0527,
  frictionVolts: 0.2,
  driveLimitVolts: 9,
  boostVolts: 9,
  batteryLowVolts: 3.5,
  batteryHighVolts: 4.2,
  sagVolts: 0.3,
  flatVolts: 3.3,
  batteryVoltsPerCount: 0.001611,
  gripG: 1,
  aheadGripShare: 0.78,
  brakingGripShare: 0.76,
  gyroCountsPerDps: 16.4,
  frontIrXMm: 30,
  frontIrYMm: 28,
  frontIrDeg: 5,
  sideIrXMm: 38,
  sideIrYMm: 12,
  sideIrDeg: 55,
  searchMmPerSecond: 1100,
  transitMmPerSecond: 2600,
  searchGripShare: 0.56,
  raceGripShare: 0.89,
  clearanceMm: 8.6,
  lineTension: 0.02,
  diagonalCost: 0.75,
  bendCost: 0.6,
  hookCost: 1.4,
  speedGain: 50,
  turnGain: 85,
  steerGain: 21,
  observerGain: 72,
};

/** UKMARS's kit for beginners: coarse encoders, slow motors and no gyro. */
const ukmarsbot: WrittenRobot = {
  ...CLASSIC_MAZE,
  ...COMMON,
  noseMm: 62,
  noseHalfWidthMm: 20,
  shoulderMm: 45,
  halfWidthMm: 40.5,
  tailMm: 37,
  trackMm: 77.4,
  mmPerCount: 0.26,
  mmPerVoltSecond: 475,
  driveLagSeconds: 0.19,
  turnLagSeconds: 0.21,
  frictionVolts: 0.34,
  driveLimitVolts: 6,
  boostVolts: 0,
  batteryLowVolts: 7,
  batteryHighVolts: 9,
  sagVolts: 0.8,
  flatVolts: 6.5,
  batteryVoltsPerCount: 0.003223,
  gripG: 0.6,
  aheadGripShare: 0.7,
  brakingGripShare: 0.87,
  gyroCountsPerDps: 0,
  frontIrXMm: 39,
  frontIrYMm: 31,
  frontIrDeg: 10,
  sideIrXMm: 53,
  sideIrYMm: 12,
  sideIrDeg: 60,
  searchMmPerSecond: 700,
  transitMmPerSecond: 1800,
  searchGripShare: 0.54,
  raceGripShare: 0.74,
  clearanceMm: 7.9,
  lineTension: 0.02,
  diagonalCost: 0.75,
  bendCost: 0.6,
  hookCost: 1.4,
  speedGain: 60,
  turnGain: 60,
  steerGain: 18,
  observerGain: 48,
};

/** `racer` with every length halved, and the motors of real half-size mice, straight from one cell. */
const halfsize: WrittenRobot = {
  ...racer,
  ...Object.fromEntries(
    Object.entries(racer).flatMap(([name, value]) => (/mm/i.test(name) ? [[name, value / 2]] : [])),
  ),
  mmPerVoltSecond: 2300,
  driveLagSeconds: 0.24,
  turnLagSeconds: 0.24,
  frictionVolts: 0.3,
  driveLimitVolts: 1.5,
  boostVolts: 0,
  board: boardForCells(32 * 32)!.id,
  mazeWidth: 32,
  mazeHeight: 32,
  goalX: 15,
  goalY: 15,
};

/** The robot at a pace that allows for its being some way from its settings. A new robot file starts so. */
export function cautious<R extends Robot>(robot: R): R {
  const scale = robot.cellMm / CLASSIC_MAZE.cellMm;
  return {
    ...robot,
    searchMmPerSecond: 400 * scale,
    transitMmPerSecond: 800 * scale,
    searchGripShare: 0.35,
    raceGripShare: 0.45,
    clearanceMm: 14 * scale,
  };
}

type Placing = [name: string, xMm: number, yMm: number, aimDeg: number];

/** The robot with these sensors, all lit by one pin. */
function withOneEmitter(robot: WrittenRobot, ...placings: Placing[]): WrittenRobot {
  const sensors = placings.map(([name, xMm, yMm, aimDeg]): Sensor => {
    const placing = { xMm, yMm, aimDeg, counts: COMMON.irCounts };
    return { name, kind: "reflective", emitter: "all", ...SENSOR_DEFAULTS, ...placing };
  });
  return { ...robot, sensors };
}

/** `ukmarsbot` with the kit's basic sensor board. It sees less, so it keeps further from the walls. */
const basic = withOneEmitter(
  { ...ukmarsbot, clearanceMm: 10.5 },
  ["front", 50, 0, 0],
  ["left", 53, 12, 60],
  ["right", 53, -12, -60],
);

/** `racer` with a diagonal pair more. One pin lights all six, so that it suits a board with few. */
const six = withOneEmitter(
  // Its rows are longer, and the black box must still hold 40 s.
  { ...racer, telemetryMs: 24 },
  ["frontLeft", 30, 28, 5],
  ["frontRight", 30, -28, -5],
  ["sideLeft", 38, 12, 55],
  ["sideRight", 38, -12, -55],
  ["diagonalLeft", 40, 20, 32],
  ["diagonalRight", 40, -20, -32],
);

const timeOfFlight = ([name, xMm, yMm, aimDeg]: Placing): Sensor => ({
  ...{ name, kind: "vl53l0x", ...RANGE_DEFAULTS.vl53l0x },
  ...{ xMm, yMm, aimDeg },
});

/** `ukmarsbot`'s chassis with boards off the shelf: a TB6612, an MPU-6050 and three VL53L0X. */
const breakout: WrittenRobot = {
  ...ukmarsbot,
  gyroChip: "mpu6050",
  gyroCountsPerDps: 16.4,
  gyroDelayMs: 2,
  accelCountsPerG: 2048,
  raceGripShare: 0.75,
  clearanceMm: 12,
  // Set back from the nose, so that no wall comes within their least range.
  sensors: [
    timeOfFlight(["front", 45, 0, 0]),
    timeOfFlight(["left", 40, 22, 45]),
    timeOfFlight(["right", 40, -22, -45]),
  ],
};

/** What courses build from `breakout`'s boards: 50:1 gears for 500 mm/s, and side sensors that look square at the walls. */
const course: WrittenRobot = {
  ...breakout,
  noseMm: 56,
  noseHalfWidthMm: 26,
  shoulderMm: 38,
  halfWidthMm: 47,
  tailMm: 36,
  trackMm: 86,
  mmPerCount: 0.0763,
  mmPerVoltSecond: 90,
  driveLagSeconds: 0.06,
  turnLagSeconds: 0.06,
  frictionVolts: 0.45,
  searchMmPerSecond: 400,
  transitMmPerSecond: 500,
  sensors: [
    timeOfFlight(["front", 45, 0, 0]),
    timeOfFlight(["left", 34, 30, 90]),
    timeOfFlight(["right", 34, -30, -90]),
  ],
};

/** After Decimus 5: 104 g with 1.5 N of suction, 6 m/s from three cells, and a gyro that reads 4,000 °/s. */
const champion: WrittenRobot = {
  ...racer,
  gripG: 1.1,
  mmPerVoltSecond: 682,
  driveLagSeconds: 0.11,
  turnLagSeconds: 0.11,
  boostVolts: 0,
  batteryLowVolts: 11.4,
  batteryHighVolts: 12.6,
  sagVolts: 1.2,
  flatVolts: 9.9,
  batteryVoltsPerCount: 0.003223,
  downforceG: 1.47,
  fanVolts: 9,
  fanSagVolts: 0.4,
  gyroChip: "lsm6dsr",
  gyroCountsPerDps: 7.143,
  gyroDelayMs: 1.5,
  accelCountsPerG: 2048,
  aheadGripShare: 0.76,
  brakingGripShare: 0.74,
  raceGripShare: 0.89,
  clearanceMm: 9.5,
  hookCost: 2,
  speedGain: 70,
  turnGain: 140,
  steerGain: 35,
  skidGain: 100,
  observerGain: 78,
};

const WRITTEN = { racer, ukmarsbot, halfsize, "ukmarsbot-basic": basic, six, breakout, champion, course };

export const PRESETS = Object.fromEntries(
  Object.entries(WRITTEN).map(([name, robot]) => [name, withSensorList(robot)]),
) as Record<keyof typeof WRITTEN, Robot>;
