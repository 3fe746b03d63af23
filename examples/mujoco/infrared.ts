// What a reflective sensor reads: a fan of rays, cast in the plane against the walls and posts.
import type { BuiltSensor } from "./build.js";
import type { Pose } from "./chassis.js";
import type { Dice } from "./dice.js";
import { Rays } from "./rays.js";
import type { Venue } from "./venue.js";

const RAYS = 9;
/** The outermost rays, in beam widths from the middle. They have a sixth of its brightness. */
const FAN_EDGE = 0.8;
/** The glint halves about 12° from square on. */
const GLINT_POWER = 32;
const RISE_SECONDS = 15e-6;
const FULL_SCALE_COUNTS = 4095;
const RAD_PER_DEG = Math.PI / 180;

export class Receiver {
  private readonly caster: Rays;
  /** Directions in the robot's frame. */
  private readonly rays: { ahead: number; left: number; weight: number }[];
  private readonly gain: number;

  constructor(
    private readonly sensor: BuiltSensor,
    private readonly venue: Venue,
    private readonly dice: Dice,
  ) {
    this.caster = new Rays(venue);
    let squareOn = 0;
    this.rays = Array.from({ length: RAYS }, (_, ray) => {
      const widths = FAN_EDGE * ((2 * ray) / (RAYS - 1) - 1);
      const offRad = widths * sensor.beamDeg * RAD_PER_DEG;
      const weight = 0.5 ** (4 * widths ** 2);
      squareOn += weight * this.echo(sensor.referenceMm / Math.cos(offRad), Math.cos(offRad));
      const rad = sensor.aimDeg * RAD_PER_DEG + offRad;
      return { ahead: Math.cos(rad), left: Math.sin(rad), weight };
    });
    this.gain = (sensor.counts - sensor.strayCounts) / squareOn;
  }

  counts(pose: Pose, litSeconds: number): number {
    const { noiseCounts, saturationCounts } = this.sensor;
    const lit = litSeconds && this.litCounts(pose) * (1 - Math.exp(-litSeconds / RISE_SECONDS));
    const light = this.venue.ambientCounts + lit;
    const headroom = Math.max(1, (FULL_SCALE_COUNTS - saturationCounts) / 2);
    const excess = light - saturationCounts;
    const read = excess > 0 ? saturationCounts + headroom * Math.tanh(excess / headroom) : light;
    return read + noiseCounts * this.dice.gauss();
  }

  private litCounts(pose: Pose): number {
    const { sensor } = this;
    const [cos, sin] = [Math.cos(pose.headingRad), Math.sin(pose.headingRad)];
    const xMm = pose.xMm + sensor.xMm * cos - sensor.yMm * sin;
    const yMm = pose.yMm + sensor.xMm * sin + sensor.yMm * cos;
    let sum = 0;
    for (const { ahead, left, weight } of this.rays) {
      const hit = this.caster.cast(xMm, yMm, ahead * cos - left * sin, ahead * sin + left * cos);
      if (hit) sum += weight * (hit.brightness * this.echo(hit.mm, hit.cosine));
    }
    return sensor.strayCounts + this.gain * sum;
  }

  private echo(rangeMm: number, cosine: number): number {
    const { cosinePower, gloss, offsetMm } = this.sensor;
    const spreadMm = Math.max(1, rangeMm + offsetMm);
    return (cosine ** cosinePower + gloss * cosine ** GLINT_POWER) / (spreadMm * spreadMm);
  }
}
