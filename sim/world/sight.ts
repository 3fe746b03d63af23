// A wall sensor's place on the body, and the rays of its beam through the timber.
import type { Sensor } from "../../robot/robot";
import type { Arena } from "./arena";
import type { Chassis } from "./chassis";
import type { Held } from "./optics";
import { cos, power, RAD_PER_DEG, sin } from "./trig";
import { MOST_RAYS, Row, Whole } from "./wasm/layout";

/** The beam is bell-shaped, and its rays reach this many of its widths from the middle. */
const FAN_WIDTHS = 0.66;

export class Sight {
  readonly aheadMm: number;
  readonly asideMm: number;
  readonly aimCos: number;
  readonly aimSin: number;
  /** Where the middle of the beam last ended. */
  rangeMm = 0.0;
  /** Each ray's angle from the middle of the beam. */
  protected readonly fanRad: number[];
  protected readonly beam: Held;

  constructor(
    sensor: Sensor,
    aimErrorRad: number,
    widthRad: number,
    private readonly rays: number,
    private readonly slant: Held,
    protected readonly arena: Arena,
  ) {
    const aimRad = sensor.aimDeg * RAD_PER_DEG + aimErrorRad;
    const widths = Array.from({ length: rays }, (_, ray) => FAN_WIDTHS * ((2 * ray) / (rays - 1) - 1));
    const weights = widths.map((share) => power(0.5, 4 * share * share));
    const total = weights.reduce((sum, weight) => sum + weight);
    this.aheadMm = sensor.xMm;
    this.asideMm = sensor.yMm;
    this.aimCos = cos(aimRad);
    this.aimSin = sin(aimRad);
    this.fanRad = widths.map((share) => share * widthRad);
    this.beam = arena.optics.hold(new Float32Array(Row.Count * MOST_RAYS));
    // Rays are cast in fours. The spare ones follow the last, and have no light.
    this.fanRad.forEach((rad, ray) => {
      this.row(Row.Cos).fill(cos(aimRad + rad), ray);
      this.row(Row.Sin).fill(sin(aimRad + rad), ray);
      this.row(Row.Share)[ray] = weights[ray] / total;
    });
  }

  protected row(row: Row): Float32Array {
    return this.beam.subarray(row * MOST_RAYS, (row + 1) * MOST_RAYS);
  }

  /** Fills in what the beam meets of `surfaces`. The last two are the address and the reach of a table of echoes. */
  protected cast({ xMm, yMm, cos, sin }: Chassis, surfaces: Held, echoes = 0, lastMm = 0): void {
    const { aheadMm, asideMm, beam, rays } = this;
    beam[Whole.XMm] = xMm + aheadMm * cos - asideMm * sin;
    beam[Whole.YMm] = yMm + aheadMm * sin + asideMm * cos;
    beam[Whole.Cos] = cos;
    beam[Whole.Sin] = sin;
    this.arena.optics.rays.cast(beam.address, rays, surfaces.address, this.slant.address, echoes, lastMm);
    this.rangeMm = beam[Row.DrawnMm * MOST_RAYS + (rays >> 1)];
  }
}
