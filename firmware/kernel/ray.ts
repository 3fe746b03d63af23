// A ray through the map. Walls and posts have faces on two families of lines, which it crosses in turn.
import { height, votes, width } from "./map";
import { below } from "./math";
import { robot } from "./settings";

@unmanaged
class Ray {
  /** Distance to the face last crossed. */
  mm!: f32;
  /** The cosine of its incidence. */
  facing!: f32;
  /** How far along that face the nearest post's centre is. */
  postMm!: f32;
  /** The wall that it belongs to, or a negative number that names a post. */
  slot!: i32;
  /** Twice the index of its grid line, plus one if that runs north-south. */
  line!: i32;
  x!: f32;
  y!: f32;
  dx!: f32;
  dy!: f32;
  column!: i32;
  row!: i32;
  columnMm!: f32;
  rowMm!: f32;
}

export const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 4));

export function aimRay(x: f32, y: f32, dx: f32, dy: f32): void {
  const cell = robot.cellMm;
  const faceX: f32 = x + (dx > 0 ? 0.5 : -0.5) * robot.wallMm;
  const faceY: f32 = y + (dy > 0 ? 0.5 : -0.5) * robot.wallMm;
  ray.x = x;
  ray.y = y;
  ray.dx = dx;
  ray.dy = dy;
  ray.column = below(faceX / cell) + i32(dx > 0);
  ray.row = below(faceY / cell) + i32(dy > 0);
  ray.columnMm = dx == 0 ? 1e9 : (f32(ray.column) * cell - faceX) / dx;
  ray.rowMm = dy == 0 ? 1e9 : (f32(ray.row) * cell - faceY) / dy;
}

/** Moves to the next face. Returns its votes; a post, and anything outside the maze, counts as closed. */
export function crossFace(): i32 {
  const cell = robot.cellMm;
  const upright = ray.columnMm < ray.rowMm;
  const line = upright ? ray.column : ray.row;
  const mm = upright ? ray.columnMm : ray.rowMm;
  const along: f32 = (upright ? ray.y + mm * ray.dy : ray.x + mm * ray.dx) / cell;
  const facing = abs(upright ? ray.dx : ray.dy);
  if (upright) {
    ray.column += ray.dx > 0 ? 1 : -1;
    ray.columnMm += cell / facing;
  } else {
    ray.row += ray.dy > 0 ? 1 : -1;
    ray.rowMm += cell / facing;
  }
  const span = below(along);
  const post = span + i32(along - f32(span) > 0.5);
  ray.mm = mm;
  ray.facing = facing;
  ray.line = 2 * line + i32(upright);
  ray.postMm = abs(along - f32(post)) * cell;
  const inside = u32(line) <= u32(upright ? width : height) && u32(span) < u32(upright ? height : width);
  if (!inside || ray.postMm * 2 < robot.wallMm) {
    ray.slot = -1024 - (upright ? 128 * line + post : 128 * post + line);
    return 1;
  }
  ray.slot = upright ? 2 * ((span + 1) * width + line) - 1 : 2 * (line * width + span);
  return votes[ray.slot];
}
