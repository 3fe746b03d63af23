// Sensors that are lit together see each other's spots. How much is a free curve of the spot's angle from the line of
// sight, times a free power of how much nearer the spot is to its own sensor.
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";

const KNOTS = 8;
const KNOT_RAD = 0.1;
/** Standard deviations: of the share at the first knot and the last, and of the curve's bend at each. */
const [NEAR_SHARE, FAR_SHARE, BEND] = [0.5, 0.02, 0.05];

/** A sensor at one moment, in the robot's frame: where it is and points, and the middle of its spot. */
export interface Spot {
  x: number;
  y: number;
  dx: number;
  dy: number;
  mm: number;
  echoCounts: number;
  /** The indices of its unknowns. */
  aimRad: number;
  acrossMm: number;
}

export class Crosstalk {
  private readonly first: number;
  private readonly power: number;
  private readonly values: number[];

  constructor(unknowns: Unknowns) {
    this.values = unknowns.values;
    this.power = unknowns.add(1, 0.5);
    this.first = unknowns.values.length;
    for (let knot = 0; knot < KNOTS; knot++)
      unknowns.add(0, NEAR_SHARE * (FAR_SHARE / NEAR_SHARE) ** (knot / (KNOTS - 1)));
  }

  keepSmooth(equations: NormalEquations): void {
    for (let index = this.first + 1; index < this.first + KNOTS - 1; index++)
      equations.nearZero(BEND, [index - 1, 1], [index, -2], [index + 1, 1]);
  }

  /** What `seer` reads of another's light. With `equations`, it adds the slopes. */
  counts(seer: Spot, other: Spot, equations?: NormalEquations): number {
    const ahead = other.x + other.mm * other.dx - seer.x;
    const aside = other.y + other.mm * other.dy - seer.y;
    const along = ahead * seer.dx + aside * seer.dy;
    const squared = ahead * ahead + aside * aside;
    const rad = Math.atan2(aside * seer.dx - ahead * seer.dy, along);
    const place = Math.min(KNOTS - 1, Math.abs(rad) / KNOT_RAD);
    const knot = Math.min(KNOTS - 2, Math.floor(place));
    const [index, past] = [this.first + knot, place - knot];
    const [low, high] = [this.values[index], this.values[index + 1]];
    const nearness = Math.log((other.mm * other.mm + 1) / (squared + 1)) / 2;
    const light = other.echoCounts * Math.exp(this.values[this.power] * nearness);
    const counts = light * (low + (high - low) * past);
    if (!equations) return counts;
    equations.slope(index, light * (1 - past));
    equations.slope(index + 1, light * past);
    equations.slope(this.power, counts * nearness);
    if (place === KNOTS - 1) return counts;
    const perRad = (Math.sign(rad) * light * (high - low)) / KNOT_RAD;
    const perSpotMm = (perRad * (ahead * other.dx + aside * other.dy)) / squared;
    equations.slope(seer.aimRad, -perRad);
    equations.slope(seer.acrossMm, (-perRad * along) / squared);
    equations.slope(other.aimRad, perSpotMm * other.mm);
    equations.slope(other.acrossMm, perSpotMm);
    return counts;
  }
}
