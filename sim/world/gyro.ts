import type { Noise } from "./chance";
import { toCounts } from "./counts";
import type { Imperfections } from "./imperfections";
import { RAD_PER_DEG } from "./trig";

/** Shaking is real motion, so it adds up to no angle. This share of it is rectified into noise that does. */
const WANDERING_SHARE = 0.1;

export class Gyro {
  private filteredDps = 0.0;
  private lastJolt = 0.0;

  constructor(
    private readonly countsPerDps: number,
    private readonly flaws: Imperfections,
    private readonly noise: Noise,
  ) {}

  /** The chip's own filter is what makes it late. */
  follow(radPerSecond: number, dt: number): void {
    this.filteredDps += ((radPerSecond / RAD_PER_DEG - this.filteredDps) * dt) / (this.flaws.gyroDelaySeconds + dt);
  }

  /** `wobble` is from -1 to 1, once for each turn of a motor. `fanDps` is the fan's shaking, as rms. */
  counts(mmPerSecond: number, wobble: number, fanDps = 0): number {
    const { gyroFactor, gyroBiasDps, gyroNoiseDps, gyroShakeDps } = this.flaws;
    const shakeDps = (gyroShakeDps * Math.abs(mmPerSecond)) / 1000;
    const jolt = this.noise.next();
    // Half of the shaking's power comes with the motors' turns, and half from the gears and the floor.
    const shaking = shakeDps * wobble + (shakeDps / 2 + fanDps / Math.SQRT2) * (jolt - this.lastJolt);
    this.lastJolt = jolt;
    const noise = (gyroNoiseDps + WANDERING_SHARE * (shakeDps + fanDps)) * this.noise.next();
    const dps = this.filteredDps * gyroFactor + gyroBiasDps + shaking + noise;
    return toCounts(dps * this.countsPerDps, -32768, 32767);
  }
}
