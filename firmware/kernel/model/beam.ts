// What the map says that a reflective sensor should read. Side walls, front walls, wall ends and posts are all one case:
// a fan of rays gives the echo, and its derivatives.
import { greater, lesser } from "./math";
import { aimRay, crossFace, placeRay, tickRay as ray } from "./ray";
import { robot } from "./settings";
import { shineOf } from "./shine";
import { curveRangeMm, echo, slantOf, View } from "./view";

/** They share the beam equally. One more on each side warns of an edge that may already be in it. */
const RAYS = 5;
const GUARD_WIDTHS: f32 = 0.75;
const RANGE_CELLS: f32 = 2.5;
/** Five rays place an edge only roughly: this share of its step in brightness is in doubt. */
const EDGE_DOUBT: f32 = 0.35;
/** A glint is taken to fade out by this cosine, 10 degrees from square. Its true shape is unknown, hence the doubt. */
const GLINT_FACING: f32 = 0.985;
const GLINT_DOUBT: f32 = 0.03;

@unmanaged
export class Beam {
  // What `traceBeam` is given: the filter's states for the walls, and the wall whose shine it is following, with
  // what that was taken to be at first.
  glint!: f32;
  postShine!: f32;
  shiningSlot!: i32;
  shine!: f32;
  /** A post in a wall is an edge too, and in a closed corridor the only one. */
  postsShow!: bool;

  // What it finds: the echo of known walls, that of unknown ones at even odds, and the doubt about edges and glints.
  counts!: f32;
  unknown!: f32;
  doubt!: f32;
  /** The echo of the walls that it is not following, those at its rim included. */
  others!: f32;
  // The derivatives of `counts`.
  perX!: f32;
  perY!: f32;
  perRad!: f32;
  perRange!: f32;
  perShine!: f32;
  perPost!: f32;
  perGlint!: f32;
  perFalloff!: f32;
  /** The most that one ray gives, and the wall that it meets. */
  brightest!: f32;
  brightestSlot!: i32;
}

/** Takes `ray` on to the first closed face in reach. Returns its share of the light, negative if there is no such face. */
function findFace(view: Readonly<View>, guard: bool, beam: Beam): f32 {
  let share: f32 = 1 / f32(RAYS);
  let votes = crossFace(ray);
  for (; votes <= 0 && ray.mm < RANGE_CELLS * robot.cellMm; votes = crossFace(ray)) {
    if (votes) continue;
    // An unknown wall is as likely there as not.
    share *= 0.5;
    const maybe: f32 = share * echo(view, ray);
    if (guard) beam.doubt += maybe;
    else beam.unknown += maybe;
  }
  return votes > 0 ? share : -share;
}

/** Turning the beam by one gap, or sliding it as far across itself, trades a ray of one side's light for one of the other's. */
function addEdge(step: f32, gapRad: f32, mm: f32, beam: Beam): void {
  const perMm: f32 = step / (gapRad * mm);
  beam.perRad += step / gapRad;
  beam.perX -= perMm * ray.dy;
  beam.perY += perMm * ray.dx;
  beam.doubt += EDGE_DOUBT * abs(step);
}

function addFace(view: Readonly<View>, counts: f32, beam: Beam): void {
  beam.counts += counts;
  // The inverse square loses this much for each mm of range. A step towards a face shortens the range by the step over
  // the cosine. A turn lengthens it by the tangent times itself, and takes the tangent off the cosine as well.
  const lossPerMm: f32 = (2 * counts) / curveRangeMm(view, ray);
  const lossPerTangent: f32 = lossPerMm * ray.mm + counts * (1 + view.falloff);
  beam.perRange -= lossPerMm;
  if (ray.line & 1) {
    const perDx: f32 = ray.dx > 0 ? ray.perColumn : -ray.perColumn;
    beam.perX += lossPerMm * perDx;
    beam.perRad -= lossPerTangent * ray.dy * perDx;
  } else {
    const perDy: f32 = ray.dy > 0 ? ray.perRow : -ray.perRow;
    beam.perY += lossPerMm * perDy;
    beam.perRad += lossPerTangent * ray.dx * perDy;
  }
  beam.perFalloff += counts * slantOf(ray);
  if (ray.slot == beam.shiningSlot) beam.perShine += counts;
  if (counts <= beam.brightest) return;
  beam.brightest = counts;
  beam.brightestSlot = ray.slot;
}

export function traceBeam(view: Readonly<View>, beam: Beam): void {
  beam.counts = beam.unknown = beam.doubt = beam.others = beam.brightest = 0;
  beam.perX = beam.perY = beam.perRad = beam.perRange = 0;
  beam.perShine = beam.perPost = beam.perGlint = beam.perFalloff = 0;
  beam.brightestSlot = 0;
  const gapRad: f32 = view.widthRad * (1 / f32(RAYS));
  let lastCounts: f32 = 0;
  let lastMm: f32 = 0;
  let lastShare: f32 = 0;
  let lastSurface = 0;
  placeRay(ray, view.x, view.y);
  for (let at = -1; at <= RAYS; at++) {
    const guard = at < 0 || at == RAYS;
    const rad: f32 = guard ? (at < 0 ? -GUARD_WIDTHS : GUARD_WIDTHS) * view.widthRad : f32(at - (RAYS >> 1)) * gapRad;
    const along: f32 = 1 - 0.5 * rad * rad;
    aimRay(ray, view.dx * along - view.dy * rad, view.dy * along + view.dx * rad);
    const share = findFace(view, guard, beam);
    const asWall: f32 = share > 0 ? share * echo(view, ray) : 0;
    const isFollowed = ray.slot == beam.shiningSlot;
    const matt: f32 = asWall * (isFollowed ? beam.shine : ray.slot < 0 ? 1 + beam.postShine : shineOf(ray.slot));
    const glinting: f32 = matt * greater(0, (ray.facing - GLINT_FACING) * (1 / (1 - GLINT_FACING)));
    const counts: f32 = matt + glinting * beam.glint;

    const surface = 2 * ray.line + i32(ray.slot < 0 && beam.postsShow);
    if (at >= 0 && surface != lastSurface) {
      // Beside an unknown wall there may be no edge, and one that is imagined drags the pose back at every post.
      if (at == 0 || guard || abs(share) + lastShare < 2 / f32(RAYS)) beam.doubt += abs(counts - lastCounts);
      else addEdge(counts - lastCounts, gapRad, lesser(ray.mm, lastMm), beam);
    }
    lastCounts = counts;
    lastMm = ray.mm;
    lastShare = abs(share);
    lastSurface = surface;
    if (!isFollowed) beam.others += counts;
    if (guard || counts == 0) continue;

    addFace(view, counts, beam);
    beam.perGlint += glinting;
    if (glinting > 0) beam.doubt += GLINT_DOUBT * counts;
    if (ray.slot < 0) beam.perPost += asWall;
  }
}
