// What each setting of a robot file means. The schema, the kernel's block, the page and the manual follow this.

export const GROUPS = [
  "Maze",
  "Body",
  "Motors",
  "Battery",
  "Fan",
  "Sensors",
  "Driving",
  "Route",
  "Control",
  "Contest",
  "Log",
] as const;

export interface SettingInfo {
  group: (typeof GROUPS)[number];
  /** Empty for a plain ratio. */
  unit: string;
  min: number;
  max: number;
  whole?: boolean;
  /** What it is, and how to get it. */
  meaning: string;
  /** The value for a file that lacks it. Every new setting needs one, so that older files open and drive as before. */
  whenAbsent?: number;
}

type Row = [unit: string, min: number, max: number, meaning: string, more?: Partial<SettingInfo>];
const whole = true;

export function group<Name extends string>(
  name: SettingInfo["group"],
  rows: Record<Name, Row>,
): Record<Name, SettingInfo> {
  const described = Object.entries<Row>(rows).map(([setting, [unit, min, max, meaning, more]]) => [
    setting,
    { group: name, unit, min, max, meaning, ...more },
  ]);
  return Object.fromEntries(described);
}

// prettier-ignore
export const SETTINGS = {
  ...group("Maze", {
    mazeWidth: ["cells", 1, 64, "The maze's size from west to east. The simulator takes it from the maze.", { whole }],
    mazeHeight: ["cells", 1, 64, "The maze's size from south to north. The mouse starts facing north.", { whole }],
    goalX: ["cells", 0, 63, "The goal's westmost column; the start is in column 0.", { whole }],
    goalY: ["cells", 0, 63, "The goal's southmost row; the start is in row 0.", { whole }],
    goalWidth: ["cells", 1, 64, "The goal's size from west to east.", { whole }],
    goalHeight: ["cells", 1, 64, "The goal's size from south to north.", { whole }],
    cellMm: ["mm", 50, 500, "From the centre of one post to the next. Measure across several cells and divide."],
    wallMm: ["mm", 1, 50, "Thickness of the walls and posts."],
  }),
  ...group("Body", {
    noseMm: ["mm", 5, 200, "From the axle to the front edge. Trace the robot on paper to get its outline."],
    noseHalfWidthMm: ["mm", 1, 200, "Half the width of the front edge."],
    shoulderMm: ["mm", 0, 200, "From the axle forward to where the outline starts to narrow. For a square front, 1 less than noseMm."],
    halfWidthMm: ["mm", 5, 200, "Half the greatest width, wheels included."],
    tailMm: ["mm", 5, 200, "From the axle to the back edge."],
    trackMm: ["mm", 10, 400, "Between the tyres' contact points. micromouse setup finds it."],
    gripG: ["g", 0.1, 5, "The acceleration at which the tyres slide. Lock the wheels and tilt a piece of maze floor until the robot slips: it is the tangent of that angle."],
    aheadGripShare: ["", 0.3, 1, "The share of gripG that is there for speeding up, when weight moves onto the rear skid. calibrate finds it.", { whenAbsent: 0.8 }],
    brakingGripShare: ["", 0.3, 1, "The same for braking, when weight moves onto the front skid.", { whenAbsent: 0.8 }],
    slipDeg: ["°", 0, 20, "How far the body points into a turn that takes all of gripG. calibrate finds it, and the mouse learns it.", { whenAbsent: 0 }],
    measured: ["", 0, 1, "1 once calibrate has measured this robot. The mouse then doubts its settings less, and the simulator draws none of them.", { whole, whenAbsent: 0 }],
  }),
  ...group("Motors", {
    mmPerCount: ["mm", 0.001, 2, "Wheel travel for one encoder count: π × diameter ÷ counts a turn, counting all four edges. micromouse setup finds it."],
    mmPerVoltSecond: ["mm/s per V", 20, 3000, "Speed gained for each volt. micromouse setup finds it and the next three."],
    driveLagSeconds: ["s", 0.005, 1, "Time to reach 63% of the final speed after a step in voltage on both motors."],
    turnLagSeconds: ["s", 0.005, 1, "Time to reach 63% of the final turn rate after opposite steps in voltage."],
    frictionVolts: ["V", 0, 5, "The voltage lost to friction: where the line of speed against volts meets zero speed."],
    driveLimitVolts: ["V", 1, 30, "The most that a motor may be given. Take it from the motor's data sheet."],
  }),
  ...group("Battery", {
    boostVolts: ["V", 0, 30, "The motor drivers' supply if a regulator holds it steady; 0 if they run straight from the battery.", { whenAbsent: 0 }],
    batteryLowVolts: ["V", 1, 30, "The emptiest battery that you would start a contest with."],
    batteryHighVolts: ["V", 1, 30, "A fully charged battery."],
    sagVolts: ["V", 0, 10, "How far the battery falls with both motors stalled. Hold the wheels for a moment and read a meter."],
    flatVolts: ["V", 0, 30, "The mouse stops when the resting battery is below this: 3.3 for each lithium cell."],
    batteryVoltsPerCount: ["V", 0, 0.02, "Battery volts for one ADC count: 3.3 ÷ 4096 × the divider's ratio. Check it against a meter. 0 without a divider: the battery is then taken to be halfway between low and high.", { whenAbsent: 0 }],
  }),
  ...group("Fan", {
    downforceG: ["g", 0, 10, "The fan's downforce at fanVolts, over the robot's weight. calibrate finds it. 0 without a fan.", { whenAbsent: 0 }],
    fanVolts: ["V", 1, 30, "What the fan is given. Keep it below the battery under load, so that the downforce stays the same.", { whenAbsent: 3 }],
    fanLagSeconds: ["s", 0.01, 1, "Time for the fan to reach 63% of its speed. A run waits five times as long.", { whenAbsent: 0.15 }],
    fanSagVolts: ["V", 0, 10, "How far the fan's current pulls the battery down at fanVolts. Read it with a meter.", { whenAbsent: 0 }],
  }),
  ...group("Sensors", {
    gyroCountsPerDps: ["counts per °/s", 0, 200, "The gyro's sensitivity, from its data sheet: 16.4 for an MPU-6500 or MPU-6050, and 7.143 for an LSM6DSR, at their widest. flash sets the range that it means. 0 without a gyro.", { whenAbsent: 0 }],
    gyroDelayMs: ["ms", 0, 10, "How late the gyro's readings are, from its data sheet. calibrate finds it.", { whenAbsent: 1 }],
    accelCountsPerG: ["counts per g", 0, 20000, "The sensitivity of the gyro chip's accelerometer: 2048 for all three, at their widest. 0 leaves it unread.", { whenAbsent: 0 }],
    irSettleMicros: ["µs", 10, 300, "The wait between lighting an emitter and reading its receiver. Raise it until the readings stop growing.", { whenAbsent: 70 }],
  }),
  ...group("Driving", {
    searchMmPerSecond: ["mm/s", 50, 3000, "Top speed into cells not yet seen. Start at 300."],
    transitMmPerSecond: ["mm/s", 50, 6000, "Top speed through known cells during the search."],
    searchGripShare: ["", 0.05, 1, "The share of gripG that the search uses. Lower it if the robot skids in search turns."],
    raceGripShare: ["", 0.05, 1, "The share of gripG that a run at full pace uses where the floor is good. Every speed of a fast run follows from it."],
    clearanceMm: ["mm", 0, 100, "The least gap that the racing line leaves between the outline and a wall or post. Bends and bad places get more. Raise it if the robot clips posts."],
    lineTension: ["", 0, 1, "0 draws the smoothest racing line; more pulls it shorter and tighter, which suits slow motors."],
  }),
  ...group("Route", {
    diagonalCost: ["straight cells", 0.3, 2, "The time to cross a cell on a diagonal, as the route planner counts it. 0.71 would be as fast as a straight."],
    bendCost: ["straight cells", 0, 5, "The time lost in each 45° bend between a straight and a diagonal."],
    hookCost: ["straight cells", 0, 10, "The time lost when two turns in a row go the same way."],
  }),
  ...group("Control", {
    speedGain: ["1/s", 1, 400, "How fast an error in speed is removed. Lower it if the motors buzz on a straight."],
    turnGain: ["1/s", 1, 400, "How fast an error in turn rate is removed. Lower it if the robot shivers."],
    steerGain: ["1/s", 1, 100, "How fast the robot returns to its line. Keep it under a quarter of turnGain, or the robot weaves."],
    skidGain: ["1/s", 0, 400, "How hard the mouse eases its tyres when the accelerometer feels a skid: 100 suits. 0 leaves the sideways axis unread.", { whenAbsent: 0 }],
    observerGain: ["1/s", 5, 300, "How fast the estimates of speed and load follow the encoders. Coarse encoders need a lower one."],
  }),
  ...group("Contest", {
    allowedSeconds: ["s", 0, 3600, "The time that the contest allows. 0 leaves it to the rules.", { whenAbsent: 0 }],
    allowedRuns: ["", 0, 99, "The runs that the contest allows. 0 leaves it to the rules.", { whole, whenAbsent: 0 }],
    touchSeconds: ["s", 0, 60, "What a run's score gains once the mouse has been touched. 0 leaves it to the rules.", { whenAbsent: 0 }],
  }),
  ...group("Log", {
    telemetryMs: ["ms", 1, 1000, "Time between rows of the telemetry ring. Shorter shows more detail of less of the run.", { whole }],
  }),
};

export type Setting = keyof typeof SETTINGS;
export const ROBOT_FIELDS = Object.keys(SETTINGS) as Setting[];

/** Such as "from 10 to 400 mm". */
export const describeRange = ({ min, max, unit }: SettingInfo): string => `from ${min} to ${max} ${unit}`.trim();
