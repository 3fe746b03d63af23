// A maze as someone has put it up, as plain data. Lengths are from the centre of the south-west post.
import { decodeMaze, type Maze, type Robot, wallState } from "micromouse";
import { diceFor } from "./dice.js";

/** A wall or a post. */
export interface Block {
  westMm: number;
  eastMm: number;
  southMm: number;
  northMm: number;
  /** 1 is the wall that the sensors' `counts` are true of. */
  brightness: number;
}

/** One board of the floor. */
export interface Panel extends Omit<Block, "brightness"> {
  topMm: number;
}

export interface Venue {
  maze: Maze;
  cellMm: number;
  blocks: Block[];
  panels: Panel[];
  /** Each cell's friction over the tyres' `gripG`. */
  grips: number[];
  ambientCounts: number;
  /** Over a wall's. */
  floorBrightness: number;
}

type Sizes = Pick<Robot, "cellMm" | "wallMm">;

const PANEL_CELLS = 4;
const RING = `
o---o---o---o
|           |
o   o---o   o
|   |   |   |
o   o---o   o
| S         |
o---o---o---o
`;

/** The maze for calibration, at home: its floor and walls are the ones that a robot's true settings refer to. */
export function drawRing(sizes: Sizes, seed: number): Venue {
  return putUp(decodeMaze(RING), sizes, { name: "ring", grip: 1, brightness: 1 }, seed);
}

/** A contest's maze, with another floor and other walls than the ring's. */
export function drawVenue(maze: Maze, sizes: Sizes, seed: number): Venue {
  const { between } = diceFor("hall", seed);
  return putUp(maze, sizes, { name: "venue", grip: between(0.88, 1.05), brightness: between(0.75, 1.25) }, seed);
}

function putUp(
  maze: Maze,
  sizes: Sizes,
  hall: { name: string; grip: number; brightness: number },
  seed: number,
): Venue {
  const { between, plusMinus } = diceFor(hall.name, seed);
  const { width, height } = maze;
  const { cellMm, wallMm } = sizes;
  const ambientCounts = between(0, 600);
  const postShare = between(0.5, 1.1);

  const blocks: Block[] = [];
  const atPost = (line: number): [number, number] => {
    const centreMm = line * cellMm + plusMinus(0.7);
    return [centreMm - wallMm / 2, centreMm + wallMm / 2];
  };
  // A wall's ends are slotted into its posts, so no light gets between them.
  const toNextPost = (line: number): [number, number] => {
    const insetMm = wallMm / 2 - 0.7;
    return [line * cellMm + insetMm, (line + 1) * cellMm - insetMm];
  };
  const add = ([westMm, eastMm]: number[], [southMm, northMm]: number[], share: number): void => {
    blocks.push({ westMm, eastMm, southMm, northMm, brightness: hall.brightness * share * (1 + plusMinus(0.12)) });
  };
  const closed = (x: number, y: number, heading: 2 | 3): boolean =>
    x === width || y === height || wallState(maze, y * width + x, heading) !== "open";
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      if (x < width && closed(x, y, 2)) add(toNextPost(x), atPost(y), 1);
      if (y < height && closed(x, y, 3)) add(atPost(x), toNextPost(y), 1);
      add(atPost(x), atPost(y), postShare);
    }
  }

  const panels: Panel[] = [];
  const panelMm = PANEL_CELLS * cellMm;
  for (let southMm = 0; southMm < height * cellMm; southMm += panelMm) {
    for (let westMm = 0; westMm < width * cellMm; westMm += panelMm)
      panels.push({ westMm, eastMm: westMm + panelMm, southMm, northMm: southMm + panelMm, topMm: between(0, 1) });
  }

  const grips = Array.from(maze.walls, () => hall.grip * (1 + plusMinus(0.05)));
  return { maze, cellMm, blocks, panels, grips, ambientCounts, floorBrightness: between(0.03, 0.12) };
}

/** A place outside the maze counts as in the nearest cell. */
export function cellAt({ maze, cellMm }: Venue, xMm: number, yMm: number): number {
  const line = (mm: number, cells: number): number => Math.max(0, Math.min(cells - 1, Math.floor(mm / cellMm)));
  return line(yMm, maze.height) * maze.width + line(xMm, maze.width);
}

/** Where panels overlap, the higher one counts. */
export function floorMmAt({ panels }: Venue, xMm: number, yMm: number): number {
  let highestMm = 0;
  for (const { westMm, eastMm, southMm, northMm, topMm } of panels)
    if (xMm >= westMm && xMm < eastMm && yMm >= southMm && yMm < northMm) highestMm = Math.max(highestMm, topMm);
  return highestMm;
}

/** For each cell, the blocks that come within `marginMm` of it. */
export function blocksByCell({ maze, cellMm, blocks }: Venue, marginMm: number): Block[][] {
  return Array.from(maze.walls, (_, cell) => {
    const [westMm, southMm] = [(cell % maze.width) * cellMm, Math.floor(cell / maze.width) * cellMm];
    return blocks.filter(
      (block) =>
        Math.max(block.westMm - westMm - cellMm, westMm - block.eastMm) < marginMm &&
        Math.max(block.southMm - southMm - cellMm, southMm - block.northMm) < marginMm,
    );
  });
}
