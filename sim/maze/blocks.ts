// A maze as a grid of blocks, one for each cell, wall and post: 39×19 cells are 79×39 blocks.
import type { CarveStep } from "./carve";
import { goalCells, neighbour, wallState, type Maze } from "./maze";
import type { SolveStep } from "./solve";

/** What a block shows. The grid holds indices into this. */
export const BLOCK_KINDS = [
  "path",
  "wall",
  "unknown",
  "visit",
  "backtrack",
  "unreached",
  "solution",
  "start",
  "end",
] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

export const BLOCK_COLOURS: Record<BlockKind, string> = {
  path: "#ffffff",
  wall: "#1f2430",
  unknown: "#c3cbe0",
  visit: "#a9a9a9",
  backtrack: "#d93636",
  unreached: "#7d6b9e",
  solution: "#ffd700",
  start: "#1fa84f",
  end: "#2f7bf0",
};

export interface BlockGrid {
  readonly columns: number;
  readonly rows: number;
  /** Row by row from the top, which is north. Cells are at odd rows and columns, and posts at even ones. */
  readonly blocks: Uint8Array;
}

const CODE = Object.fromEntries(BLOCK_KINDS.map((kind, code) => [kind, code])) as Record<BlockKind, number>;
const WALL_CODE = { open: CODE.path, closed: CODE.wall, unknown: CODE.unknown };

/** The index of a cell's block. The wall between two cells is halfway between theirs. */
export function blockOf({ columns, rows }: BlockGrid, cell: number): number {
  const width = columns >> 1;
  return (rows - 2 - 2 * Math.floor(cell / width)) * columns + 2 * (cell % width) + 1;
}

export function mazeBlocks(maze: Maze, start = 0, goals: readonly number[] = goalCells(maze)): BlockGrid {
  const grid = solidBlocks(maze);
  for (let cell = 0; cell < maze.walls.length; cell++) {
    const at = blockOf(grid, cell);
    grid.blocks[at] = CODE.path;
    grid.blocks[at - grid.columns] = WALL_CODE[wallState(maze, cell, 0)];
    grid.blocks[at + 1] = WALL_CODE[wallState(maze, cell, 1)];
  }
  for (const cell of goals) grid.blocks[blockOf(grid, cell)] = CODE.end;
  if (start >= 0) grid.blocks[blockOf(grid, start)] = CODE.start;
  return grid;
}

/** The rock that a carver starts from. */
export function solidBlocks({ width, height }: Pick<Maze, "width" | "height">): BlockGrid {
  const [columns, rows] = [2 * width + 1, 2 * height + 1];
  return { columns, rows, blocks: new Uint8Array(columns * rows).fill(CODE.wall) };
}

export function drawCarveStep(grid: BlockGrid, { cell, heading }: CarveStep): void {
  const next = neighbour({ width: grid.columns >> 1, height: grid.rows >> 1 }, cell, heading);
  const [from, to] = [blockOf(grid, cell), blockOf(grid, next)];
  grid.blocks[from] = grid.blocks[(from + to) / 2] = grid.blocks[to] = CODE.path;
}

/** The start and the end stay as they are. */
export function drawSolveStep(grid: BlockGrid, { kind, cell, from }: SolveStep): void {
  const { blocks } = grid;
  if (kind === "clear") {
    for (let at = 0; at < blocks.length; at++) {
      if (blocks[at] >= CODE.visit && blocks[at] < CODE.start) blocks[at] = CODE.path;
    }
    return;
  }
  const at = blockOf(grid, cell);
  if (blocks[at] < CODE.start) blocks[at] = CODE[kind];
  if (from !== cell) blocks[(at + blockOf(grid, from)) / 2] = CODE[kind];
}
