// The path of a search: four control points a cell, and always a stop at the centre of the last one. A move that
// comes in time replaces that stop, so no deadline depends on the app.
import { Size } from "../../abi";
import { neighbour, slotOf } from "../model/map";
import { lesser } from "../model/math";
import { beginPath, path, setPointInCell, setSpeed, speedAt, Spot } from "../model/path";
import { sensors } from "../model/sensors";
import { robot } from "../model/settings";
import { Tyres } from "../model/tyres";
import { smooth } from "./line";
import { limitSpeeds, steadySpeed } from "./speed";

// In cells. These make a quarter turn out of three equal bends.
const LEAD: f32 = 0.211;
const CORNER: f32 = 0.106;
const TURN_CURVATURE: f32 = 2.7;
const LOOK_AHEAD_CELLS = 7;
/** Beyond a fast run's. */
const CLEARANCE_CELLS: f32 = 0.1;
const BRAKING_MARGIN: f32 = 1.25;
/** Of the way from the threshold to the next knot. */
const LATEST_TURN: f32 = 0.3;
/** Of `TURN_CURVATURE`, on the threshold. */
const ENTRY_SHARE: f32 = 0.6;
const RING_CELLS: i32 = Size.SearchRing / 4;

/** The wall that each queued move ends by crossing. */
const crossings = changetype<StaticArray<i32>>(memory.data(4 * RING_CELLS, 4));
/** The knot on the threshold of the last cell. */
let threshold = 0;

function enter(cell: i32, heading: i32): void {
  setPointInCell(threshold, cell, heading, -0.5, 0, 0);
  setPointInCell(threshold + 1, cell, heading, LEAD - 0.5, 0, 0);
  setPointInCell(threshold + 2, cell, 0, 0, 0, 0);
  setPointInCell(threshold + 3, cell, heading, 0.5 - LEAD, 0, 0);
  path.lastKnot = threshold + 2;
}

/** A dim front wall is seen only on the threshold. Just past it, a turn's path has hardly left the straight one. */
export function canExtend(knot: i32, fraction: f32, turning: bool): bool {
  return knot < threshold + (turning && fraction > LATEST_TURN ? 0 : 1);
}

export function hasRoom(knot: i32): bool {
  return threshold - knot < 4 * LOOK_AHEAD_CELLS;
}

export function extendSearch(cell: i32, entry: i32, exit: i32): void {
  if (entry != exit) {
    setPointInCell(threshold + 2, cell, entry, -CORNER, exit, CORNER);
    setPointInCell(threshold + 3, cell, exit, 0.5 - LEAD, 0, 0);
  }
  crossings[(threshold >> 2) % RING_CELLS] = slotOf(cell, exit);
  threshold += 4;
  enter(neighbour(cell, exit), exit);
}

/**
 * Call after `extendSearch`. The tick may go on meanwhile: it reads no more than three points ahead, and until its new
 * speeds are set the path still stops where it did.
 */
export function shapeSearch(tyres: Readonly<Tyres>, spot: Spot, knot: i32, mmPerSecond: f32, grip: f32): void {
  // Through known ground several moves are queued, and the path between them becomes a racing line.
  // Points within braking distance stay put: a bend that moved closer would leave the mouse too fast for it.
  const brakingMm: f32 = (BRAKING_MARGIN * mmPerSecond * mmPerSecond) / (2 * grip);
  const first = knot + max(5, 2 + i32(brakingMm / (robot.cellMm / 4)));
  const clearanceMm: f32 = robot.clearanceMm + CLEARANCE_CELLS * robot.cellMm;
  if (first + 3 < threshold) smooth(tyres, first, threshold - 1 - first, clearanceMm, 1);

  const curvature: f32 = TURN_CURVATURE / robot.cellMm;
  const unseenMmPerSecond = lesser(robot.searchMmPerSecond, sensors.seeingMmPerSecond);
  limitSpeeds(tyres, spot, threshold, threshold + 1, grip, unseenMmPerSecond);
  // The next move may be a turn, chosen at the last moment.
  setSpeed(
    threshold,
    lesser(speedAt(threshold), steadySpeed(tyres, grip, ENTRY_SHARE * curvature, curvature / (LEAD * robot.cellMm))),
  );
  const unseen = max(knot, threshold - 6);
  limitSpeeds(tyres, spot, unseen, threshold - 1, grip, unseenMmPerSecond);
  limitSpeeds(tyres, spot, knot, unseen - 1, grip, robot.transitMmPerSecond);
}

/** Lays the first move from the centre of `cell`, which is at `FIRST_KNOT`. */
export function beginSearchPath(cell: i32, heading: i32): void {
  beginPath(true);
  threshold = 0;
  enter(cell, heading);
  extendSearch(cell, heading, heading);
}

export function searchWillCross(knot: i32, slot: i32): bool {
  for (let move = max(0, (knot >> 2) - 1); move < threshold >> 2; move++)
    if (crossings[move % RING_CELLS] == slot) return true;
  return false;
}
