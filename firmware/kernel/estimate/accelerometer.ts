// The accelerometer, and what holds the body back. The wheels cannot tell that from their own spinning.
import { readAccelerometer } from "../../../hal/drivers";
import { Motion, motion } from "../drive/motion";
import { forward, turnRadPerSecond } from "../drive/motors";
import { limit } from "../math";
import { G, gripMmPerSecond2, robot } from "../settings";

const SMOOTHING_SECONDS: f32 = 0.015;
const BIAS_SECONDS: f32 = 0.1;
/** In a faster turn, a chip that is a little off the axle feels the turn itself. */
const CALM_RAD_PER_SECOND: f32 = 6;

/** In mm/s², with their bias. */
export let feltAhead: f32 = 0;
export let feltAside: f32 = 0;
let bias: f32 = 0;
let load: f32 = 0;

export function readAxes(): void {
  const perCount: f32 = G / robot.accelCountsPerG;
  feltAhead = f32(readAccelerometer(0)) * perCount;
  if (robot.skidGain > 0) feltAside = f32(readAccelerometer(1)) * perCount;
}

/** The acceleration that the motors' push does not explain, as `forward.load` is by the wheels alone. */
export function feelLoad(dt: f32): f32 {
  const felt: f32 = feltAhead - bias;
  if (motion == Motion.Off) bias += (limit(felt, 0.1 * G) * dt) / BIAS_SECONDS;
  const calm = abs(turnRadPerSecond()) < CALM_RAD_PER_SECOND;
  load += ((limit(calm ? felt - forward.push : forward.load, 3 * gripMmPerSecond2()) - load) * dt) / SMOOTHING_SECONDS;
  return load;
}
