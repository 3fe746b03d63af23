// A range sensor. Its round cone is a grid of rays, which tilt with the body: some meet the floor, and some clear the walls.
import type { BuiltSensor } from "./build.js";
import type { Chassis } from "./chassis.js";
import type { Dice } from "./dice.js";
import { Rays } from "./rays.js";
import type { Venue } from "./venue.js";

const RAD_PER_DEG = Math.PI / 180;
/** The grid's rows and columns, in beam widths from the middle. */
const GRID = [-0.6, -0.45, -0.3, -0.15, 0, 0.15, 0.3, 0.45, 0.6];
/** Of the cell. */
const WALL_HEIGHT = 50 / 180;
const LOOKS = 4;
/** Signals are in units of a white wall's, square on and filling the cone at 100 mm. Below this there is no reading. */
const LEAST_SIGNAL = { vl53l0x: 0.012, triangulator: 0.08 };
/** Light that comes straight back from a time-of-flight sensor's own window, and so shortens the far readings. */
const WINDOW_SIGNAL = 0.002;
/** The noise that is always there, and the shot noise of a unit signal, which daylight adds to. */
const NOISE_MM = 1.2;
const SHOT_NOISE_MM = 1.6;
const SIGNAL_PER_AMBIENT_COUNT = 1e-4;

/** Flat in the middle, and half as bright at half a width. */
const brightnessAt = (across: number, up: number): number => 1 / (1 + (4 * (across * across + up * up)) ** 3);
const WHOLE_CONE = GRID.reduce((sum, across) => GRID.reduce((more, up) => more + brightnessAt(across, up), sum), 0);

export class Rangefinder {
  private readonly caster: Rays;
  private readonly analog: boolean;
  private clockMs: number;
  private looks = 0;
  /** Over this measurement. `sum` is of the signal times the range, or for a triangulator over it. */
  private signal = 0;
  private sum = 0;
  private readonly pending: { mm: number; inMs: number }[] = [];
  private shownMm = Infinity;
  private fresh = false;

  constructor(
    private readonly sensor: BuiltSensor,
    private readonly venue: Venue,
    private readonly dice: Dice,
  ) {
    this.caster = new Rays(venue);
    this.analog = sensor.kind === "triangulator";
    this.clockMs = -dice.between(0, sensor.periodMs!);
  }

  /** A time-of-flight sensor's new reading, once. */
  fetchMm(): number | undefined {
    const { fresh } = this;
    this.fresh = false;
    return fresh ? this.shownMm : undefined;
  }

  /** A triangulator's output. */
  counts(): number {
    const { counts, strayCounts, referenceMm, offsetMm, noiseCounts } = this.sensor;
    const spot = (referenceMm + offsetMm) / this.shownMm;
    return strayCounts + (counts - strayCounts) * spot + noiseCounts * this.dice.gauss();
  }

  step(ms: number, chassis: Chassis): void {
    const [periodMs, delayMs] = [this.sensor.periodMs!, this.sensor.delayMs!];
    this.clockMs += ms;
    if (this.clockMs >= ((this.looks + 0.5) * periodMs) / LOOKS) {
      this.look(chassis);
      this.looks++;
    }
    if (this.looks === LOOKS) {
      // The delay counts from the measurement's middle. An analog output is on average read half a period after it changes.
      const inMs = periodMs / 2 + delayMs - (this.analog ? periodMs / 2 : 0) - this.clockMs;
      this.pending.push({ mm: this.conclude(), inMs: inMs + ms });
      this.clockMs -= periodMs;
      this.looks = this.signal = this.sum = 0;
    }
    for (const answer of this.pending) answer.inMs -= ms;
    if (!this.pending.length || this.pending[0].inMs > 0) return;
    this.shownMm = this.pending.shift()!.mm;
    this.fresh = true;
  }

  private look({ xMm, yMm, headingRad, pitchRad, rollRad }: Chassis): void {
    const { sensor, venue } = this;
    const [cos, sin] = [Math.cos(headingRad), Math.sin(headingRad)];
    const [fromXMm, fromYMm] = [xMm + sensor.xMm * cos - sensor.yMm * sin, yMm + sensor.xMm * sin + sensor.yMm * cos];
    const widthRad = sensor.beamDeg * RAD_PER_DEG;
    for (const across of GRID) {
      const rad = sensor.aimDeg * RAD_PER_DEG + across * widthRad;
      const hit = this.caster.cast(fromXMm, fromYMm, Math.cos(headingRad + rad), Math.sin(headingRad + rad));
      const tiltRad = rollRad * Math.sin(rad) - pitchRad * Math.cos(rad);
      for (const up of GRID) {
        const slope = Math.tan(up * widthRad + tiltRad);
        const stretch = Math.sqrt(1 + slope * slope);
        const floorMm = slope < 0 ? -sensor.upMm / slope : Infinity;
        const share = brightnessAt(across, up) / WHOLE_CONE;
        if (floorMm < (hit?.mm ?? Infinity))
          this.gather((share * venue.floorBrightness * -slope) / stretch, floorMm * stretch);
        else if (hit && sensor.upMm + slope * hit.mm < WALL_HEIGHT * venue.cellMm)
          this.gather(share * hit.brightness * (hit.cosine / stretch) ** sensor.cosinePower, hit.mm * stretch);
      }
    }
  }

  private gather(light: number, trueMm: number): void {
    const mm = Math.max(1, trueMm);
    const signal = (light * (100 / mm) ** 2) / LOOKS;
    this.signal += signal;
    this.sum += this.analog ? signal / mm : signal * mm;
  }

  /** In mm as the sensor believes them. */
  private conclude(): number {
    const { sensor, signal, sum, analog } = this;
    if (signal < LEAST_SIGNAL[analog ? "triangulator" : "vl53l0x"]) return Infinity;
    const meanMm = analog ? signal / sum : sum / (signal + WINDOW_SIGNAL);
    // Too near, time of flight says little but that it is near, and a triangulator's curve turns back.
    const shortMm = Math.max(0, sensor.nearestMm! - meanMm);
    const mm = meanMm + (analog ? 3 : 0.6) * shortMm;
    const shotMm = (SHOT_NOISE_MM * Math.sqrt(signal + SIGNAL_PER_AMBIENT_COUNT * this.venue.ambientCounts)) / signal;
    const noiseMm = Math.hypot(NOISE_MM, shotMm) * this.dice.gauss();
    return Math.max(1, sensor.rangeScale! * mm + sensor.offsetMm + noiseMm);
  }
}
