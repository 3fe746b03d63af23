// Level rays, cast against the walls and posts.
import { type Block, blocksByCell, cellAt, type Venue } from "./venue.js";

const REACH_CELLS = 5;

export interface Hit {
  mm: number;
  brightness: number;
  /** Of the angle from square on. */
  cosine: number;
}

export class Rays {
  private readonly cells: Block[][];

  constructor(private readonly venue: Venue) {
    this.cells = blocksByCell(venue, 0);
  }

  /** The first block along a ray, which is followed from cell to cell. */
  cast(xMm: number, yMm: number, east: number, north: number): Hit | undefined {
    const { cellMm } = this.venue;
    const perEast = 1 / east;
    const perNorth = 1 / north;
    for (let goneMm = 0; goneMm < REACH_CELLS * cellMm;) {
      const atXMm = xMm + goneMm * east;
      const atYMm = yMm + goneMm * north;
      let nearestMm = Math.min(
        Math.abs(((Math.floor(atXMm / cellMm) + +(east > 0)) * cellMm - xMm) * perEast),
        Math.abs(((Math.floor(atYMm / cellMm) + +(north > 0)) * cellMm - yMm) * perNorth),
      );
      let brightness = 0;
      let cosine = 0;
      for (const block of this.cells[cellAt(this.venue, atXMm, atYMm)]) {
        const inXMm = ((east > 0 ? block.westMm : block.eastMm) - xMm) * perEast;
        const inYMm = ((north > 0 ? block.southMm : block.northMm) - yMm) * perNorth;
        const inMm = Math.max(inXMm, inYMm, 0);
        if (inMm >= nearestMm) continue;
        if (inMm > ((east > 0 ? block.eastMm : block.westMm) - xMm) * perEast) continue;
        if (inMm > ((north > 0 ? block.northMm : block.southMm) - yMm) * perNorth) continue;
        nearestMm = inMm;
        brightness = block.brightness;
        cosine = Math.abs(inXMm > inYMm ? east : north);
      }
      if (brightness) return { mm: nearestMm, brightness, cosine };
      goneMm = Math.max(goneMm, nearestMm) + 1e-6;
    }
  }
}
