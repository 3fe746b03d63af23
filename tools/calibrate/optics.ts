// The light that the ring's walls send back to a sensor. Each wall has its own brightness.
import type { Robot } from "../../robot/robot";
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import { castRay, RING_CELLS } from "./ring";
import { type Slant, SLANT_STEPS } from "./slant";

const WALL_DEVIATION = 0.08;
const POST_DEVIATION = 0.5;
/** Of a piece of the beam, each side of its middle: Gauss's rule for two points. */
const GAUSS = 0.5 / Math.sqrt(3);
const NEAREST_MM = 5;

const SIDES = ["west", "east", "south", "north"];
export const WALL_NAMES = [
  ...SIDES.flatMap((side, at) =>
    (at < 2 ? ["south", "middle", "north"] : ["west", "middle", "east"]).map(
      (part) => `the ${part} wall of the ${side} side`,
    ),
  ),
  ...SIDES.map((side) => `the middle cell's ${side} wall`),
];

/** A sensor's place in the ring, and the indices of its unknowns. */
export interface Beam {
  x: number;
  y: number;
  rad: number;
  widthRad: number;
  offsetIndex: number;
  slant: Slant;
}

export class Optics {
  /** The index of the logarithm of each wall's brightness. */
  readonly walls: number[];
  readonly post: number;
  /** Of the last echo: the wall or post that gave most of it (-1 for a post), and that part's share, range and sine. */
  readonly brightest = { wall: 0, share: 0, mm: 0, sine: 0 };
  private readonly values: number[];
  private readonly shines: Float64Array;
  /** The ends of every wall and post, as x and y. */
  private readonly corners: number[] = [];
  private readonly near = new Float64Array(80);
  private nearCount = 0;
  private readonly cuts = new Float64Array(42);
  /** A curve is 1 at this range. */
  readonly referenceMm: number;

  constructor(
    private readonly robot: Robot,
    unknowns: Unknowns,
  ) {
    const [cellMm, half] = [robot.cellMm, robot.wallMm / 2];
    this.referenceMm = cellMm / 3;
    this.values = unknowns.values;
    this.walls = WALL_NAMES.map(() => unknowns.add(0, WALL_DEVIATION));
    this.post = unknowns.add(0, POST_DEVIATION);
    this.shines = new Float64Array(this.walls.length + 1);
    const outer = [half, RING_CELLS * cellMm - half];
    const inner = [cellMm - half, 2 * cellMm + half];
    for (const across of [...outer, ...inner]) {
      for (const along of [cellMm + half, 2 * cellMm - half, ...inner]) this.corners.push(across, along, along, across);
    }
    for (const x of outer) for (const y of outer) this.corners.push(x, y);
  }

  /** Call before any echo, and when the unknowns have changed. */
  refresh(): void {
    [this.post, ...this.walls].forEach((index, at) => (this.shines[at] = Math.exp(this.values[index])));
  }

  /** The echo of an endless wall of the mean brightness, square on to the beam. */
  squareOn(slant: Slant, widthRad: number, offsetMm: number, mm: number): number {
    const rads = Array.from({ length: 8 }, (_, ray) => ((ray + 0.5) / 16) * widthRad);
    const light = (rad: number): number =>
      slant.at(Math.sin(rad)) * ((this.referenceMm + offsetMm) / (mm / Math.cos(rad) + offsetMm)) ** 2;
    return rads.reduce((sum, rad) => sum + light(rad), 0) / rads.length;
  }

  /** Finds the corners in or near a beam. `echo` then serves for that beam and for small changes to it. */
  aim({ x, y, rad, widthRad }: Beam): void {
    const { corners, near } = this;
    const [dx, dy, reach] = [Math.cos(rad), Math.sin(rad), 0.55 * widthRad + 0.02];
    let count = 0;
    for (let at = 0; at < corners.length; at += 2) {
      const east = corners[at] - x;
      const north = corners[at + 1] - y;
      if (Math.abs(north * dx - east * dy) > reach * (east * dx + north * dy)) continue;
      near[count++] = corners[at];
      near[count++] = corners[at + 1];
    }
    this.nearCount = count;
  }

  /**
   * The mean light over a beam of even brightness. It is cut at each corner, so it changes smoothly as an edge crosses.
   * With `equations`, it adds its slopes by the unknowns of the optics, times `gain`.
   */
  echo({ x, y, rad, widthRad, offsetIndex, slant }: Beam, equations?: NormalEquations, gain = 0): number {
    const { cuts, near, values, robot, brightest } = this;
    const { cellMm, wallMm } = robot;
    const dx = Math.cos(rad);
    const dy = Math.sin(rad);
    // Across the beam, places are tangents of the angle from its middle.
    const edge = 0.5 * widthRad * (1 + (widthRad * widthRad) / 12);
    let count = 1;
    cuts[0] = -edge;
    for (let at = 0; at < this.nearCount; at += 2) {
      const east = near[at] - x;
      const north = near[at + 1] - y;
      const cut = (north * dx - east * dy) / (east * dx + north * dy);
      if (!(Math.abs(cut) < edge)) continue;
      let place = count++;
      for (; cuts[place - 1] > cut; place--) cuts[place] = cuts[place - 1];
      cuts[place] = cut;
    }
    cuts[count] = edge;

    const offsetMm = values[offsetIndex];
    let total = 0;
    let most = -1;
    for (let piece = 0; piece < count; piece++) {
      const span = cuts[piece + 1] - cuts[piece];
      if (span < 1e-9) continue;
      const middle = cuts[piece] + span / 2;
      // Never quite along a wall, which would divide by zero.
      const east = dx - middle * dy || 1e-9;
      const north = dy + middle * dx || 1e-9;
      const { lengths, upright, inner, side } = castRay(robot, x, y, east, north);
      const along = (upright ? y + lengths * north : x + lengths * east) + wallMm / 2;
      const gapMm = Math.abs(lengths * (upright ? east : north));
      const cell = Math.max(0, Math.min(RING_CELLS - 1, Math.floor(along / cellMm)));
      const wall = along - cell * cellMm < wallMm ? -1 : inner ? 4 * RING_CELLS + side : RING_CELLS * side + cell;
      const weight = (this.shines[wall + 1] * span) / (4 * edge);

      let light = 0;
      for (let point = -1; point < 2; point += 2) {
        const tangent = middle + point * GAUSS * span;
        const perLength = 1 / Math.sqrt(1 + tangent * tangent);
        const rayEast = Math.abs(dx - tangent * dy) * perLength;
        const rayNorth = Math.abs(dy + tangent * dx) * perLength;
        const cosine = (upright ? rayEast : rayNorth) + 1e-9;
        const sine = upright ? rayNorth : rayEast;
        const mm = gapMm / cosine;
        const curveMm = Math.max(NEAREST_MM, mm + offsetMm);
        const ratio = (this.referenceMm + offsetMm) / curveMm;
        const plain = weight * cosine * ratio * ratio;
        const knot = Math.min(SLANT_STEPS - 1, Math.floor(sine * SLANT_STEPS));
        const past = sine * SLANT_STEPS - knot;
        const low = slant.first + knot;
        const counts = plain * (values[low] + (values[low + 1] - values[low]) * past);
        light += counts;
        if (!equations) continue;
        equations.slope(low, gain * plain * (1 - past));
        equations.slope(low + 1, gain * plain * past);
        equations.slope(offsetIndex, 2 * gain * counts * (1 / (this.referenceMm + offsetMm) - 1 / curveMm));
      }
      total += light;
      equations?.slope(wall < 0 ? this.post : this.walls[wall], gain * light);
      if (light <= most) continue;
      most = light;
      brightest.wall = wall;
      const length = Math.sqrt(east * east + north * north);
      brightest.mm = Math.abs(lengths) * length;
      brightest.sine = Math.abs(upright ? north : east) / length;
    }
    brightest.share = most / total;
    return total;
  }
}
