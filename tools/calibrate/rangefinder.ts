// One range sensor in the fit: its unknowns, and what it should have read at each moment.
//
//   time of flight   reading = gain * range + offset
//   triangulator     reading = stray + gain * k / (range + offset)        with k from the robot file
import { Ranged } from "../../firmware/calibrate/format";
import type { RangeSensor, Robot } from "../../robot/robot";
import { LEAST_CURVE_OFFSET_MM } from "../../robot/sensor-settings";
import { type Arrival, arrivalsOf, placeBefore } from "./arrivals";
import { type Cone, GAP_WIDTHS, type View, viewOf } from "./cone";
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import { Mounting } from "./mounting";
import { mean, quantile } from "../../sim/fit/statistics";
import type { Place, Track } from "./track";

// The noise is a sum of standard deviations.
const NOISE_MM = 1.5;
const NOISE_SHARE = 0.015;
/** Of the spread of ranges in the cone, since no data sheet says how a sensor weighs them. */
const MIXING_DOUBT = 0.15;
/** Of the period. An analog output does not say when it changed. */
const TIMING_DOUBT = { vl53l0x: 0.05, triangulator: 0.3 };
/** Further off, the floor and the tops of the walls have their say. */
const FARTHEST_CELLS = 1.3;
const LEAST_STEP_MM = 0.5;

/** A reading beside the fit. */
export interface Ranging extends View {
  place: Place;
  reading: number;
  predicted: number;
  /** In units of the noise. */
  error: number;
  /** Whether the fit has a wall where the sensor can read one. */
  inReach: boolean;
  valid: boolean;
}

export class Rangefinder extends Mounting {
  declare readonly sensor: RangeSensor;
  // Indices of unknowns.
  readonly gain: number;
  readonly offsetMm: number;
  readonly strayCounts: number;
  readonly delaySeconds: number;
  rangings: Ranging[] = [];
  private readonly falloff: number;
  private readonly arrivals: Arrival[];
  /** A triangulator's k, or else 0. */
  private readonly countsMm: number;

  constructor(
    private readonly robot: Robot,
    index: number,
    private readonly track: Track,
    unknowns: Unknowns,
  ) {
    super(robot, index, unknowns);
    const { kind, counts, strayCounts, referenceMm, offsetMm, rangeScale, delayMs } = this.sensor;
    const analog = kind === "triangulator";
    this.countsMm = analog ? ((counts - strayCounts) * (referenceMm + offsetMm)) / rangeScale : 0;
    this.gain = unknowns.add(analog ? 1 : rangeScale, 0.3);
    this.offsetMm = unknowns.add(offsetMm, 20);
    this.strayCounts = unknowns.add(strayCounts, 200);
    this.delaySeconds = unknowns.add(delayMs / 1000, 0.01);
    this.falloff = unknowns.add(2, 0.5);
    this.arrivals = arrivalsOf(track.stretches, index);
  }

  get errors(): number[] {
    return this.rangings.filter(({ inReach, valid }) => inReach && valid).map(({ error }) => error);
  }

  /** The log misses some readings, which makes a gap twice as long or more. */
  get periodMs(): number {
    const gaps = this.arrivals.map(({ gapSeconds }) => 1000 * gapSeconds);
    const usual = quantile(gaps, 0.25);
    return mean(gaps.filter((ms) => ms < 1.5 * usual));
  }

  /** What it reads of a cone with this mean range. */
  readingAt(mm: number): number {
    const [gain, offsetMm] = [this.values[this.gain], this.values[this.offsetMm]];
    if (!this.countsMm) return gain * mm + offsetMm;
    return this.values[this.strayCounts] + (gain * this.countsMm) / Math.max(1, mm + offsetMm);
  }

  /** A sensor that turns while it measures sweeps a wider cone. */
  private coneAt(place: Place, afterSeconds: number): Cone {
    const { x, y, rad } = this.poseAt(place, afterSeconds, ...this.mounting);
    const sweptRad = (0.8 * place.radPerSecond * this.sensor.periodMs) / 1000;
    return {
      x,
      y,
      rad,
      falloff: this.values[this.falloff],
      widthRad: Math.hypot(this.values[this.widthRad], sweptRad),
    };
  }

  /** The range's slopes by x, y, direction and width. Each step is one ray's, so that an edge counts once. */
  private slopesOf(cone: Cone, mm: number): number[] {
    const stepRad = GAP_WIDTHS * cone.widthRad;
    const stepMm = Math.max(LEAST_STEP_MM, stepRad * mm);
    const steps = { x: stepMm, y: stepMm, rad: stepRad, widthRad: 2 * stepRad };
    return (Object.entries(steps) as [keyof Cone, number][]).map(([name, step]) => {
      const moved = (by: number): number => viewOf(this.robot, { ...cone, [name]: cone[name] + by }).mm;
      return (moved(step) - moved(-step)) / (2 * step);
    });
  }

  /** Adds a row for every `stride`th reading, with weights as an `Eye` has them. */
  observe(equations: NormalEquations, stride: number, spread: number): void {
    const { values, sensor, countsMm } = this;
    this.boundWidth();
    if (countsMm) values[this.offsetMm] = Math.max(LEAST_CURVE_OFFSET_MM, values[this.offsetMm]);
    const farthestMm = Math.min(sensor.farthestMm, FARTHEST_CELLS * this.robot.cellMm);
    const arrivals = this.arrivals.filter((_, at) => at % stride === 0);
    this.rangings = arrivals.map((arrival) => {
      const { reading } = arrival;
      const [place, afterSeconds] = placeBefore(arrival, values[this.delaySeconds]);
      const cone = this.coneAt(place, afterSeconds);
      const view = viewOf(this.robot, cone);
      const { mm } = view;
      const [valid, inReach] = [reading !== Ranged.Invalid, mm > sensor.nearestMm && mm < farthestMm];
      const ranging = { ...view, place, reading, predicted: this.readingAt(mm), error: NaN, inReach, valid };
      if (!valid || !inReach) return ranging;

      const perMm = this.readingAt(mm + 0.5) - this.readingAt(mm - 0.5);
      const slopes = this.slopesOf(cone, mm).map((slope) => perMm * slope);
      const perHeading = this.addSlopes(equations, this.track, place, cone, slopes);
      const perAhead = slopes[0] * Math.cos(place.rad) + slopes[1] * Math.sin(place.rad);
      const perSecond = perAhead * place.mmPerSecond + perHeading * place.radPerSecond;
      equations.slope(this.widthRad, (slopes[3] * values[this.widthRad]) / cone.widthRad);
      equations.slope(this.falloff, (-perMm * view.spreadMm ** 2) / mm);
      equations.slope(this.delaySeconds, -perSecond);
      equations.slope(this.gain, countsMm ? countsMm / (mm + values[this.offsetMm]) : mm);
      equations.slope(this.offsetMm, countsMm ? perMm : 1);
      equations.slope(this.strayCounts, countsMm ? 1 : 0);
      const timingSeconds = (TIMING_DOUBT[countsMm ? "triangulator" : "vl53l0x"] * sensor.periodMs) / 1000;
      const noise =
        Math.abs(perMm) * (NOISE_MM + NOISE_SHARE * mm + MIXING_DOUBT * view.spreadMm) +
        timingSeconds * Math.abs(perSecond);
      const error = (ranging.error = (reading - ranging.predicted) / noise);
      equations.measure(noise * error, 1 / (noise * noise * (spread * spread + (error * error) / 6)));
      return ranging;
    });
  }
}
