// One reflective sensor in the fit: its unknowns, and what it should have read at each place.
import type { Robot } from "../../robot/robot";
import type { Crosstalk, Spot } from "./crosstalk";
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import type { Look } from "./log";
import { Mounting } from "./mounting";
import type { Beam, Optics } from "./optics";
import { Slant } from "./slant";
import { clamp, median, quantile } from "../../sim/fit/statistics";
import type { Place, Track } from "./track";

const NOISE_COUNTS = 4;
const NOISE_SHARE = 0.02;
/** Of the neighbours' light. Its errors are the same on every lap, so they would add up to move the sensor. */
const CROSSTALK_DOUBT = 0.4;
/** Steps for the slopes that are found by differences. */
const STEP_MM = 0.1;
const STEP_RAD = 0.001;
/** The kernel reads the sensors in turns, so one that is not fresh is about this old. */
const STALE_SECONDS = 0.001;
/** Until the knee is known, readings this near the brightest are left out. */
const SURELY_LINEAR_SHARE = 0.85;

/** A reading beside the fit. */
export interface Sighting {
  reading: number;
  darkCounts: number;
  predicted: number;
  /** The echo of the walls in the beam, as read over as predicted. */
  ratio: number;
  /** In units of the noise. */
  error: number;
  saturated: boolean;
  /** As `Optics.brightest`. */
  wall: number;
  share: number;
  mm: number;
  sine: number;
}

export class Eye extends Mounting {
  // Indices of unknowns. The gain is a logarithm.
  readonly gain: number;
  readonly offsetMm: number;
  readonly strayCounts: number;
  readonly slant: Slant;
  /** The lit reading, ambient light included, up to which readings are used. */
  linearCounts: number;
  sightings: Sighting[] = [];
  /** At each place of the step in hand. */
  private spots: Spot[] = [];

  constructor(
    robot: Robot,
    index: number,
    looks: Look[],
    private readonly optics: Optics,
    private readonly crosstalk: Crosstalk,
    unknowns: Unknowns,
  ) {
    super(robot, index, unknowns);
    const { sensor } = this;
    const scale = robot.cellMm / 180;
    this.gain = unknowns.add(Math.log(sensor.counts / 2), 2);
    this.offsetMm = unknowns.add(20 * scale, 40 * scale);
    this.strayCounts = unknowns.add(0, 500);
    this.slant = new Slant(unknowns);
    const readings = looks.map((look) => look.readings[index]);
    const lit = looks.map((look, at) => look.darkCounts[index] + readings[at]);
    this.linearCounts = Math.min(sensor.saturationCounts, SURELY_LINEAR_SHARE * quantile(lit, 0.998));
    this.values[this.strayCounts] = 0.5 * quantile(readings, 0.02);
  }

  get errors(): number[] {
    return this.sightings.filter(({ saturated }) => !saturated).map(({ error }) => error);
  }

  /** Its beam when it took its reading at a place. */
  private beamAt(place: Place, xMm: number, yMm: number): Beam {
    const { x, y, rad } = this.poseAt(place, place.look.fresh & (1 << this.index) ? 0 : -STALE_SECONDS, xMm, yMm);
    return { x, y, rad, widthRad: this.values[this.widthRad], offsetIndex: this.offsetMm, slant: this.slant };
  }

  /** Finds its spots, which its neighbours need before any of them can `observe`. */
  shine(places: Place[]): void {
    const { values, optics } = this;
    this.boundWidth();
    values[this.offsetMm] = clamp(values[this.offsetMm], -0.15 * optics.referenceMm, 2.5 * optics.referenceMm);
    const [x, y] = this.mounting;
    const { aimRad, acrossMm } = this;
    const rad = values[aimRad];
    const [dx, dy, gain] = [Math.cos(rad), Math.sin(rad), Math.exp(values[this.gain])];
    this.spots = places.map((place) => {
      const beam = this.beamAt(place, x, y);
      optics.aim(beam);
      const echoCounts = gain * optics.echo(beam);
      return { x, y, dx, dy, mm: optics.brightest.mm, echoCounts, aimRad, acrossMm };
    });
  }

  private neighboursIn(eyes: Eye[]): Eye[] {
    return eyes.filter((eye) => eye !== this && eye.sensor.emitter === this.sensor.emitter);
  }

  /** Takes its spots' brightness from its readings, which unlike the fit's own guess stay put from step to step. */
  correctSpots(places: Place[], eyes: Eye[]): void {
    const neighbours = this.neighboursIn(eyes);
    this.spots.forEach((spot, at) => {
      const { readings, darkCounts } = places[at].look;
      if (readings[this.index] + darkCounts[this.index] > this.linearCounts) return;
      spot.echoCounts = readings[this.index] - this.values[this.strayCounts];
      for (const { spots } of neighbours) spot.echoCounts -= this.crosstalk.counts(spot, spots[at]);
    });
  }

  /** Adds a row for each reading. One that is many times `spread` out counts for little (Cauchy's weights). */
  observe(equations: NormalEquations, track: Track, places: Place[], eyes: Eye[], spread: number): void {
    const { values, optics, index } = this;
    const gain = Math.exp(values[this.gain]);
    const [xMm, yMm] = this.mounting;
    const neighbours = this.neighboursIn(eyes);
    this.sightings = places.map((place, at) => {
      const darkCounts = place.look.darkCounts[index];
      const beam = this.beamAt(place, xMm, yMm);
      const reading = place.look.readings[index];
      const saturated = reading + darkCounts > this.linearCounts;
      optics.aim(beam);
      const echo = optics.echo(beam, saturated ? undefined : equations, gain);
      let floorCounts = values[this.strayCounts];
      for (const { spots } of neighbours)
        floorCounts += this.crosstalk.counts(this.spots[at], spots[at], saturated ? undefined : equations);
      const predicted = gain * echo + floorCounts;
      const crosstalkCounts = Math.abs(floorCounts - values[this.strayCounts]);
      const noise = NOISE_COUNTS + NOISE_SHARE * Math.abs(reading) + CROSSTALK_DOUBT * crosstalkCounts;
      const error = (reading - predicted) / noise;
      const { wall, share, mm, sine } = optics.brightest;
      const ratio = (reading - floorCounts) / (predicted - floorCounts);
      const sighting = { reading, darkCounts, predicted, ratio, error, saturated, wall, share, mm, sine };
      if (saturated) return sighting;

      const slopeBy = (name: "x" | "y" | "rad" | "widthRad", step: number): number => {
        beam[name] += step;
        const moved = optics.echo(beam);
        beam[name] -= step;
        return (gain * (moved - echo)) / step;
      };
      const slopes = [slopeBy("x", STEP_MM), slopeBy("y", STEP_MM), slopeBy("rad", STEP_RAD)];
      equations.slope(this.widthRad, slopeBy("widthRad", STEP_RAD));
      equations.slope(this.gain, gain * echo);
      equations.slope(this.strayCounts, 1);
      this.addSlopes(equations, track, place, beam, slopes);
      equations.measure(reading - predicted, 1 / (noise * noise * (spread * spread + (error * error) / 6)));
      return sighting;
    });
  }

  /** A first guess at the gain, from the brighter readings. */
  scaleGain(): void {
    const bright = median(this.sightings.map(({ reading }) => reading));
    const brighter = this.sightings.filter(({ reading, saturated }) => reading >= bright && !saturated);
    this.values[this.gain] += Math.log(median(brighter.map(({ ratio }) => ratio))) || 0;
  }
}
