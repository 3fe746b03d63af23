// Udacity's format: the size, then a line for each x. A set bit is a way out, not a wall.
import { checkSize } from "../limits";
import type { Maze } from "../maze";
import { fromColumns } from "./cell-bits";
import { refuse, splitLines, unexpected } from "./lines";

// A spreadsheet may change the separator, quote the values, and pad the size line.
const SIZE = /^[\s"]*\d+[\s",;]*$/;
const COLUMN = /^[\s"]*\d+[ "]*[,;\t][ "]*\d/;

export const isUdacity = (text: string): boolean =>
  /^[ \t"]*\d+[ \t",;]*[\r\n][\s",;]*\d+[ "]*[,;\t][ "]*\d/m.test(text);

export function parseUdacity(text: string): Maze {
  const rows = splitLines(text)
    .map((content, index) => ({ content, line: index + 1 }))
    .filter(({ content }) => /[^\s",;]/.test(content));
  const at = rows.findIndex(({ content }, index) => SIZE.test(content) && COLUMN.test(rows[index + 1]?.content ?? ""));
  if (at < 0) throw refuse(1, "no line gives the maze's size");
  const side = Number(fields(rows[at].content)[0]);
  checkSize(side, side, rows[at].line);

  const bits = new Uint8Array(side * side);
  const [columns, after] = [rows.slice(at + 1, at + 1 + side), rows[at + 1 + side]];
  columns.forEach(({ content, line }, x) => {
    const values = fields(content);
    if (values.length !== side) {
      const fault = values.length < side ? "cut short" : "too long";
      throw refuse(line, `the line is ${fault}: ${values.length} cells where the maze has ${side}`);
    }
    values.forEach((value, y) => {
      if (!/^\d+$/.test(value) || +value > 15) throw unexpected(line, "a number from 0 to 15", value);
      bits[x * side + y] = ~value;
    });
  });
  const end = columns[columns.length - 1].line;
  if (columns.length < side)
    throw refuse(end, `the maze is cut short: ${columns.length} of its ${side} lines are here`);
  if (after && COLUMN.test(after.content)) throw refuse(after.line, `more lines of cells than the size, ${side}`);
  return fromColumns(bits, (index) => `line ${columns[Math.floor(index / side)].line}`);
}

function fields(line: string): string[] {
  const values = line
    .replaceAll('"', "")
    .trim()
    .split(/[,;\t]/);
  return values.slice(0, values.findLastIndex((value) => value.trim()) + 1).map((value) => value.trim());
}
