// A ray through the map. Walls and posts have faces on two families of lines, which it crosses in turn.
// The tick and planning both cast them, each with a `Ray` of its own.
import { nearest, nearestInt } from "./math";
import { robot } from "./settings";
import { maze } from "./tables";

/** Posts are named downwards from here. */
const POSTS = -4096;

@unmanaged
export class Ray {
  /** Distance to the face last crossed. */
  mm!: f32;
  /** The cosine of its incidence. */
  facing!: f32;
  /** The wall that it belongs to, or a negative number that names a post. */
  slot!: i32;
  /** Twice the index of its grid line, plus one if that runs north-south. */
  line!: i32;
  /** In cells from here on. Where on that line it crossed. */
  along!: f32;
  x!: f32;
  y!: f32;
  dx!: f32;
  dy!: f32;
  halfWall!: f32;
  column!: i32;
  row!: i32;
  toColumn!: f32;
  toRow!: f32;
  perColumn!: f32;
  perRow!: f32;
}

/** No stage keeps a ray for the next, so they all use this one. */
export const tickRay = changetype<Ray>(memory.data(offsetof<Ray>(), 4));

export function placeRay(ray: Ray, xMm: f32, yMm: f32): void {
  const perMm: f32 = 1 / robot.cellMm;
  ray.halfWall = 0.5 * robot.wallMm * perMm;
  ray.x = xMm * perMm;
  ray.y = yMm * perMm;
}

/** Starts it afresh from its place, along this direction. */
export function aimRay(ray: Ray, dx: f32, dy: f32): void {
  const east: f32 = abs(dx) + 1e-9;
  const north: f32 = abs(dy) + 1e-9;
  const perBoth: f32 = 1 / (east * north);
  // Mirrored so that it runs north-east, and moved on so that the near faces lie on the lines.
  const x: f32 = ray.halfWall + (dx > 0 ? ray.x : -ray.x);
  const y: f32 = ray.halfWall + (dy > 0 ? ray.y : -ray.y);
  const column = nearestInt(x + 0.5);
  const row = nearestInt(y + 0.5);
  ray.dx = dx;
  ray.dy = dy;
  ray.column = dx > 0 ? column : -column;
  ray.row = dy > 0 ? row : -row;
  ray.perColumn = north * perBoth;
  ray.perRow = east * perBoth;
  ray.toColumn = (nearest(x + 0.5) - x) * (north * perBoth);
  ray.toRow = (nearest(y + 0.5) - y) * (east * perBoth);
}

/** Moves to the next face. Returns its votes; a post, and anything outside the maze, counts as closed. */
export function crossFace(ray: Ray): i32 {
  return ray.toColumn < ray.toRow ? crossColumn(ray) : crossRow(ray);
}

/** How far along the face last crossed the nearest post's centre is. */
export function postMm(ray: Ray): f32 {
  return abs(ray.along - nearest(ray.along)) * robot.cellMm;
}

/** Returns where on its line the face is: twice a post's index, or the odd number between two posts. */
function reach(ray: Ray, range: f32, along: f32): i32 {
  const halfGap: f32 = 0.5 - ray.halfWall;
  ray.mm = range * robot.cellMm;
  ray.along = along;
  return nearestInt(along - halfGap) + nearestInt(along + halfGap);
}

function crossColumn(ray: Ray): i32 {
  const range = ray.toColumn;
  const dx = ray.dx;
  const column = ray.column;
  const row = reach(ray, range, ray.y + range * ray.dy);
  ray.facing = abs(dx);
  ray.line = 2 * column + 1;
  ray.column = column + (dx > 0 ? 1 : -1);
  ray.toColumn = range + ray.perColumn;
  if (row & 1 && u32(column) <= u32(maze.width) && u32(row >> 1) < u32(maze.height)) {
    return maze.votes[(ray.slot = 2 * (((row >> 1) + 1) * maze.width + column) - 1)];
  }
  ray.slot = POSTS - 256 * column - row;
  return 1;
}

function crossRow(ray: Ray): i32 {
  const range = ray.toRow;
  const dy = ray.dy;
  const row = ray.row;
  const column = reach(ray, range, ray.x + range * ray.dx);
  ray.facing = abs(dy);
  ray.line = 2 * row;
  ray.row = row + (dy > 0 ? 1 : -1);
  ray.toRow = range + ray.perRow;
  if (column & 1 && u32(row) <= u32(maze.height) && u32(column >> 1) < u32(maze.width)) {
    return maze.votes[(ray.slot = 2 * (row * maze.width + (column >> 1)))];
  }
  ray.slot = POSTS - 128 * column - 2 * row;
  return 1;
}
