// The two level axes of the gyro chip's accelerometer. Axis 0 is forwards, and 1 to the left.
import type { Noise } from "./chance";
import { type Chassis, G } from "./chassis";
import { toCounts } from "./counts";
import type { PartFlaws } from "./part-flaws";

const FILTER_SECONDS = 0.002;
/** The body rocks onto a skid as it changes speed, and gravity then leans on the forward axis. */
const PITCH_RAD = 0.02;
/** It leans out of a bend on its tyres. */
const ROLL_RAD_PER_G = 0.005;
/** As in the gyro, this share of the shaking is rectified into noise that adds up. */
const WANDERING_SHARE = 0.3;
const LEVEL = [0, 0];

export class Accelerometer {
  private readonly counts = new Int16Array(2);
  private readonly filteredG = new Float64Array(2);
  private readonly lastJolts = new Float64Array(2);
  private readonly shakingG = new Float64Array(2);
  private wasRead = true;
  /** The chip's own velocity, along the body and across it. */
  private lastAhead = 0.0;
  private lastAside = 0.0;

  constructor(
    private readonly countsPerG: number,
    private readonly flaws: PartFlaws,
    private readonly noise: Noise,
  ) {}

  /** `fanSpeed` is a share of the full one. */
  follow(
    { aheadMmPerSecond, asideMmPerSecond, radPerSecond }: Chassis,
    fanSpeed: number,
    dt: number,
    tiltG = LEVEL,
  ): void {
    const { accelAheadMm, accelAsideMm, accelSkewRad, accelShakeG, fanShakeG } = this.flaws;
    const ahead = aheadMmPerSecond - radPerSecond * accelAsideMm;
    const aside = asideMmPerSecond + radPerSecond * accelAheadMm;
    const aheadG = ((ahead - this.lastAhead) / dt - radPerSecond * aside) / G + tiltG[0];
    const asideG = ((aside - this.lastAside) / dt + radPerSecond * ahead) / G + tiltG[1];
    const pitchG = PITCH_RAD * Math.max(-1, Math.min(1, 5 * aheadG));
    const shakeG = (accelShakeG * Math.abs(aheadMmPerSecond)) / 1000 + fanShakeG * fanSpeed * fanSpeed;
    this.sample(0, aheadG + accelSkewRad * asideG + pitchG, shakeG, dt);
    this.sample(1, asideG * (1 + ROLL_RAD_PER_G) - accelSkewRad * aheadG, shakeG, dt);
    this.lastAhead = ahead;
    this.lastAside = aside;
    this.wasRead = false;
  }

  /** Shaking adds up to no speed only if each jolt is seen, so the next waits for a reading, however short the steps. */
  read(axis: number): number {
    this.wasRead ||= axis === 0;
    return this.counts[axis];
  }

  private sample(axis: number, trueG: number, shakeG: number, dt: number): void {
    this.filteredG[axis] += ((trueG - this.filteredG[axis]) * dt) / (FILTER_SECONDS + dt);
    if (this.wasRead) {
      const jolt = this.noise.next();
      this.shakingG[axis] = shakeG * ((jolt - this.lastJolts[axis]) / Math.SQRT2 + WANDERING_SHARE * this.noise.next());
      this.lastJolts[axis] = jolt;
    }
    const g =
      this.filteredG[axis] * this.flaws.accelFactors[axis] + this.flaws.accelBiasesG[axis] + this.shakingG[axis];
    this.counts[axis] = toCounts(g * this.countsPerG, -32768, 32767);
  }
}
