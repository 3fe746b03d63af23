// The mms num format: a line `x y N E S W` for each cell, in any order.
import { checkSize } from "../limits";
import { HEADINGS, isBlocked, type Maze } from "../maze";
import { cellName, checkWalls } from "./cell-bits";
import { refuse, splitLines, unexpected } from "./lines";

const CELL = /^\s*(\d+)\s+(\d+)\s+([01])\s+([01])\s+([01])\s+([01])\s*$/;
/** Near enough to a cell's line that it cannot be a title or a note. */
const NEARLY_CELL = /^\s*-?\d+(\s+-?\d+){2}(\s|$)/;

export const isNum = (text: string): boolean => /^[ \t]*\d+[ \t]+\d+([ \t]+[01]){4}[ \t]*$/m.test(text);

export function parseNum(text: string): Maze {
  const lines = splitLines(text);
  const first = lines.findIndex((line) => NEARLY_CELL.test(line));
  const last = lines.findLastIndex((line) => NEARLY_CELL.test(line));
  const eachCell = (use: (x: number, y: number, bits: number, line: number) => void): void => {
    for (let index = first; index <= last; index++) {
      const match = CELL.exec(lines[index]);
      if (match) use(+match[1], +match[2], +match[3] + 2 * +match[4] + 4 * +match[5] + 8 * +match[6], index + 1);
      else if (lines[index].trim()) throw badLine(index + 1, lines[index].trim());
    }
  };

  let [width, height] = [0, 0];
  eachCell((x, y, _, line) => {
    if (x >= width || y >= height)
      checkSize((width = Math.max(width, x + 1)), (height = Math.max(height, y + 1)), line);
  });
  const maze: Maze = { width, height, walls: new Uint8Array(width * height), goals: [] };
  const lineOf = new Int32Array(width * height);
  eachCell((x, y, bits, line) => {
    const cell = y * width + x;
    if (lineOf[cell]) throw refuse(line, `cell (${x}, ${y}) is already on line ${lineOf[cell]}`);
    lineOf[cell] = line;
    maze.walls[cell] = bits;
  });
  const missing = lineOf.indexOf(0);
  if (missing >= 0) throw refuse(last + 1, `the cells end here, and cell ${cellName(maze, missing)} is missing`);
  return checkWalls(maze, (cell) => `line ${lineOf[cell]}`);
}

function badLine(line: number, text: string): Error {
  if (/^\d+(\s+\d+){0,4}$/.test(text)) return refuse(line, "the line is cut short: a cell is x y N E S W");
  return unexpected(line, "x y N E S W, with 0 or 1 for each wall", text);
}

export function formatNum(maze: Maze): string {
  const line = (x: number, y: number): string =>
    `${x} ${y} ${HEADINGS.map((heading) => +isBlocked(maze, y * maze.width + x, heading)).join(" ")}\n`;
  const column = (x: number): string => Array.from({ length: maze.height }, (_, y) => line(x, y)).join("");
  return Array.from({ length: maze.width }, (_, x) => column(x)).join("");
}
