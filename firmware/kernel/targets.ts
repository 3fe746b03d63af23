// Which unknown walls stand between the map and a proof of the best route.
import { Mark, Size, Strategy } from "../abi";
import { distances, flood, HOPEFUL, KNOWN } from "./flood";
import { cells, clearMarks, marks, neighbour, votesAt } from "./map";
import { findRoute, route, scratch } from "./route";

// These only order the visits, so no proof rests on them. Tolls are in sixteenths of a move.
/** How much further it is worth going for a wall that every shortest route shares: if closed, it ends them all. */
const BOTTLENECK_WORTH = 35 * 16;
/** For each move nearer the start, since the way home passes there anyway. */
const LATER_TOLL = 4;
const FASTEST_LATER_TOLL = 9;
/** A hope seldom comes true in full, so a cell is worth a detour only if it promises to save this many moves. */
const LEAST_PROMISE = 10;

/** What each target costs to visit besides the way there, in sixteenths of a move. It lasts until the next `findRoute`. */
export function tolls(): StaticArray<u16> {
  return changetype<StaticArray<u16>>(scratch());
}

/** Marks the unknown walls of the route that would be fastest if they were all open. */
function targetFasterRoute(): bool {
  const moves = findRoute(0, Mark.Goal, HOPEFUL, 0);
  let unproven = moves < 0;
  for (let move = 0, cell = 0; move < moves; move++) {
    const next = neighbour(cell, route[move]);
    if (!votesAt(cell, route[move])) {
      marks[cell] |= u8(Mark.Target);
      marks[next] |= u8(Mark.Target);
      unproven = true;
    }
    cell = next;
  }
  return unproven;
}

/** Whether the best route is still in doubt. Marks the cells to visit; none if there can be no route. */
export function markTargets(strategy: i32): bool {
  clearMarks(Mark.Target | Mark.OnRoute);
  const fastest = strategy == Strategy.Fastest;
  if (fastest && !targetFasterRoute()) return false;
  const known = flood(Mark.Goal, KNOWN);
  if (strategy == Strategy.Flood && known != Size.Unreached) return false;

  const toll = tolls();
  const fromStart = changetype<StaticArray<u16>>(scratch() + 2 * cells);
  const abreast = changetype<StaticArray<u16>>(scratch() + 4 * cells);
  const toGoal = distances;
  flood(Mark.Start, HOPEFUL);
  for (let cell = 0; cell < cells; cell++) {
    fromStart[cell] = toGoal[cell];
    toll[cell] = abreast[cell] = 0;
  }
  const least = flood(Mark.Goal, HOPEFUL);
  if (least == Size.Unreached) return true;
  if (least == known && !fastest) return false;

  for (let cell = 0; cell < cells; cell++) if (i32(fromStart[cell]) + toGoal[cell] == least) abreast[fromStart[cell]]++;
  for (let cell = 0; cell < cells; cell++) {
    let through: i32 = Size.Unreached;
    for (let heading = 0; heading < 4; heading++) {
      if (votesAt(cell, heading)) continue;
      const next = neighbour(cell, heading);
      through = min(through, 1 + min(i32(fromStart[cell]) + toGoal[next], i32(fromStart[next]) + toGoal[cell]));
    }
    if (through < known - LEAST_PROMISE) marks[cell] |= u8(Mark.OnRoute);
    if (through == least && !fastest) {
      marks[cell] |= u8(Mark.Target);
      toll[cell] = u16(BOTTLENECK_WORTH - BOTTLENECK_WORTH / i32(abreast[fromStart[cell]]));
    }
    toll[cell] += u16((fastest ? FASTEST_LATER_TOLL : LATER_TOLL) * (cells - fromStart[cell]));
  }
  return true;
}
