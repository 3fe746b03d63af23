import { Settings } from "./generated/blocks";
import { lesser, RAD_PER_DEG } from "./math";

export const robot = changetype<Settings>(memory.data(offsetof<Settings>(), 4));

export const G: f32 = 9810;

/** What presses the tyres on the floor, as the acceleration that it would give the robot. */
let pressing: f32 = G;

export function setDownforce(g: f32): void {
  pressing = G * (1 + g);
}

export function gripMmPerSecond2(): f32 {
  return robot.gripG * pressing;
}

/** The grip now, over that with the fan at full speed. */
export function shareOfFullGrip(): f32 {
  return lesser(1, pressing / (G * (1 + robot.downforceG)));
}

/** Turns an angular acceleration into the straight-line one that would load a tyre as much. */
export function yawLeverMm(): f32 {
  return (0.5 * robot.trackMm * robot.turnLagSeconds) / robot.driveLagSeconds;
}

export function hasGyro(): bool {
  return robot.gyroCountsPerDps > 0;
}

export function feelsSkids(): bool {
  return robot.skidGain > 0 && robot.accelCountsPerG > 0;
}

/** A turn that the gyro cannot read is lost for good, so there is room for overshoot and shaking. */
export function mostRadPerSecond(): f32 {
  return hasGyro() ? (0.8 * 32767 * RAD_PER_DEG) / robot.gyroCountsPerDps : 100;
}
