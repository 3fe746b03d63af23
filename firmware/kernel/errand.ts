// The way to the most worthwhile target. A move into a cell that the proof may need is almost free, since the mouse
// might otherwise have to come back for it.
import { Choice, Mark } from "../abi";
import { HOPEFUL } from "./flood";
import { cells, marks, neighbour, OUTER, votesAt } from "./map";
import { scratch } from "./route";
import { tolls } from "./targets";

// In sixteenths of a move.
const MOVE = 16;
const USEFUL_MOVE = 2;
const UNKNOWN_WALL = 8;

/** One of the bits that `findRoute` borrows for the same purpose. */
const QUEUED = 16;
/** Quarter turns, in order of preference: ahead, right, left, back. */
export const TURNS = 0x2310;

function moveCost(into: i32, wall: i32, mark: i32): i32 {
  if (mark != Mark.Goal)
    return marks[into] & (Mark.OnRoute | Mark.Target) ? USEFUL_MOVE : wall ? MOVE : MOVE + UNKNOWN_WALL;
  let unknowns = 0;
  let rim = 0;
  for (let side = 0; side < 4; side++) {
    const count = votesAt(into, side);
    if (!count) unknowns++;
    if (count == OUTER) rim = 8;
  }
  return unknowns ? MOVE + rim + 2 * unknowns : MOVE;
}

/** The heading out of `start`, entered along `heading`, to the cheapest cell that bears `mark`; or `Choice.NoRoute`. */
export function firstStep(start: i32, heading: i32, mark: i32): i32 {
  // Four times the cost, plus the first step's place in `TURNS`. These lie after the tolls.
  const labels = changetype<StaticArray<u32>>(scratch() + 4 * cells);
  const queue = changetype<StaticArray<u16>>(scratch() + 8 * cells);
  for (let cell = 0; cell < cells; cell++) labels[cell] = u32.MAX_VALUE;
  let best = u32.MAX_VALUE;
  labels[start] = 0;
  queue[0] = u16(start);
  for (let head = 0, tail = 1; head != tail; head = head == cells ? 0 : head + 1) {
    const cell: i32 = queue[head];
    const label = labels[cell];
    marks[cell] &= u8(~QUEUED);
    if (label >= best) continue;
    if (marks[cell] & mark) best = min(best, label + (mark == Mark.Target ? 4 * u32(tolls()[cell]) : 0));
    for (let place = 0; place < 4; place++) {
      const way = (heading + (TURNS >> (4 * place))) & 3;
      const wall = votesAt(cell, way);
      if (wall >= HOPEFUL) continue;
      const next = neighbour(cell, way);
      const onward = (label ? label : place) + 4 * moveCost(next, wall, mark);
      if (onward >= labels[next]) continue;
      labels[next] = onward;
      if (marks[next] & QUEUED) continue;
      marks[next] |= u8(QUEUED);
      queue[tail] = u16(next);
      tail = tail == cells ? 0 : tail + 1;
    }
  }
  return best == u32.MAX_VALUE ? Choice.NoRoute : (heading + (TURNS >> (4 * (best & 3)))) & 3;
}
