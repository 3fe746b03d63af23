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
  ["Innovation", "Of each sensor's last reading that the filter weighed, in standard deviations.", MOST_SENSORS],
  ["FrontMm", "At the menu and before a survey: the range of the nearest thing that a sensor facing ahead sees."],
  ["BatteryVolts"],
  ["LeftMm", "Each wheel's travel since start-up."],
  ["RightMm"],
  ["DeadSensors", "A bit for each sensor that saw nothing in the last survey."],
  [
    "Strain",
    "Since the last launch or search began: the most that it has strayed and slid, as a share of `clearanceMm`.",
  ],
  ["Ticks"],
  ["WorstTickMicros"],
  ["RunStartTick", "Of the last run that reached the goal."],
  ["RunEndTick"],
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

/** The settings that a calibration corrects. Saved records hold a checksum of them, in this order. */
export const CALIBRATED_SETTINGS = `trackMm mmPerCount mmPerVoltSecond driveLagSeconds turnLagSeconds frictionVolts
  driveLimitVolts boostVolts sagVolts flatVolts batteryVoltsPerCount gripG gyroCountsPerDps frontIrXMm frontIrYMm
  frontIrDeg sideIrXMm sideIrYMm sideIrDeg irCounts irReferenceMm`.split(/\s+/);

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

/** Structs of 32-bit words, as C types by field. `[n]` makes an array. */
export const WIRING = {
  /** A pin that is not fitted has no bits. */
  Output: { bsrr: "Register*", activeBits: "u32" },
  /** A driver with a PWM pin has one compare register for both ways; a two-input driver has no direction pins. */
  Motor: { compare: "Register*[2]", forwards: "Output", backwards: "Output" },
  Change: { at: "Register*", clear: "u32", set: "u32" },
  /** The steps end with a 0. */
  SpiGyroWiring: {
    steps: "u32[9]",
    select: "Output",
    /** In the order of `signs`. */
    addresses: "u32[3]",
    lowByteFirst: "u32",
  },
  /** What each tick uses comes last, where a short instruction reaches it. */
  Wiring: {
    /** Each VL53L0X's XSHUT. */
    shutdowns: `Output[${MOST_SENSORS}]`,
    busScriptAt: "u32",
    rangeCount: "u32",
    emitters: `Output[${MOST_SENSORS}]`,
    emitterCount: "u32",
    driverEnable: "Output",
    spiGyro: "SpiGyroWiring",
    /** By sensor: the ADC's channel, or a VL53L0X's place on the bus. */
    channels: `u32[${MOST_SENSORS}]`,
    fallingReceivers: "u32",
    /** Negative without a divider. */
    batteryChannel: "s32",
    encoders: "Register*[2]",
    motors: "Motor[2]",
    fan: "Register*",
    /** Of the gyro's rate, and of the accelerations ahead and to the left; 0 for one that is not read. */
    signs: "s32[3]",
    /** Ends with a null address. */
    setup: "Change[]",
  },
} as const;

/** The steps of an I2C script that are no plain write. Their codes count up from a register that no part has. */
export const BUS_OPS = {
  read: "Reads two bytes from this register. The first becomes the value.",
  put: "Writes the value to this register.",
  device: "Talks to this address from now on.",
  wait: "Until this many ticks have passed since the last wait.",
  expect: "Reads again until the value is this.",
  until: "Reads again until the value has one of these bits.",
  motion: "The two bytes are the rate (0) or an acceleration (1, 2).",
  repeat: "All is well: goes this many steps back.",
  // The rest are for range sensors.
  set: "Sets these bits of the value.",
  clear: "Clears these bits of the value.",
  save: "Keeps the value.",
  restore: "Takes it back.",
  spadCount: "The value is the count and kind of reference SPADs.",
  spads: "Chooses reference SPADs from the value. These bits have no aperture.",
  shut: "Shuts the sensor down (1), or lets it start (0).",
  select: "This plus the sensor's number becomes the address and the value.",
  first: "Turns to the first sensor.",
  next: "If there is another sensor, goes this many steps back for it.",
  ifNew: "Skips this many steps unless the two bytes tell of a new range.",
  range: "The two bytes are the sensor's range.",
};
export const FIRST_BUS_OP = 0xe0;

/** The entry points that a board's native code offers, ahead of the kernel's own. The first two are interrupts. */
export const BOARD_CALLS = ["tick", "serveBus", "powerUp", "reload", "start", "halt", "millis", "unpack"];
