/** The robot file, a float a setting, in the order of firmware/app/settings.ts. sim/world/robot.ts describes each. */
@unmanaged
export class Settings {
  mazeWidth!: f32;
  mazeHeight!: f32;
  goalX!: f32;
  goalY!: f32;
  goalWidth!: f32;
  goalHeight!: f32;
  cellMm!: f32;
  wallMm!: f32;
  noseMm!: f32;
  noseHalfWidthMm!: f32;
  shoulderMm!: f32;
  halfWidthMm!: f32;
  tailMm!: f32;
  trackMm!: f32;
  mmPerCount!: f32;
  mmPerVoltSecond!: f32;
  driveLagSeconds!: f32;
  turnLagSeconds!: f32;
  frictionVolts!: f32;
  driveLimitVolts!: f32;
  boostVolts!: f32;
  sagVolts!: f32;
  flatVolts!: f32;
  batteryVoltsPerCount!: f32;
  gripG!: f32;
  gyroCountsPerDps!: f32;
  frontIrXMm!: f32;
  frontIrYMm!: f32;
  frontIrDeg!: f32;
  sideIrXMm!: f32;
  sideIrYMm!: f32;
  sideIrDeg!: f32;
  irCounts!: f32;
  irReferenceMm!: f32;
  irSettleMicros!: f32;
  searchMmPerSecond!: f32;
  transitMmPerSecond!: f32;
  searchGripShare!: f32;
  raceGripShare!: f32;
  clearanceMm!: f32;
  lineTension!: f32;
  diagonalCost!: f32;
  bendCost!: f32;
  hookCost!: f32;
  speedGain!: f32;
  turnGain!: f32;
  steerGain!: f32;
  observerGain!: f32;
  telemetryMs!: f32;
}

export const robot = changetype<Settings>(memory.data(offsetof<Settings>(), 4));

export function gripMmPerSecond2(): f32 {
  return robot.gripG * 9810;
}

/** Turns an angular acceleration into the straight-line one that would load a tyre as much. */
export function yawLeverMm(): f32 {
  return (0.5 * robot.trackMm * robot.turnLagSeconds) / robot.driveLagSeconds;
}

export function hasGyro(): bool {
  return robot.gyroCountsPerDps > 0;
}
