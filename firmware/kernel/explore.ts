// Where to go next, from the map alone. The robot, mms and the ideal benchmark all ask this.
import { Choice, Mark, Size, Strategy, Wall } from "../abi";
import { distances, flood, HOPEFUL, KNOWN, order, reached } from "./flood";
import { cells, clearMarks, marks, neighbour, setWall, unknownSide, votesAt } from "./map";
import { findRoute, route } from "./route";

let strategy: i32 = Strategy.Fastest;
let goalSeen = false;
let secondLooksLeft = 0;

/** `secondLooks` is how often the walls that bar every route may be looked at again. */
export function beginSearch(chosen: i32, goalAlreadySeen: i32, secondLooks: i32): void {
  strategy = chosen;
  goalSeen = goalAlreadySeen != 0;
  secondLooksLeft = secondLooks;
}

function targetIfUnknown(cell: i32, heading: i32): bool {
  if (votesAt(cell, heading)) return false;
  marks[cell] |= u8(Mark.Target);
  marks[neighbour(cell, heading)] |= u8(Mark.Target);
  return true;
}

function isDownhill(cell: i32, heading: i32): bool {
  return votesAt(cell, heading) < HOPEFUL && distances[neighbour(cell, heading)] < distances[cell];
}

/** Targets the unknown walls of every route that could still have fewer cells than the best known one. */
function targetShorterRoutes(): bool {
  const known = flood(Mark.Goal, KNOWN);
  if (strategy == Strategy.Flood && known != Size.Unreached) return false;
  if (flood(Mark.Goal, HOPEFUL) == known) return known == Size.Unreached;
  marks[0] |= u8(Mark.OnRoute);
  for (let rank = reached - 1; rank >= 0; rank--) {
    const cell: i32 = order[rank];
    if (!(marks[cell] & Mark.OnRoute)) continue;
    for (let heading = 0; heading < 4; heading++) {
      if (!isDownhill(cell, heading)) continue;
      marks[neighbour(cell, heading)] |= u8(Mark.OnRoute);
      targetIfUnknown(cell, heading);
    }
  }
  return true;
}

/** Targets the unknown walls of the route that would be fastest if they were all open. */
function targetFasterRoute(): bool {
  const moves = findRoute(0, Mark.Goal, HOPEFUL, 0);
  let unproven = moves < 0;
  for (let move = 0, cell = 0; move < moves; cell = neighbour(cell, route[move++])) {
    if (targetIfUnknown(cell, route[move])) unproven = true;
  }
  return unproven;
}

/** Whether the best route is still in doubt. Marks the cells to visit; none if there can be no route. */
export function findTargets(): bool {
  clearMarks(Mark.Target | Mark.OnRoute);
  return strategy == Strategy.Fastest ? targetFasterRoute() : targetShorterRoutes();
}

/** Forgets the walls between the cells that can reach `mark` and those that cannot: one may have been misread. */
function doubtBarrier(mark: i32): void {
  flood(mark, HOPEFUL);
  for (let rank = 0; rank < reached; rank++) {
    for (let heading = 0; heading < 4; heading++) {
      const next = neighbour(order[rank], heading);
      if (u32(next) < u32(cells) && distances[next] == Size.Unreached) setWall(order[rank], heading, Wall.Unknown);
    }
  }
}

/** The way down the last flood, straight on if that is as good. */
export function downhill(cell: i32, heading: i32): i32 {
  // Ahead, right, left, back.
  for (let turns = 0x2310, tries = 0; tries < 4; turns >>= 4, tries++) {
    if (isDownhill(cell, (heading + turns) & 3)) return (heading + turns) & 3;
  }
  return Choice.NoRoute;
}

/** The heading out of `cell`, entered along `heading`, or a `Choice`. With `homeward`, it explores no more. */
export function chooseMove(cell: i32, heading: i32, homeward: i32): i32 {
  if (marks[cell] & Mark.Goal) goalSeen = true;
  while (true) {
    const mark: i32 = !goalSeen ? Mark.Goal : !homeward && findTargets() ? Mark.Target : Mark.Start;
    if (marks[cell] & mark) return mark == Mark.Start ? Choice.Done : unknownSide(cell);
    flood(mark, HOPEFUL);
    if (distances[cell] != Size.Unreached) return downhill(cell, heading);
    if (secondLooksLeft-- <= 0) return Choice.NoRoute;
    doubtBarrier(mark == Mark.Start ? Mark.Start : Mark.Goal);
  }
}
