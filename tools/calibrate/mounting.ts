// What the fit asks of a wall sensor of any kind: where it is, where it points and how wide its beam is.
import type { Robot, Sensor } from "../../robot/robot";
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import { clamp } from "../../sim/fit/statistics";
import { type Place, RAD_PER_DEG, type Track } from "./track";

/** The standard deviation of a place that a ruler gave: 1.2 mm in a classic cell. */
const RULER_CELLS = 1 / 150;

export abstract class Mounting {
  // Indices of unknowns. `across` is to the left of the beam.
  readonly aimRad: number;
  readonly acrossMm: number;
  readonly widthRad: number;
  readonly sensor: Sensor;
  protected readonly values: number[];

  constructor(
    robot: Robot,
    readonly index: number,
    unknowns: Unknowns,
  ) {
    const sensor = (this.sensor = robot.sensors[index]);
    this.values = unknowns.values;
    this.aimRad = unknowns.add(sensor.aimDeg * RAD_PER_DEG, 8 * RAD_PER_DEG);
    this.acrossMm = unknowns.add(0, RULER_CELLS * robot.cellMm);
    this.widthRad = unknowns.add(sensor.beamDeg * RAD_PER_DEG, 8 * RAD_PER_DEG);
  }

  /** Of the readings that the fit uses, in units of their noise. */
  abstract get errors(): number[];

  value(index: number): number {
    return this.values[index];
  }

  /** Where it is on the robot. Along its beam that cannot be told from its offset, so there the ruler stands. */
  get mounting(): [xMm: number, yMm: number] {
    const [{ xMm, yMm, aimDeg }, across] = [this.sensor, this.values[this.acrossMm]];
    return [xMm - across * Math.sin(aimDeg * RAD_PER_DEG), yMm + across * Math.cos(aimDeg * RAD_PER_DEG)];
  }

  /** Its place and direction in the ring, a short time after the robot was at `place`. */
  protected poseAt(
    place: Place,
    afterSeconds: number,
    xMm: number,
    yMm: number,
  ): { x: number; y: number; rad: number } {
    const rad = place.rad + afterSeconds * place.radPerSecond;
    const ahead = xMm + afterSeconds * place.mmPerSecond;
    return {
      x: place.x + ahead * Math.cos(rad) - yMm * Math.sin(rad),
      y: place.y + ahead * Math.sin(rad) + yMm * Math.cos(rad),
      rad: rad + this.values[this.aimRad],
    };
  }

  protected boundWidth(): void {
    this.values[this.widthRad] = clamp(this.values[this.widthRad], 2 * RAD_PER_DEG, 40 * RAD_PER_DEG);
  }

  /** The chain rule, from a reading's slopes by the sensor's own x, y and direction. Returns that by the heading. */
  protected addSlopes(
    equations: NormalEquations,
    track: Track,
    place: Place,
    { x, y }: { x: number; y: number },
    [perX, perY, perRad]: number[],
  ): number {
    const drawnRad = place.rad + this.sensor.aimDeg * RAD_PER_DEG;
    const perHeading = perRad + perY * (x - place.x) - perX * (y - place.y);
    equations.slope(this.acrossMm, perY * Math.cos(drawnRad) - perX * Math.sin(drawnRad));
    equations.slope(this.aimRad, perRad);
    track.addSlopes(equations, place, perX, perY, perHeading);
    return perHeading;
  }
}
