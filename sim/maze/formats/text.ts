import { InputError } from "../input-error";
import { checkSize } from "../limits";
import { createMaze, isBlocked, setWall, type Heading, type Maze, type WallState } from "../maze";

/** The lines of a file that hold the maze, without their indent or trailing spaces. */
interface Drawing {
  rows: string[];
  columns: number;
  /** The line of the file, counted from 1, that holds `rows[0]`. */
  firstLine: number;
}

const POST_ROW = /^\s*[o+]([- .]{3}[o+])+/;
const CELL_ROW = /^\s*\| [ SG] ([| ]|$)/i;
const ACROSS: Record<string, WallState | undefined> = { "---": "closed", "   ": "open" };
const UPRIGHT: Record<string, WallState | undefined> = { "|": "closed", " ": "open" };

const refuse = (line: number, cause: string): InputError => new InputError(`line ${line}: ${cause}`);

/** Reads the contest text format. A title, notes, an indent and the kind of line end make no difference. */
export function parseText(text: string): Maze {
  const drawing = findDrawing(text);
  const width = (drawing.columns - 1) / 4;
  const height = (drawing.rows.length - 1) / 2;
  checkSize(width, height);

  const maze = createMaze(width, height);
  drawing.rows.forEach((row, index) => {
    const line = drawing.firstLine + index;
    const y = height - 1 - (index >> 1);
    if (row.length !== drawing.columns) throw refuse(line, wrongLength(row, drawing.columns));
    if (index % 2) readCellRow(maze, row, y, line);
    else readPostRow(maze, row, y, line);
  });
  maze.goals.sort((a, b) => a - b);
  return maze;
}

/** Writes the contest text format, which has no unknown walls: they are drawn as walls. */
export function formatText(maze: Maze): string {
  const goals = new Set(maze.goals);
  const drawRow = (y: number, first: string, draw: (cell: number) => string): string =>
    `${first}${Array.from({ length: maze.width }, (_, x) => draw(y * maze.width + x)).join("")}\n`;
  const drawPosts = (y: number, heading: Heading): string =>
    drawRow(y, "o", (cell) => (isBlocked(maze, cell, heading) ? "---o" : "   o"));
  const drawCell = (cell: number): string =>
    (goals.has(cell) ? " G " : cell === 0 ? " S " : "   ") + (isBlocked(maze, cell, 1) ? "|" : " ");

  const rows: string[] = [];
  for (let y = maze.height - 1; y >= 0; y--) rows.push(drawPosts(y, 0), drawRow(y, "|", drawCell));
  return rows.join("") + drawPosts(0, 2);
}

function findDrawing(text: string): Drawing {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const posts = lines.map((line) => POST_ROW.exec(line)?.[0].trim().length ?? 0);
  const first = posts.findIndex(Boolean);
  const last = posts.findLastIndex(Boolean);
  if (first < 0) throw new InputError("not a maze: no line is a row of posts and walls, such as o---o---o");
  if (CELL_ROW.test(lines[first - 1] ?? "")) throw refuse(first, "no whole row of posts is above this row of cells");
  const end = CELL_ROW.test(lines[last + 1] ?? "") ? last + 1 : last;
  if (end > last || end === first) throw refuse(end + 1, "the maze is cut short: no whole row of posts is below this");

  const indent = lines[first].slice(0, lines[first].search(/\S/));
  const rows = lines.slice(first, last + 1).map((line, index) => {
    const isPostRow = posts[first + index] > 0;
    if (!line.trim()) throw refuse(first + index + 1, "a blank line inside the maze");
    if (isPostRow && index % 2) throw refuse(first + index + 1, "a row of cells is missing above this row of posts");
    if (!line.startsWith(indent)) throw refuse(first + index + 1, "the indent differs from the first row's");
    return line.slice(indent.length).trimEnd();
  });
  return { rows, columns: posts.reduce((a, b) => Math.max(a, b)), firstLine: first + 1 };
}

function wrongLength(row: string, columns: number): string {
  const counts = `${row.length} characters where the maze has ${columns}`;
  if (row.length > columns) return `the line is too long: ${counts}`;
  // Trailing spaces mean nothing, so a row of cells with no east wall is only a short line.
  return `the line is cut short${CELL_ROW.test(row) ? ", or the outer wall has a gap" : ""}: ${counts}`;
}

/** Reads the walls north of row `y`, which is -1 for the maze's south wall. */
function readPostRow(maze: Maze, row: string, y: number, line: number): void {
  for (let at = 0; at < row.length; at += 4) {
    if (row[at] !== "o" && row[at] !== "+") throw unexpected(line, "a post", row[at]);
  }
  for (let x = 0; x < maze.width; x++) {
    const mark = row.slice(4 * x + 1, 4 * x + 4);
    const state = ACROSS[mark];
    if (!state) throw unexpected(line, '"---" or three spaces', mark);
    if (y >= 0 && y < maze.height - 1) setWall(maze, y * maze.width + x, 0, state);
    else if (state !== "closed") throw refuse(line, `the outer wall has a gap at x = ${x}`);
  }
}

function readCellRow(maze: Maze, row: string, y: number, line: number): void {
  for (let x = 0; x <= maze.width; x++) {
    const state = UPRIGHT[row[4 * x]];
    if (!state) throw unexpected(line, '"|" or a space', row[4 * x]);
    if (x > 0 && x < maze.width) setWall(maze, y * maze.width + x, 3, state);
    else if (state !== "closed") throw refuse(line, `the outer wall has a gap at y = ${y}`);
  }
  for (let x = 0; x < maze.width; x++) {
    const inside = row.slice(4 * x + 1, 4 * x + 4);
    if (inside === "   ") continue;
    const mark = inside.trim().toUpperCase();
    if (mark === "G") maze.goals.push(y * maze.width + x);
    else if (mark !== "S") throw unexpected(line, "S, G or an empty cell", inside);
    else if (x || y) throw refuse(line, `S is at (${x}, ${y}), but the start is the south-west cell`);
  }
}

const unexpected = (line: number, expected: string, found: string): InputError =>
  refuse(line, `expected ${expected}, found ${JSON.stringify(found)}`);
