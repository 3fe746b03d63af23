// Where the mouse has failed or skidded. It cannot tell dust from a step or a leaning wall, so it slows there for any.
import { cellAt } from "./grid";
import { floorNotes } from "./map";

/** A skid ends some cells after it began. */
const TRAIL_CELLS = 4;
const SLIPPERY_SHARE: f32 = 0.5;
/** A note has this bit for a failure. Its others are how far the pace that the cell is trusted with is below the most. */
const SLIPPERY = 128;
const MOST_PERCENT = 127;

/** The pace of the fast run in hand, if it heeds and learns each cell's trust; or else 0. */
export let linePercent = 0;
const trail = changetype<StaticArray<i32>>(memory.data(4 * TRAIL_CELLS, 4));
let trailEnd = 0;

export function clearTrail(): void {
  trailEnd = 0;
}

export function extendTrail(cell: i32): void {
  trail[trailEnd++ % TRAIL_CELLS] = cell;
}

export function distrustTrail(): void {
  for (let at = 0; at < min(trailEnd, TRAIL_CELLS); at++) floorNotes[trail[at]] |= u8(SLIPPERY);
}

export function setLinePercent(percent: i32): void {
  linePercent = percent;
}

/** The most pace for this cell, in percent of `raceGripShare`. */
export function trustOf(cell: i32): i32 {
  return ~i32(floorNotes[cell]) & MOST_PERCENT;
}

export function setTrust(cell: i32, percent: i32): void {
  floorNotes[cell] = u8((i32(floorNotes[cell]) & SLIPPERY) | max(0, MOST_PERCENT - percent));
}

export function trustedShare(cell: i32, grip: f32): f32 {
  return trustOf(cell) < linePercent ? (grip * f32(trustOf(cell))) / f32(linePercent) : grip;
}

/** How much of `grip` the floor at a point is trusted with. */
export function floorGrip(xMm: f32, yMm: f32, grip: f32): f32 {
  const cell = cellAt(xMm, yMm);
  if (cell < 0) return grip;
  if (i32(floorNotes[cell]) & SLIPPERY) return SLIPPERY_SHARE * grip;
  return linePercent ? trustedShare(cell, grip) : grip;
}
