import { Length } from "../../robot/generated/indices";
import { isBlocked, type Maze } from "../maze/maze";
import type { Chance } from "./chance";
import { type Held, Optics } from "./optics";
import type { Venue } from "./venue";

/** The surfaces, their shifts, and the most views of them that `Faults` makes. */
const MOST_GRIDS = 3 + Length.MostSensors;

/** The maze as timber. Spots are on a half-cell grid: even-even is a post, odd-odd a cell, the rest are walls. */
export class Arena {
  readonly columns: number;
  readonly rows: number;
  /** Each spot's reflectivity, and 0 where there is nothing. */
  readonly surfaces: Held;
  /** How far each stands to the north and east of its place. */
  readonly shiftsMm: Held;
  readonly optics: Optics;

  constructor(
    readonly maze: Maze,
    readonly cellMm: number,
    readonly wallMm: number,
    chance: Chance,
    venue: Venue,
  ) {
    this.columns = 2 * maze.width + 1;
    this.rows = 2 * maze.height + 1;
    const surfaces = Float32Array.from({ length: this.columns * this.rows }, (_, spot) => {
      const [column, row] = [spot % this.columns, Math.floor(spot / this.columns)];
      const usual = venue.brightness * (column % 2 === row % 2 ? venue.postBrightness : 1);
      const reflectivity = usual * Math.max(0.05, 1 + chance.within(venue.brightnessSpread));
      return this.isSolid(column, row) ? reflectivity : 0;
    });
    this.optics = new Optics(MOST_GRIDS * surfaces.length);
    this.surfaces = this.optics.hold(surfaces);
    this.shiftsMm = this.optics.hold(surfaces.map(() => chance.within(venue.wallShiftMm)));
    this.optics.rays.setArena(this.columns, this.rows, cellMm, wallMm, this.shiftsMm.address);
  }

  private isSolid(column: number, row: number): boolean {
    if (column % 2 === row % 2) return column % 2 === 0;
    if (column === this.columns - 1 || row === this.rows - 1) return true;
    return isBlocked(this.maze, (row >> 1) * this.maze.width + (column >> 1), column % 2 ? 2 : 3);
  }

  cellAt(xMm: number, yMm: number): number {
    return Math.floor(yMm / this.cellMm) * this.maze.width + Math.floor(xMm / this.cellMm);
  }

  /** From a point to the nearest wall of its cell; negative inside one. */
  wallGapMm(xMm: number, yMm: number): number {
    const { cellMm, surfaces, shiftsMm, columns } = this;
    const x = Math.floor(xMm / cellMm);
    const y = Math.floor(yMm / cellMm);
    const centre = (2 * y + 1) * columns + 2 * x + 1;
    const west = xMm - x * cellMm;
    const south = yMm - y * cellMm;
    let gapMm = cellMm / 2;
    if (surfaces[centre - 1] !== 0) gapMm = Math.min(gapMm, west - shiftsMm[centre - 1]);
    if (surfaces[centre + 1] !== 0) gapMm = Math.min(gapMm, cellMm - west + shiftsMm[centre + 1]);
    if (surfaces[centre - columns] !== 0) gapMm = Math.min(gapMm, south - shiftsMm[centre - columns]);
    if (surfaces[centre + columns] !== 0) gapMm = Math.min(gapMm, cellMm - south + shiftsMm[centre + columns]);
    return gapMm - this.wallMm / 2;
  }
}
