// Mazes drawn in characters: contest text, mms maps, and the narrow kind with one character a cell.
import { checkSize } from "../limits";
import { createMaze, setWall, wallState, type Heading, type Maze, type WallState } from "../maze";
import { refuse, splitLines, unexpected } from "./lines";

/** The lines of a file that hold the maze, without their indent or trailing spaces. */
interface Drawing {
  rows: string[];
  columns: number;
  /** Characters from one post to the next. */
  pitch: number;
  /** The line of the file, counted from 1, that holds `rows[0]`. */
  firstLine: number;
}

const WIDE = { pitch: 4, postRow: /^\s*[o+]([- .]{3}[o+])+/, cellRow: /^\s*\| [ SG] ([| .]|$)/i };
const NARROW = { pitch: 2, postRow: /^\s*[o+]([- .][o+])+/, cellRow: /^\s*\|[ SG|][| .]*\|\s*$/i };
const STATES: Record<string, WallState | undefined> = {
  "---": "closed",
  "   ": "open",
  " . ": "unknown",
  "-.-": "unknown",
  "...": "unknown",
  "-": "closed",
  " ": "open",
  ".": "unknown",
};
const UPRIGHT: Record<string, WallState | undefined> = { "|": "closed", " ": "open", ".": "unknown" };

export const isDrawing = (text: string): boolean => /^[ \t\uFEFF]*[o+](-|---)[o+]/m.test(text);

/** A title, notes, an indent and the kind of line end make no difference. */
export function parseText(text: string): Maze {
  const { rows, columns, pitch, firstLine } = findDrawing(splitLines(text));
  const width = (columns - 1) / pitch;
  const height = rows.length >> 1;
  checkSize(width, height, firstLine);

  const maze = createMaze(width, height);
  rows.forEach((row, index) => {
    const line = firstLine + index;
    const y = height - 1 - (index >> 1);
    if (row.length !== columns) throw refuse(line, wrongLength(row, columns));
    if (index % 2) readCellRow(maze, row, pitch, y, line);
    else readPostRow(maze, row, pitch, y, line);
  });
  maze.goals.sort((a, b) => a - b);
  return maze;
}

/** Contest text has no unknown walls: they are drawn as walls. */
export const formatText = (maze: Maze): string => draw(maze, "o", ["---", "|"]);
export const formatMap = (maze: Maze): string => draw(maze, "+", [" . ", "."]);

function draw(maze: Maze, post: string, unknown: string[]): string {
  const goals = new Set(maze.goals);
  const walls = { open: ["   ", " "], closed: ["---", "|"], unknown };
  const wall = (cell: number, heading: Heading): string => walls[wallState(maze, cell, heading)][heading % 2];
  const drawRow = (y: number, first: string, drawOne: (cell: number) => string): string =>
    `${first}${Array.from({ length: maze.width }, (_, x) => drawOne(y * maze.width + x)).join("")}\n`;
  const drawPosts = (y: number, heading: Heading): string => drawRow(y, post, (cell) => wall(cell, heading) + post);
  const drawCell = (cell: number): string => (goals.has(cell) ? " G " : cell === 0 ? " S " : "   ") + wall(cell, 1);

  const rows: string[] = [];
  for (let y = maze.height - 1; y >= 0; y--) rows.push(drawPosts(y, 0), drawRow(y, "|", drawCell));
  return rows.join("") + drawPosts(0, 2);
}

function findDrawing(lines: string[]): Drawing {
  const [wide, narrow] = [WIDE, NARROW].map((style) => {
    const posts = lines.map((line) => style.postRow.exec(line)?.[0].trim().length ?? 0);
    return { ...style, posts, weight: posts.reduce((sum, length) => sum + length) };
  });
  const { pitch, cellRow, posts } = wide.weight >= narrow.weight ? wide : narrow;
  const first = posts.findIndex(Boolean);
  const last = posts.findLastIndex(Boolean);
  if (first < 0) throw refuse(1, "not a maze: no line is a row of posts and walls, such as o---o---o");
  if (cellRow.test(lines[first - 1] ?? "")) throw refuse(first, "no whole row of posts is above this row of cells");
  const end = cellRow.test(lines[last + 1] ?? "") ? last + 1 : last;
  if (end > last || end === first) throw refuse(end + 1, "the maze is cut short: no whole row of posts is below this");

  const indent = lines[first].slice(0, lines[first].search(/\S/));
  const rows = lines.slice(first, last + 1).map((line, index) => {
    const isPostRow = posts[first + index] > 0;
    if (!line.trim()) throw refuse(first + index + 1, "a blank line inside the maze");
    if (isPostRow && index % 2) throw refuse(first + index + 1, "a row of cells is missing above this row of posts");
    if (!line.startsWith(indent)) throw refuse(first + index + 1, "the indent differs from the first row's");
    return line.slice(indent.length).trimEnd();
  });
  return { rows, pitch, columns: posts.reduce((a, b) => Math.max(a, b)), firstLine: first + 1 };
}

function wrongLength(row: string, columns: number): string {
  const counts = `${row.length} characters where the maze has ${columns}`;
  if (row.includes("\t")) return "a tab inside the drawing: use spaces";
  if (row.length > columns) return `the line is too long: ${counts}`;
  // Trailing spaces mean nothing, so a row of cells with no east wall is only a short line.
  return `the line is cut short${row.startsWith("|") ? ", or the outer wall has a gap" : ""}: ${counts}`;
}

/** Reads the walls north of row `y`, which is -1 for the maze's south wall. */
function readPostRow(maze: Maze, row: string, pitch: number, y: number, line: number): void {
  for (let x = 0; x <= maze.width; x++) {
    const post = row[pitch * x];
    const isCentre = 2 * x === maze.width && 2 * (y + 1) === maze.height;
    if (post !== "o" && post !== "+" && !(isCentre && /[ a-z]/i.test(post))) throw unexpected(line, "a post", post);
  }
  for (let x = 0; x < maze.width; x++) {
    const mark = row.slice(pitch * x + 1, pitch * (x + 1));
    const state = STATES[mark];
    if (!state) throw unexpected(line, `"${"-".repeat(pitch - 1)}" or a gap`, mark);
    if (y >= 0 && y < maze.height - 1) setWall(maze, y * maze.width + x, 0, state);
    else if (state !== "closed") throw refuse(line, `the outer wall has a gap at x = ${x}`);
  }
}

function readCellRow(maze: Maze, row: string, pitch: number, y: number, line: number): void {
  for (let x = 0; x <= maze.width; x++) {
    const state = UPRIGHT[row[pitch * x]];
    if (!state) throw unexpected(line, '"|" or a space', row[pitch * x]);
    if (x > 0 && x < maze.width) setWall(maze, y * maze.width + x, 3, state);
    else if (state !== "closed") throw refuse(line, `the outer wall has a gap at y = ${y}`);
  }
  for (let x = 0; x < maze.width; x++) {
    const inside = row.slice(pitch * x + 1, pitch * (x + 1));
    const mark = inside.trim().toUpperCase();
    if (mark === "G") maze.goals.push(y * maze.width + x);
    else if (!mark || (pitch === NARROW.pitch && !x && !y)) continue;
    else if (mark !== "S") throw unexpected(line, "S, G or an empty cell", inside);
    else if (x || y) throw refuse(line, `S is at (${x}, ${y}), but the start is the south-west cell`);
  }
}
