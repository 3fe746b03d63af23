// Everything whose size depends on the maze or the sensors, placed once after the kernel's static data.
//
// Some tables take turns in one stretch, since a board has no room for them side by side. A search drives only the
// ring, and a racing line is void once there is a new route.
//
//              | ring of a search | bytes a cell: 24                                     | ring | 6             |
//   a path     | points, three a cell ...................................................| speeds ..............|
//   findRoute                     | routeCosts: 24                                       |      | routeQueue: 2 |
//   firstStep                     | wayLabels: 4 | wayQueue: 2 |
//   weighCells                    | fromStart: 2 | abreast: 2 |
//   weightedFlood                 | costs: 16                  | targets: 4 | queue: 2 |   (the app sees these)
import { Size } from "../../abi";

@unmanaged
class Maze {
  width!: i32;
  height!: i32;
  cells!: i32;
  /** Each cell's north and east wall, after a row that holds the southern edge. */
  votes: StaticArray<i8>;
  /** For each of those walls, what shine.ts knows of its brightness. It is not saved. */
  shines: StaticArray<i8>;
  marks: StaticArray<u8>;
  packed: StaticArray<u8>;
  /** What floor.ts knows. */
  floorNotes: StaticArray<i32>;
}

@unmanaged
class Tables {
  /** The filter's P. It is symmetric, so this is its upper triangle, row by row. */
  covariance: StaticArray<f32>;
  distances: StaticArray<u16>;
  /** The cells that a flood has just reached, nearest first. */
  floodOrder: StaticArray<u16>;
  /** The path's control points, as x and y, and the speed at each. */
  points: StaticArray<f32>;
  speeds: StaticArray<u16>;
  /** The heading out of each cell of the last route. */
  route: StaticArray<u8>;
  routeCosts: StaticArray<u16>;
  routeQueue: StaticArray<u16>;
  wayLabels: StaticArray<u32>;
  wayQueue: StaticArray<u16>;
  fromStart: StaticArray<u16>;
  abreast: StaticArray<u16>;
  /** What each target costs to visit, besides the way there. */
  tolls: StaticArray<u16>;
  /** The route that would be fastest if its unknown walls were open. */
  candidate: StaticArray<u8>;
  /** A bit for each wall, for plan/reopened.ts. */
  wereClosed: StaticArray<u8>;
  lineWindow: StaticArray<f32>;
  telemetry: StaticArray<i16>;
}

/** The floats that the filter may touch past the end of a row. */
export const OVERRUN = 3;
/** The points that plan/line.ts works on at once, each as six floats. */
export const LINE_WINDOW = 68;

export const maze = changetype<Maze>(memory.data(offsetof<Maze>(), 4));
export const tables = changetype<Tables>(memory.data(offsetof<Tables>(), 4));

let top: usize = 0;

function reserve<T>(count: i32): StaticArray<T> {
  const at = top;
  top = (top + count * sizeof<T>() + 3) & ~3;
  return changetype<StaticArray<T>>(at);
}

/** Of a racing line. */
export function mostPoints(): i32 {
  return Size.SearchRing + 3 * maze.cells;
}

function placeSharedTables(cells: i32): void {
  tables.points = reserve<f32>(2 * mostPoints());
  tables.speeds = reserve<u16>(mostPoints());
  const pastRing = changetype<usize>(tables.points) + 8 * Size.SearchRing;
  tables.routeCosts = tables.fromStart = changetype<StaticArray<u16>>(pastRing);
  tables.routeQueue = changetype<StaticArray<u16>>(changetype<usize>(tables.speeds) + 2 * Size.SearchRing);
  tables.wayLabels = changetype<StaticArray<u32>>(pastRing);
  tables.wayQueue = changetype<StaticArray<u16>>(pastRing + 4 * cells);
  tables.abreast = changetype<StaticArray<u16>>(pastRing + 2 * cells);
}

/** Writes nothing to the tables. Returns the bytes of memory that the kernel needs. */
export function placeTables(width: i32, height: i32, states: i32): i32 {
  const cells = width * height;
  top = (__heap_base + 3) & ~3;
  maze.width = width;
  maze.height = height;
  maze.cells = cells;
  tables.covariance = reserve<f32>(((states * (states + 1)) >> 1) + OVERRUN);
  maze.votes = reserve<i8>(2 * (cells + width));
  maze.shines = reserve<i8>(2 * (cells + width));
  maze.marks = reserve<u8>(cells);
  maze.packed = reserve<u8>((cells + 1) >> 1);
  maze.floorNotes = reserve<i32>(Size.FloorNotes);
  tables.distances = reserve<u16>(cells);
  // Each is used only within one call.
  tables.floodOrder = reserve<u16>(max(cells, 2 * 6 * LINE_WINDOW));
  tables.lineWindow = changetype<StaticArray<f32>>(tables.floodOrder);
  placeSharedTables(cells);
  tables.route = reserve<u8>(cells + 4);
  tables.tolls = reserve<u16>(cells);
  tables.candidate = reserve<u8>(cells);
  tables.wereClosed = reserve<u8>((cells + 3) >> 2);
  // Last, so that in a small maze the raw log can run on into the memory that is left.
  tables.telemetry = reserve<i16>(Size.TelemetryRing);
  return i32(top);
}
