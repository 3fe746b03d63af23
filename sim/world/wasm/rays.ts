// The rays of a beam through the timber, four at a time. This is AssemblyScript, for the sake of its vectors, and
// shares nothing with the firmware's rays. sim/world/optics.ts loads it.
import { FACING_STEPS, MOST_RAYS, RANGE_CELLS, Row, Whole } from "./layout";

const ROW_BYTES = 4 * MOST_RAYS;
/** Keeps a ray that runs along a line from dividing by zero. */
const LEAST_SLOPE: f32 = 1e-9;
/** A float this large has no fraction, so adding it leaves a number's nearest whole in the low bits. */
const ROUNDING: f32 = 8388608;

let columns: f32 = 0;
let rows: f32 = 0;
let cellMm: f32 = 0;
let halfWall: f32 = 0;
let shiftsMm: usize = 0;

/** As `Arena` has them. */
export function setArena(columnCount: f32, rowCount: f32, pitchMm: f32, wallMm: f32, shifts: usize): void {
  columns = columnCount;
  rows = rowCount;
  cellMm = pitchMm;
  halfWall = wallMm / 2 / pitchMm;
  shiftsMm = shifts;
}

function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** `base` + `times` × `step` */
function stepped(base: v128, times: v128, step: v128): v128 {
  return f32x4.add(base, f32x4.mul(times, step));
}

function isWithin(value: v128, end: f32): v128 {
  return v128.and(f32x4.ge(value, all(0)), f32x4.lt(value, all(end)));
}

/** The floats of a table at four places, each rounded to the nearest. */
function lookUp(table: usize, places: v128): v128 {
  const first = i32(table) - (reinterpret<i32>(ROUNDING) << 2);
  const at = i32x4.add(i32x4.splat(first), i32x4.shl(f32x4.add(places, all(ROUNDING)), 2));
  let values = v128.load32_zero(i32x4.extract_lane(at, 0));
  values = v128.load32_lane(i32x4.extract_lane(at, 1), values, 1);
  values = v128.load32_lane(i32x4.extract_lane(at, 2), values, 2);
  return v128.load32_lane(i32x4.extract_lane(at, 3), values, 3);
}

/** The first line whose face lies ahead, from a place on one axis. */
function firstLine(place: f32, isRising: v128): v128 {
  return v128.bitselect(all(floor(place + halfWall) + 1), all(floor(place - halfWall)), isRising);
}

function rangeTo(line: v128, place: f32, perLine: v128): v128 {
  return f32x4.mul(f32x4.sub(f32x4.abs(f32x4.sub(line, all(place))), all(halfWall)), perLine);
}

/** Lengths are in cells. The faces of walls and posts lie on two families of lines, which a ray crosses in turn. */
function castFour(rays: usize, surfaces: usize, slant: usize, x: f32, y: f32, dx: v128, dy: v128): void {
  const isEastward = f32x4.gt(dx, all(0));
  const isNorthward = f32x4.gt(dy, all(0));
  const perColumn = f32x4.div(all(1), f32x4.add(f32x4.abs(dx), all(LEAST_SLOPE)));
  const perRow = f32x4.div(all(1), f32x4.add(f32x4.abs(dy), all(LEAST_SLOPE)));
  let column = firstLine(x, isEastward);
  let row = firstLine(y, isNorthward);
  let toColumn = rangeTo(column, x, perColumn);
  let toRow = rangeTo(row, y, perRow);
  // A ray that has ended goes on with the rest, so that no crossing waits for the one before. These keep where it ended.
  let isLive = i32x4.splat(-1);
  let endRange = all(0);
  let endSpot = all(0);
  let endFacing = all(0);
  let endReflectivity = all(0);
  do {
    const upright = f32x4.lt(toColumn, toRow);
    const range = f32x4.pmin(toRow, toColumn);
    const along = stepped(v128.bitselect(all(y), all(x), upright), range, v128.bitselect(dy, dx, upright));
    // Twice a post's index, or the odd number between two posts.
    const place = f32x4.add(f32x4.floor(f32x4.add(along, all(halfWall))), f32x4.ceil(f32x4.sub(along, all(halfWall))));
    const spotX = v128.bitselect(f32x4.add(column, column), place, upright);
    const spotY = v128.bitselect(place, f32x4.add(row, row), upright);
    const isInside = v128.and(isWithin(spotX, columns), isWithin(spotY, rows));
    const spot = v128.and(isInside, stepped(spotX, spotY, all(columns)));
    const reflectivity = v128.and(v128.and(isInside, isLive), lookUp(surfaces, spot));
    const isHit = f32x4.ne(reflectivity, all(0));
    endRange = f32x4.pmax(endRange, v128.and(isLive, range));
    endSpot = v128.or(endSpot, v128.and(isHit, spot));
    endFacing = v128.or(endFacing, v128.and(isHit, v128.bitselect(dx, dy, upright)));
    endReflectivity = v128.or(endReflectivity, reflectivity);
    isLive = v128.andnot(v128.and(v128.and(isLive, isInside), f32x4.lt(range, all(f32(RANGE_CELLS)))), isHit);

    column = f32x4.add(column, v128.and(upright, v128.bitselect(all(1), all(-1), isEastward)));
    row = f32x4.add(row, v128.andnot(v128.bitselect(all(1), all(-1), isNorthward), upright));
    toColumn = f32x4.add(toColumn, v128.and(upright, perColumn));
    toRow = f32x4.add(toRow, v128.andnot(perRow, upright));
  } while (v128.any_true(isLive));

  const shiftMm = v128.and(f32x4.ne(endFacing, all(0)), f32x4.div(lookUp(shiftsMm, endSpot), endFacing));
  const brightness = f32x4.mul(endReflectivity, lookUp(slant, f32x4.mul(f32x4.abs(endFacing), all(f32(FACING_STEPS)))));
  const drawnMm = f32x4.mul(endRange, all(cellMm));
  v128.store(rays, drawnMm, Row.DrawnMm * ROW_BYTES);
  v128.store(rays, f32x4.pmax(all(0), f32x4.add(drawnMm, shiftMm)), Row.Mm * ROW_BYTES);
  v128.store(rays, f32x4.mul(brightness, v128.load(rays, Row.Share * ROW_BYTES)), Row.Light * ROW_BYTES);
}

/** Each ray's light, times what a table has for its range. */
function echoesOf(rays: usize, table: usize, lastMm: f32): v128 {
  const mm = v128.load(rays, Row.Mm * ROW_BYTES);
  const isInReach = f32x4.lt(mm, all(lastMm));
  const wholeMm = v128.and(isInReach, f32x4.floor(mm));
  const before = lookUp(table, wholeMm);
  const echo = stepped(before, f32x4.sub(mm, wholeMm), f32x4.sub(lookUp(table + 4, wholeMm), before));
  return f32x4.mul(v128.and(isInReach, echo), v128.load(rays, Row.Light * ROW_BYTES));
}

/** Fills in what a `beam` meets. `echoes` is a table of what a wall gives at each whole mm, up to `lastMm`. */
export function cast(beam: usize, rays: i32, surfaces: usize, slant: usize, echoes: usize, lastMm: i32): void {
  const x = load<f32>(beam, 4 * Whole.XMm) * (1 / cellMm);
  const y = load<f32>(beam, 4 * Whole.YMm) * (1 / cellMm);
  const cos = v128.load32_splat(beam, 4 * Whole.Cos);
  const sin = v128.load32_splat(beam, 4 * Whole.Sin);
  let sum = all(0);
  for (let at = beam; at < beam + 4 * rays; at += 16) {
    const ahead = v128.load(at, Row.Cos * ROW_BYTES);
    const aside = v128.load(at, Row.Sin * ROW_BYTES);
    const dx = f32x4.sub(f32x4.mul(ahead, cos), f32x4.mul(aside, sin));
    castFour(at, surfaces, slant, x, y, dx, stepped(f32x4.mul(aside, cos), ahead, sin));
    sum = f32x4.add(sum, echoesOf(at, echoes, f32(lastMm)));
  }
  const pairs = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
  store<f32>(beam, f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1), 4 * Whole.Counts);
}
