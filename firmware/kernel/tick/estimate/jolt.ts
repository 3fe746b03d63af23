// How hard the floor has just thrown the mouse. A tyre that loses the floor lets its wheel run away from the motors'
// model, the gyro and the accelerometer for some tens of ms. Ripple is quicker than that, and a model's errors slower.
import { greater, lesser } from "../../model/math";
import { hasGyro, robot } from "../../model/settings";
import { Estimate } from "../../state";

const RIPPLE_SECONDS: f32 = 0.007;
const DRIFT_SECONDS: f32 = 0.04;
/** An observer takes a jump in a wheel's speed for a load of about `observerGain` over this, times the jump. */
const JUMP_PER_LOAD: f32 = 3.3;
/** Each robot shakes in its own way, so a jolt is what goes beyond so many times the mean of so many cells. */
const USUAL_FACTOR: f32 = 3.4;
const USUAL_CELLS: f32 = 10;
/** A jolt counts for little towards that mean, or it would hide the next. */
const COUNTED_FACTOR: f32 = 1.7;
const LEAST_COUNTED_MM_PER_SECOND: f32 = 5;

@unmanaged
class Band {
  quick!: f32;
  slow!: f32;

  /** The size of `value` without its ripple and its drift. */
  pass(value: f32, dt: f32): f32 {
    this.quick += ((value - this.quick) * dt) / RIPPLE_SECONDS;
    this.slow += ((this.quick - this.slow) * dt) / DRIFT_SECONDS;
    return abs(this.quick - this.slow);
  }
}

const together = changetype<Band>(memory.data(offsetof<Band>(), 4));
const apart = changetype<Band>(memory.data(offsetof<Band>(), 4));
let usualMmPerSecond: f32 = 0;

export function feelJolt(estimate: Own<Estimate>, dt: f32): void {
  const perLoad: f32 = JUMP_PER_LOAD / robot.observerGain;
  const felt: f32 =
    together.pass(perLoad * estimate.forward.load, dt) +
    apart.pass(hasGyro() ? estimate.slideMmPerSecond : perLoad * estimate.turning.load, dt) +
    estimate.skidLately;
  const counted = lesser(felt, COUNTED_FACTOR * usualMmPerSecond + LEAST_COUNTED_MM_PER_SECOND);
  usualMmPerSecond += ((counted - usualMmPerSecond) * abs(estimate.forward.speed) * dt) / (USUAL_CELLS * robot.cellMm);
  estimate.joltMmPerSecond = greater(0, felt - USUAL_FACTOR * usualMmPerSecond);
}
