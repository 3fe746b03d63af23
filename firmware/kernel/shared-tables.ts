// Tables that take turns in one stretch of memory, since the Pico has no room for them side by side.
//
//              | ring of a search | 8 bytes for each of four points a cell, and one more point       |
//   a path     | points ...........................................................................  |
//   findRoute                     | routeCosts: 24 a cell                      | routeQueue: 8 a cell |
//   firstStep                     | errandLabels: 4 | errandQueue: 2 |
//   weighCells                    | fromStart: 2 | abreast: 2 |
//   weightedFlood                 | costs: 16                  | targets: 4 | queue: 2 |   (the app sees these)
//
// A search drives only the ring, and a racing line is void once there is a new route.
import { Size } from "../abi";
import { reserve } from "./arena";

/** The control points of the path, as x and y. */
export let points = changetype<StaticArray<f32>>(0);
export let routeCosts = changetype<StaticArray<u16>>(0);
export let routeQueue = changetype<StaticArray<u16>>(0);
export let errandLabels = changetype<StaticArray<u32>>(0);
export let errandQueue = changetype<StaticArray<u16>>(0);
export let fromStart = changetype<StaticArray<u16>>(0);
export let abreast = changetype<StaticArray<u16>>(0);

/** Four points a cell hold any line. */
export function mostPoints(cells: i32): i32 {
  return Size.SearchRing + 4 * cells + 1;
}

export function placeSharedTables(cells: i32): void {
  points = reserve<f32>(2 * mostPoints(cells));
  const pastRing = changetype<usize>(points) + 8 * Size.SearchRing;
  routeCosts = fromStart = changetype<StaticArray<u16>>(pastRing);
  routeQueue = changetype<StaticArray<u16>>(pastRing + 24 * cells);
  errandLabels = changetype<StaticArray<u32>>(pastRing);
  errandQueue = changetype<StaticArray<u16>>(pastRing + 4 * cells);
  abreast = changetype<StaticArray<u16>>(pastRing + 2 * cells);
}
