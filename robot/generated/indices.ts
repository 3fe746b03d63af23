// Written by `npm run build:layouts` from robot/layouts.ts. Do not edit.

export const enum Length {
  MostSensors = 8,
  TelemetryScales = 9,
}

export const enum Aim {
  AheadDeg = 30,
}

export const enum Setting {
  MazeWidth = 0,
  MazeHeight = 1,
  GoalX = 2,
  GoalY = 3,
  GoalWidth = 4,
  GoalHeight = 5,
  CellMm = 6,
  WallMm = 7,
  NoseMm = 8,
  NoseHalfWidthMm = 9,
  ShoulderMm = 10,
  HalfWidthMm = 11,
  TailMm = 12,
  TrackMm = 13,
  GripG = 14,
  AheadGripShare = 15,
  BrakingGripShare = 16,
  SlipDeg = 17,
  Measured = 18,
  MmPerCount = 19,
  MmPerVoltSecond = 20,
  DriveLagSeconds = 21,
  TurnLagSeconds = 22,
  FrictionVolts = 23,
  DriveLimitVolts = 24,
  BoostVolts = 25,
  BatteryLowVolts = 26,
  BatteryHighVolts = 27,
  SagVolts = 28,
  FlatVolts = 29,
  BatteryVoltsPerCount = 30,
  DownforceG = 31,
  FanVolts = 32,
  FanLagSeconds = 33,
  FanSagVolts = 34,
  GyroCountsPerDps = 35,
  GyroDelayMs = 36,
  AccelCountsPerG = 37,
  IrSettleMicros = 38,
  SearchMmPerSecond = 39,
  TransitMmPerSecond = 40,
  SearchGripShare = 41,
  RaceGripShare = 42,
  ClearanceMm = 43,
  LineTension = 44,
  DiagonalCost = 45,
  BendCost = 46,
  HookCost = 47,
  SpeedGain = 48,
  TurnGain = 49,
  SteerGain = 50,
  SkidGain = 51,
  ObserverGain = 52,
  AllowedSeconds = 53,
  AllowedRuns = 54,
  TouchSeconds = 55,
  TelemetryMs = 56,
  Count = 57,
}

export const enum SensorField {
  XMm = 0,
  YMm = 1,
  AimDeg = 2,
  BeamDeg = 3,
  Counts = 4,
  ReferenceMm = 5,
  OffsetMm = 6,
  StrayCounts = 7,
  SaturationCounts = 8,
  Group = 9,
  Kind = 10,
  RangeScale = 11,
  NearestMm = 12,
  FarthestMm = 13,
  PeriodMs = 14,
  DelayMs = 15,
  Count = 16,
}

export const enum SensorKind {
  Reflective = 0,
  Vl53l0x = 1,
  Triangulator = 2,
  Count = 3,
}

export const enum Status {
  Need = 0,
  Fault = 1,
  /** The cell that a move is wanted for. */
  Cell = 2,
  /** The heading that the mouse enters that cell with. */
  Heading = 3,
  XMm = 4,
  YMm = 5,
  HeadingRad = 6,
  MmPerSecond = 7,
  PlannedMmPerSecond = 8,
  TurnRadPerSecond = 9,
  CrossErrorMm = 10,
  LeftVolts = 11,
  RightVolts = 12,
  /** Each sensor's reading: lit minus dark, a triangulator's counts, or a VL53L0X's mm. */
  Ir = 13,
  /** At the menu, and early in a survey: the range of the nearest thing that a sensor facing ahead sees. */
  FrontMm = 21,
  BatteryVolts = 22,
  /** Each wheel's travel since start-up. */
  LeftMm = 23,
  RightMm = 24,
  /** A bit for each sensor that saw nothing in the last survey. */
  DeadSensors = 25,
  /** Over its last few dozen cells: how far it has strayed, as a share of `clearanceMm`, and more if its tyres slid. */
  Strain = 26,
  Ticks = 27,
  WorstTickMicros = 28,
  /** Of the last run that reached the goal. */
  RunStartTick = 29,
  RunEndTick = 30,
  /** The accelerometer's forward axis, in mm/s². */
  FeltAhead = 31,
  Count = 32,
}

export const enum State {
  X = 0,
  Y = 1,
  Heading = 2,
  /** With a gyro, its bias in rad/s. Without, the curve from unequal wheels, in rad/mm. */
  Drift = 3,
  TurnScale = 4,
  TravelScale = 5,
  /** The tyres' slip angle at full grip. */
  SlipRad = 6,
  /** How much faster than the floor the tyres run at full grip. */
  Creep = 7,
  /** How much brighter walls are square on than their cosine says. */
  Glint = 8,
  /** How much faster than their cosine walls dim at a slant, as an exponent. */
  Falloff = 9,
  /** How much brighter posts are than walls. */
  PostShine = 10,
  /** The share of a close neighbour's echo that a sensor reads when both are lit. */
  Crosstalk = 11,
  FirstSensor = 12,
}

export const enum Calibration {
  /** With a gyro, its bias in rad/s. Without, the curve from unequal wheels, in rad/mm. */
  Drift = 0,
  TurnScale = 1,
  TravelScale = 2,
  /** The tyres' slip angle at full grip. */
  SlipRad = 3,
  /** How much faster than the floor the tyres run at full grip. */
  Creep = 4,
  /** How much brighter walls are square on than their cosine says. */
  Glint = 5,
  /** How much faster than their cosine walls dim at a slant, as an exponent. */
  Falloff = 6,
  /** How much brighter posts are than walls. */
  PostShine = 7,
  /** The share of a close neighbour's echo that a sensor reads when both are lit. */
  Crosstalk = 8,
  FirstSensor = 9,
}

export const enum SensorState {
  Gain = 0,
  AimRad = 1,
  OffsetMm = 2,
  /** How much more than its curve it reads with no wall in reach. */
  FarCounts = 3,
  /** How much brighter than usual the wall in its beam is. */
  Shine = 4,
  Count = 5,
}

export const enum MotorState {
  /** As the gyro sees it. */
  Track = 0,
  /** Of this floor. */
  Grip = 1,
  /** Of the weight that leaves a tyre. */
  Tipping = 2,
  DriveLag = 3,
  TurnLag = 4,
  /** Left, then right. */
  Gain = 5,
  Count = 7,
}
