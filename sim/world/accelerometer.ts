// The forward axis of the gyro chip's accelerometer.
import type { Noise } from "./chance";
import { type Chassis, G } from "./chassis";
import type { PartFlaws } from "./part-flaws";

const FILTER_SECONDS = 0.002;
/** The body rocks onto a skid as it changes speed, and gravity then leans on this axis. */
const PITCH_RAD = 0.02;
/** As in the gyro, this share of the shaking is rectified into noise that adds up. */
const WANDERING_SHARE = 0.3;

export class Accelerometer {
  private filteredG = 0.0;
  private lastMmPerSecond = 0.0;
  private lastRadPerSecond = 0.0;
  private lastJolt = 0.0;

  constructor(
    private readonly countsPerG: number,
    private readonly flaws: PartFlaws,
    private readonly noise: Noise,
  ) {}

  follow({ aheadMmPerSecond, asideMmPerSecond, radPerSecond }: Chassis, dt: number): void {
    const { accelAheadMm, accelAsideMm } = this.flaws;
    const gained = aheadMmPerSecond - this.lastMmPerSecond - (radPerSecond - this.lastRadPerSecond) * accelAsideMm;
    const g = (gained / dt - radPerSecond * (asideMmPerSecond + radPerSecond * accelAheadMm)) / G;
    const felt = g + PITCH_RAD * Math.max(-1, Math.min(1, 5 * g));
    this.filteredG += ((felt - this.filteredG) * dt) / (FILTER_SECONDS + dt);
    this.lastMmPerSecond = aheadMmPerSecond;
    this.lastRadPerSecond = radPerSecond;
  }

  /** `fanSpeed` is a share of the full one. */
  counts(fanSpeed: number): number {
    const { accelFactor, accelBiasG, accelShakeG, fanShakeG } = this.flaws;
    const shakeG = (accelShakeG * Math.abs(this.lastMmPerSecond)) / 1000 + fanShakeG * fanSpeed * fanSpeed;
    const jolt = this.noise.next();
    const shaking = shakeG * ((jolt - this.lastJolt) / Math.SQRT2 + WANDERING_SHARE * this.noise.next());
    this.lastJolt = jolt;
    const g = this.filteredG * accelFactor + accelBiasG + shaking;
    return Math.max(-32768, Math.min(32767, Math.floor(g * this.countsPerG + 0.5)));
  }
}
