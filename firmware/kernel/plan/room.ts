// How much room the walls and posts leave the robot at a spot of its path.
import { floorToInt, greater, lesser } from "../model/math";
import { Spot } from "../model/path";
import { aimRay, crossFace, placeRay, Ray } from "../model/ray";
import { robot } from "../model/settings";

/** The curvature at which a bend uses about half of the grip, and so of the slip angle. */
const HALF_LOAD_PER_CELL: f32 = 0.3;
/** A wall that is met at a graze needs no more room than one at this cosine. */
const LEAST_FACING: f32 = 0.6;

const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 4));

/** How far the point `aheadMm` along the body, `halfWidthMm` wide, can move towards `side` before a wall. */
function roomToWall(spot: Spot, aheadMm: f32, halfWidthMm: f32, side: f32, clearanceMm: f32): f32 {
  placeRay(ray, spot.x + aheadMm * spot.dx, spot.y + aheadMm * spot.dy);
  aimRay(ray, -side * spot.dy, side * spot.dx);
  while (crossFace(ray) < 0 && ray.mm < robot.cellMm);
  return ray.mm - halfWidthMm - clearanceMm / greater(ray.facing, LEAST_FACING);
}

/** About the share of the grip that the bend will take: from -1 to 1, to the left. */
export function loadAt(spot: Spot): f32 {
  return spot.curvature / (abs(spot.curvature) + HALF_LOAD_PER_CELL / robot.cellMm);
}

/** The body points into a bend by the tyres' slip angle, which swings its tail out. */
export function turnToBody(spot: Spot, slipRad: f32): void {
  const rad: f32 = slipRad * loadAt(spot);
  const dx = spot.dx;
  const along: f32 = 1 - 0.5 * rad * rad;
  spot.dx = along * dx - rad * spot.dy;
  spot.dy = along * spot.dy + rad * dx;
}

/** How far the whole outline can move towards `side`, which is 1 for the left, and keep its clearance. */
export function room(spot: Spot, side: f32, clearanceMm: f32): f32 {
  let mm = lesser(
    roomToWall(spot, -robot.tailMm, robot.halfWidthMm, side, clearanceMm),
    roomToWall(spot, robot.shoulderMm, robot.halfWidthMm, side, clearanceMm),
  );
  mm = lesser(mm, roomToWall(spot, robot.noseMm, robot.noseHalfWidthMm, side, clearanceMm));
  const cell = robot.cellMm;
  const postReachMm: f32 = 0.5 * robot.wallMm * (abs(spot.dx) + abs(spot.dy));
  const west: f32 = f32(floorToInt(spot.x / cell)) * cell - spot.x;
  const south: f32 = f32(floorToInt(spot.y / cell)) * cell - spot.y;
  for (let corner = 0; corner < 4; corner++) {
    const x: f32 = corner & 1 ? west + cell : west;
    const y: f32 = corner & 2 ? south + cell : south;
    const ahead: f32 = x * spot.dx + y * spot.dy;
    const aside: f32 = side * (y * spot.dx - x * spot.dy);
    if (aside > 0 && ahead > -robot.tailMm - robot.wallMm && ahead < robot.shoulderMm + robot.wallMm) {
      mm = lesser(mm, aside - postReachMm - robot.halfWidthMm - clearanceMm);
    }
  }
  return mm;
}
