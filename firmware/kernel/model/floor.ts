// Notes of the places that have upset the mouse. It cannot tell a step from dust or a leaning wall, so a note says only
// how much of the grip the place will bear, and how much clearance it wants. Each is one word, and is saved as it is:
//
//   bit 31 | 30 ... 26 | 25 ... 20 | 19 ... 10 | 9 ... 0
//   failed | clearance | lost grip |     y     |    x
import { Size } from "../../abi";
import { robot } from "./settings";
import { maze } from "./tables";

const Y_BIT = 10;
const PLACE_MASK = (1 << Y_BIT) - 1;
const LOST_BIT = 20;
const LOST_MASK = 63;
const CLEARANCE_BIT = 26;
const CLEARANCE_MASK = 31;
const FAILED = 1 << 31;

const PLACES_PER_CELL: f32 = 16;
const LOST_PER_GRIP: f32 = 64;
const CLEARANCES_PER_CELL: f32 = 180;
/** In places, either way: the square that a note covers, and the one in which two notes are of the same thing. */
const REACH = 7;
const SAME_REACH = 3;

function lostOf(note: i32): i32 {
  return (note >> LOST_BIT) & LOST_MASK;
}

function clearanceOf(note: i32): i32 {
  return (note >> CLEARANCE_BIT) & CLEARANCE_MASK;
}

function placeOf(mm: f32): i32 {
  return i32((mm * PLACES_PER_CELL) / robot.cellMm + 0.5) & PLACE_MASK;
}

function isNear(note: i32, x: i32, y: i32, reach: i32): bool {
  return (
    u32((note & PLACE_MASK) - x + reach) <= u32(2 * reach) &&
    u32(((note >> Y_BIT) & PLACE_MASK) - y + reach) <= u32(2 * reach)
  );
}

/** The worst of two notes, with no place. */
function worstOf(note: i32, other: i32): i32 {
  const lost = max(lostOf(note), lostOf(other));
  return (lost << LOST_BIT) | (max(clearanceOf(note), clearanceOf(other)) << CLEARANCE_BIT) | ((note | other) & FAILED);
}

/** What the notes that cover a point ask for, as one note. */
export function floorAt(xMm: f32, yMm: f32): i32 {
  const x = placeOf(xMm);
  const y = placeOf(yMm);
  const notes = maze.floorNotes;
  let worst = 0;
  for (let at = 0; at < Size.FloorNotes; at++) if (isNear(notes[at], x, y, REACH)) worst = worstOf(worst, notes[at]);
  return worst;
}

export function gripShareOf(note: i32): f32 {
  return 1 - f32(lostOf(note)) / LOST_PER_GRIP;
}

export function clearanceMmOf(note: i32): f32 {
  return (f32(clearanceOf(note)) * robot.cellMm) / CLEARANCES_PER_CELL;
}

/** Joins an earlier note of the same place, or else takes the room of the mildest. */
export function noteFloor(xMm: f32, yMm: f32, gripShare: f32, clearanceMm: f32, failed: bool): void {
  const x = placeOf(xMm);
  const y = placeOf(yMm);
  const lost = max(1, min(LOST_MASK, i32(LOST_PER_GRIP * (1 - gripShare) + 0.5)));
  const clearance = min(CLEARANCE_MASK, i32((clearanceMm * CLEARANCES_PER_CELL) / robot.cellMm + 0.5));
  const notes = maze.floorNotes;
  let note = (lost << LOST_BIT) | (clearance << CLEARANCE_BIT) | (failed ? FAILED : 0);
  let chosen = 0;
  for (let at = 0; at < Size.FloorNotes; at++) {
    if (lostOf(notes[at]) < lostOf(notes[chosen])) chosen = at;
    if (!isNear(notes[at], x, y, SAME_REACH)) continue;
    note = worstOf(note, notes[(chosen = at)]);
    break;
  }
  if (lostOf(note) >= lostOf(notes[chosen])) notes[chosen] = note | x | (y << Y_BIT);
}

/** Call once saved notes have been put in place. Whatever made the mouse fail may be gone by now, so those fade too. */
export function adoptFloor(): void {
  for (let at = 0; at < Size.FloorNotes; at++) maze.floorNotes[at] &= ~FAILED;
}

/** Call as a fast run begins. What it meets again is noted again, so a false note fades. One of a failure stays. */
export function easeFloor(): void {
  for (let at = 0; at < Size.FloorNotes; at++) {
    const note = maze.floorNotes[at];
    if (note & FAILED) continue;
    const eased = note - (1 << LOST_BIT) - (min(1, clearanceOf(note)) << CLEARANCE_BIT);
    maze.floorNotes[at] = lostOf(note) > 1 ? eased : 0;
  }
}
