// The floor: panels that meet at small steps, one bump, and grip that differs from cell to cell.
import type { Maze } from "../maze/maze";
import type { Chance } from "./chance";
import type { Venue } from "./venue";

const [LEAST_PANEL_CELLS, MOST_PANEL_CELLS] = [2, 10];
/** Half the side of a crumb, a screw's head or a blister in the paint. */
const [LEAST_BUMP_CELLS, MOST_BUMP_CELLS] = [0.03, 0.11];

/** The panel that each whole mm along one side of the maze is in. `snap` moves a joint, in cells, to where it may lie. */
function layPanels(cells: number, cellMm: number, snap: (cells: number) => number, chance: Chance): Uint8Array {
  const panels = new Uint8Array(Math.ceil(cells * cellMm) + 1);
  const size = (): number => chance.between(LEAST_PANEL_CELLS, MOST_PANEL_CELLS);
  for (let panel = 1, joint = 1 + chance.unit() * size(); joint < cells; joint += size())
    panels.fill(panel++, Math.round(snap(joint) * cellMm));
  return panels;
}

/** A hall's joints run along the posts, down the middle of cells, or wherever a board happened to end. */
const SNAPS = [Math.round, (cells: number): number => Math.floor(cells) + 0.5, (cells: number): number => cells];

export class Floor {
  readonly grips: Float32Array;
  private readonly heightsMm: Float32Array;
  private readonly columnAtMm: Uint8Array;
  private readonly rowAtMm: Uint8Array;
  private readonly columns: number;
  private readonly bump: { xMm: number; yMm: number; reachMm: number; heightMm: number };

  /** The bump is somewhere in a cell of `route`. */
  constructor(maze: Maze, cellMm: number, venue: Venue, route: readonly number[], chance: Chance) {
    this.grips = Float32Array.from(maze.walls, () =>
      Math.max(0.1, venue.gripFactor * (1 + chance.within(venue.gripSpread))),
    );
    const snap = SNAPS[Math.floor(chance.between(0, SNAPS.length))];
    this.columnAtMm = layPanels(maze.width, cellMm, snap, chance);
    this.rowAtMm = layPanels(maze.height, cellMm, snap, chance);
    this.columns = this.columnAtMm.at(-1)! + 1;
    const panels = this.columns * (this.rowAtMm.at(-1)! + 1);
    this.heightsMm = Float32Array.from({ length: panels }, () => chance.between(0, venue.stepMm));
    const cell = route[Math.floor(chance.between(1, route.length))] ?? -1;
    this.bump = {
      xMm: ((cell % maze.width) + chance.unit()) * cellMm,
      yMm: (Math.floor(cell / maze.width) + chance.unit()) * cellMm,
      reachMm: chance.between(LEAST_BUMP_CELLS, MOST_BUMP_CELLS) * cellMm,
      heightMm: chance.between(0.5, 1) * venue.stepMm,
    };
  }

  heightMm(xMm: number, yMm: number): number {
    const { bump } = this;
    const panelMm = this.heightsMm[this.rowAtMm[yMm | 0] * this.columns + this.columnAtMm[xMm | 0]] ?? 0;
    const isOnBump = Math.abs(xMm - bump.xMm) < bump.reachMm && Math.abs(yMm - bump.yMm) < bump.reachMm;
    return isOnBump ? panelMm + bump.heightMm : panelMm;
  }
}
