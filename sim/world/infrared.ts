import type { Sensor } from "../../robot/robot";
import type { Arena } from "./arena";
import type { Chassis } from "./chassis";
import type { Imperfections, SensorFlaws } from "./imperfections";
import type { Held } from "./optics";
import { Response } from "./response";
import { Sight } from "./sight";
import { cos, decay, power, RAD_PER_DEG } from "./trig";
import { FACING_STEPS, RANGE_CELLS, Row, Whole } from "./wasm/layout";

const RAYS = 7;

/** Light that bounces twice reaches every receiver. */
const SCATTER = 0.01;

/** How bright a wall is, by the cosine of incidence in steps. */
export function tabulateSlant({ cosinePower, gloss, glossRad }: Imperfections): Float32Array {
  return Float32Array.from({ length: FACING_STEPS + 1 }, (_, step) => {
    const facing = step / FACING_STEPS;
    return power(facing, cosinePower) * (1 + gloss * decay((2 * (1 - facing)) / (glossRad * glossRad)));
  });
}

/** One emitter and its receiver. */
export class Reflective extends Sight {
  readonly strayCounts: number;
  /** What a wall adds to that, at each whole mm. */
  readonly echoes: Held;

  constructor(sensor: Sensor, flaws: SensorFlaws, slant: Held, arena: Arena) {
    super(sensor, flaws.aimRad, flaws.beamFactor * sensor.beamDeg * RAD_PER_DEG, RAYS, slant, arena);
    const response = new Response(sensor, (RANGE_CELLS + 1) * arena.cellMm, flaws.rangePower);
    this.echoes = arena.optics.hold(response.echoes);
    this.strayCounts = flaws.gainFactor * response.strayCounts + flaws.strayCounts;
    // The response is that of the whole beam, square on.
    const shares = this.row(Row.Share);
    const squareOn = this.fanRad
      .map(cos)
      .reduce((sum, facing, ray) => sum + shares[ray] * slant[(facing * FACING_STEPS + 0.5) | 0] * facing * facing, 0);
    shares.set(shares.map((share) => (share * flaws.gainFactor) / squareOn));
  }

  /** The share of another sensor's echo that this receiver gets when both are lit. */
  crosstalkFrom(other: Sight): number {
    const ahead = other.aheadMm + other.rangeMm * other.aimCos - this.aheadMm;
    const aside = other.asideMm + other.rangeMm * other.aimSin - this.asideMm;
    const squared = ahead * ahead + aside * aside;
    const along = Math.max(0, ahead * this.aimCos + aside * this.aimSin);
    // The cosine to the power of 32, which is a half at 12 degrees.
    const perSquared = 1 / squared;
    const second = along * along * perSquared;
    const eighth = second * second * (second * second);
    return SCATTER + eighth * eighth * (eighth * eighth) * Math.min(1, other.rangeMm * other.rangeMm * perSquared);
  }

  /** The light that comes back from `surfaces` once the emitter has settled, in ADC counts. */
  echoCounts(body: Chassis, surfaces: Held): number {
    this.cast(body, surfaces, this.echoes.address, this.echoes.length - 1);
    return this.beam[Whole.Counts];
  }
}
