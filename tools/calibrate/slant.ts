// How a wall's light falls as the beam meets it at a slant. No law is assumed: it is the cosine times a free curve.
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";

/** The curve has a knot at each tenth of the sine of the angle of incidence. */
export const SLANT_STEPS = 10;
/** Standard deviations: of the curve's bend at a knot, and of the change from knot to knot of a sensor's own part. */
const BEND = 0.1;
const OWN_STEP = 0.05;

export class Slant {
  /** The index of its first knot, which the others follow. */
  readonly first: number;
  private readonly values: number[];

  constructor(unknowns: Unknowns) {
    this.values = unknowns.values;
    this.first = unknowns.add(1, 0.001);
    for (let knot = 0; knot < SLANT_STEPS; knot++) unknowns.add(1, 0.5);
  }

  /** The light at an angle of incidence, over that square on. */
  at(sine: number): number {
    const knot = Math.min(SLANT_STEPS - 1, Math.floor(sine * SLANT_STEPS));
    const [low, high] = this.values.slice(this.first + knot, this.first + knot + 2);
    return Math.sqrt(1 - sine * sine) * (low + (high - low) * (sine * SLANT_STEPS - knot));
  }

  /** Keeps it smooth, and like another sensor's, since both look at the same paint. */
  restrain(equations: NormalEquations, other: Slant): void {
    for (let knot = 1; knot <= SLANT_STEPS; knot++) {
      const [own, others] = [this.first + knot, other.first + knot];
      equations.nearZero(OWN_STEP, [own, 1], [own - 1, -1], [others, -1], [others - 1, 1]);
      if (knot < SLANT_STEPS) equations.nearZero(BEND, [own - 1, 1], [own, -2], [own + 1, 1]);
    }
  }
}
