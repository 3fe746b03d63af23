// The blocks of memory that the kernel, the app, the C drivers and the host share. `npm run build:layouts` writes each
// side's declarations from this and from the lists of settings, so that no offset is written twice.

export const MOST_SENSORS = 8;
/** A sensor faces ahead if it is aimed no further round than this. */
export const AHEAD_DEG = 30;

/** A name, what it holds, and its length if it is an array. */
export type Field = [name: string, about?: string, length?: number];

/** 32-bit floats, which each tick refreshes. */
export const STATUS: Field[] = [
  ["Need"],
  ["Fault"],
  ["Cell", "The cell that a move is wanted for."],
  ["Heading", "The heading that the mouse enters that cell with."],
  ["XMm"],
  ["YMm"],
  ["HeadingRad"],
  ["MmPerSecond"],
  ["PlannedMmPerSecond"],
  ["TurnRadPerSecond"],
  ["CrossErrorMm"],
  ["LeftVolts"],
  ["RightVolts"],
  ["Ir", "Each sensor's reading: lit minus dark, a triangulator's counts, or a VL53L0X's mm.", MOST_SENSORS],
  ["FrontMm", "At the menu, and early in a survey: the range of the nearest thing that a sensor facing ahead sees."],
  ["BatteryVolts"],
  ["LeftMm", "Each wheel's travel since start-up."],
  ["RightMm"],
  ["DeadSensors", "A bit for each sensor that saw nothing in the last survey."],
  [
    "Strain",
    "Over its last few dozen cells: how far it has strayed, as a share of `clearanceMm`, and more if its tyres slid.",
  ],
  ["Ticks"],
  ["WorstTickMicros"],
  ["RunStartTick", "Of the last run that reached the goal."],
  ["RunEndTick"],
  ["FeltAhead", "The accelerometer's forward axis, in mm/s²."],
];

/** The filter's state vector is these, `ROBOT_STATES`, and `SENSOR_STATES` for each sensor. */
export const POSE_STATES: Field[] = [["X"], ["Y"], ["Heading"]];

/** The calibration begins here. Each of its states is zero on a robot that matches its settings. */
export const ROBOT_STATES: Field[] = [
  ["Drift", "With a gyro, its bias in rad/s. Without, the curve from unequal wheels, in rad/mm."],
  ["TurnScale"],
  ["TravelScale"],
  ["SlipRad", "The tyres' slip angle at full grip."],
  ["Creep", "How much faster than the floor the tyres run at full grip."],
  ["Glint", "How much brighter walls are square on than their cosine says."],
  ["Falloff", "How much faster than their cosine walls dim at a slant, as an exponent."],
  ["PostShine", "How much brighter posts are than walls."],
  ["Crosstalk", "The share of a close neighbour's echo that a sensor reads when both are lit."],
];

export const SENSOR_STATES: Field[] = [
  ["Gain"],
  ["AimRad"],
  ["OffsetMm"],
  ["FarCounts", "How much more than its curve it reads with no wall in reach."],
  ["Shine", "How much brighter than usual the wall in its beam is."],
];

/** The errors of the drive, which end the calibration. They are learned apart from the filter. */
export const MOTOR_STATES: Field[] = [
  ["Track", "As the gyro sees it."],
  ["Grip", "Of this floor."],
  ["Tipping", "Of the weight that leaves a tyre."],
  ["DriveLag"],
  ["TurnLag"],
  ["Gain", "Left, then right.", 2],
];

/** The settings that a calibration corrects. Its record holds a checksum of them, in this order, and of the sensors. */
export const CALIBRATED_SETTINGS = `trackMm mmPerCount mmPerVoltSecond driveLagSeconds turnLagSeconds frictionVolts
  driveLimitVolts boostVolts sagVolts flatVolts batteryVoltsPerCount gripG gyroCountsPerDps`.split(/\s+/);

/** A row of telemetry is 16-bit numbers: the time in ms, these from `Status.XMm` on, then each sensor's
 * reading, then each one's innovation. */
export const TELEMETRY_SCALES = {
  x: 4,
  y: 4,
  heading: 1000,
  speed: 1,
  planned_speed: 1,
  turn_rate: 1000,
  cross_error: 100,
  left_volts: 1000,
  right_volts: 1000,
};
