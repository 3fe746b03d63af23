import { Mark, Size, Wall } from "../../abi";
import { maze } from "./tables";

// A wall is one signed count of votes: above zero closed, below zero open. These two are beyond doubt.
export const OUTER: i32 = 127;
export const DRIVEN: i32 = -127;

/** Headings are north, east, south, west. The wall west of a row is the previous row's outer east wall. */
export function slotOf(cell: i32, heading: i32): i32 {
  return 2 * (heading & 2 ? neighbour(cell, heading) + maze.width : cell + maze.width) + (heading & 1);
}

export function neighbour(cell: i32, heading: i32): i32 {
  const step = heading & 1 ? 1 : maze.width;
  return heading & 2 ? cell - step : cell + step;
}

export function votesAt(cell: i32, heading: i32): i32 {
  return maze.votes[slotOf(cell, heading)];
}

export function clearMap(): void {
  for (let at = 0; at < Size.FloorNotes; at++) maze.floorNotes[at] = 0;
  for (let slot = 0; slot < 2 * (maze.cells + maze.width); slot++) {
    const cell = (slot >> 1) - maze.width;
    const outer = cell < 0 || (slot & 1 ? cell % maze.width == maze.width - 1 : cell >= maze.cells - maze.width);
    maze.votes[slot] = i8(outer ? OUTER : 0);
    maze.shines[slot] = 0;
  }
}

export function wallAt(cell: i32, heading: i32): i32 {
  const count = votesAt(cell, heading);
  return count > 0 ? Wall.Closed : count < 0 ? Wall.Open : Wall.Unknown;
}

export function setWall(cell: i32, heading: i32, wall: i32): void {
  const slot = slotOf(cell, heading);
  if (maze.votes[slot] != OUTER) maze.votes[slot] = i8(wall);
}

/** Makes unknown each wall that rests on one vote. */
export function forgetDoubtfulWalls(cellAhead: i32): void {
  for (let slot = 0, end = 2 * (maze.cells + maze.width); slot < end; slot++) {
    if (abs(i32(maze.votes[slot])) != 1) continue;
    // The walls of the cell ahead are still in view, and its move would have to wait for them.
    let isInView = false;
    for (let heading = 0; heading < 4; heading++) if (slot == slotOf(cellAhead, heading)) isInView = true;
    if (!isInView) maze.votes[slot] = 0;
  }
}

/** A heading whose wall is unknown, or -1. */
export function unknownSide(cell: i32): i32 {
  for (let heading = 0; heading < 4; heading++) if (!votesAt(cell, heading)) return heading;
  return -1;
}

/** Sets the goal to a rectangle of cells. With `add` the earlier goal stays, so any shape can be built. */
export function setGoal(corner: i32, cellsWide: i32, cellsHigh: i32, add: i32): void {
  if (!add) clearMarks(0xff);
  maze.marks[0] |= u8(Mark.Start);
  for (let y = 0; y < cellsHigh; y++)
    for (let x = 0; x < cellsWide; x++) maze.marks[corner + y * maze.width + x] |= u8(Mark.Goal);
}

export function clearMarks(bits: i32): void {
  for (let cell = 0; cell < maze.cells; cell++) maze.marks[cell] &= u8(~bits);
}

/** Two bits a wall, four walls a byte: 0 unknown, 1 closed, 2 seen open, 3 driven through. */
export function packMap(): void {
  for (let wall = 0; wall < 2 * maze.cells; wall++) {
    const count: i32 = maze.votes[wall + 2 * maze.width];
    const code = count > 0 ? 1 : count == DRIVEN ? 3 : count ? 2 : 0;
    maze.packed[wall >> 2] = u8((wall & 3 ? maze.packed[wall >> 2] : 0) | (code << (2 * (wall & 3))));
  }
}

export function unpackMap(): void {
  clearMap();
  for (let wall = 0; wall < 2 * maze.cells; wall++) {
    const code = (i32(maze.packed[wall >> 2]) >> (2 * (wall & 3))) & 3;
    setWall(wall >> 1, wall & 1, code == 3 ? DRIVEN : code == 2 ? -2 : 2 * code);
  }
}
