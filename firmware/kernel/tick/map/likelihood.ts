// How much one reading, of any kind of sensor, speaks for the wall in its beam or against it.
//
//   no wall  |-------------------|                          the face behind, the posts, a ghost
//   a wall                            |---------------|     dim and far, to bright and near
//            0                                                                            echo
//
// A reading costs each case the square of how far outside that case's span it lies, up to 1. The difference of the two
// costs is the logarithm of the odds, in votes. One that fits both cases, or neither, says nothing.
import { greater, lesser, squared } from "../../model/math";
import { aimRay, crossFace, placeRay, postMm, tickRay as ray } from "../../model/ray";
import { robot } from "../../model/settings";
import { curveRangeMm, echo, View } from "../../model/view";
import { Estimate } from "../../state";

/** The pose may be out by this many standard deviations, within these limits. */
const POSE_DEVIATIONS: f32 = 2;
const LEAST_DOUBT_CELLS: f32 = 0.02;
const MOST_DOUBT_CELLS: f32 = 0.3;
/** The middle of a wall is judged however great the doubt along it, or the mouse would learn nothing more. */
const MOST_ALONG_CELLS: f32 = 0.18;
/** A slant adds to the doubt about the range, down to this cosine. */
const LEAST_FACING: f32 = 0.45;
/** Under this cosine, much of a beam slides past a corridor's side, and on to the wall a cell behind the opening. */
const GRAZING_FACING: f32 = 0.28;
/** That wall's echo comes with the glare of the sides. */
const BEHIND_SHINE: f32 = 1.6;
/** Of a span's end: how far past it a reading costs a whole vote, besides the sensor's noise. */
const SOFTNESS: f32 = 0.2;
/** Of the beam's width: its middle must clear a post by the first, and its rim reaches the second. */
const CORE_WIDTHS: f32 = 0.29;
const RIM_WIDTHS: f32 = 0.8;
/** What shows this near the end of a wall that is sure to be open is more likely a post, and an error of the pose. */
const OVERTURNING_CELLS: f32 = 0.07;
/** Of `fullCounts`. A near wall's echo hangs so much on the pose that no more than this is counted on. */
const TRUSTED_SHARE: f32 = 0.5;
/** Few curves are measured further out. */
const FARTHEST_CELLS: f32 = 1.3;

@unmanaged
export class Sighting {
  slot!: i32;
  /** From -1 for open to 1 for closed. */
  votes!: f32;
}

function poseDoubtMm(deviationMm: f32): f32 {
  return greater(
    LEAST_DOUBT_CELLS * robot.cellMm,
    lesser(POSE_DEVIATIONS * deviationMm, MOST_DOUBT_CELLS * robot.cellMm),
  );
}

function cost(view: Readonly<View>, beyondCounts: f32, endCounts: f32): f32 {
  return beyondCounts > 0 ? lesser(1, squared(beyondCounts / (view.noiseCounts + SOFTNESS * endCounts))) : 0;
}

/** Judges the first wall along the beam that is not sure to be open, or that seems not to be. Returns whether there is one. */
export function weighView(view: Readonly<View>, estimate: Estimate, sighting: Sighting): bool {
  const reading = view.echoCounts;
  const doubtXMm = poseDoubtMm(estimate.doubtXMm);
  const doubtYMm = poseDoubtMm(estimate.doubtYMm);
  placeRay(ray, view.x, view.y);
  aimRay(ray, view.dx, view.dy);
  // Of the face before the one in hand, which is the wall that is judged.
  let least: f32 = 0;
  let most: f32 = 0;
  let ghostCounts: f32 = 0;
  let behindCounts: f32 = 0;
  let postCounts: f32 = 0;
  let isSureOpen = false;
  let isReadable = false;
  let hasWall = false;
  while (true) {
    const believed = crossFace(ray);
    const rangeMm = curveRangeMm(view, ray);
    const counts = view.seesShine ? echo(view, ray) : view.power / squared(rangeMm);
    const nearer: f32 = squared(
      1 + ((ray.line & 1 ? doubtXMm : doubtYMm) + view.rangeDoubtMm) / (rangeMm * greater(LEAST_FACING, ray.facing)),
    );
    const brightest: f32 = counts * nearer * view.mostShine + postCounts;
    if (hasWall) {
      const endCounts: f32 = ray.facing < GRAZING_FACING ? BEHIND_SHINE * behindCounts : 0;
      const mostIfOpen = greater(brightest, greater(ghostCounts, endCounts));
      const ifClosed: f32 = reading < least ? cost(view, least - reading, least) : cost(view, reading - most, most);
      sighting.votes = isReadable ? cost(view, reading - mostIfOpen, mostIfOpen) - ifClosed : 0;
      if (!isSureOpen || sighting.votes > 0) return true;
    }

    if (ray.slot < 0 || ray.mm > lesser(view.farthestMm, FARTHEST_CELLS * robot.cellMm)) return false;
    const pastPostMm: f32 =
      postMm(ray) -
      0.5 * robot.wallMm -
      lesser(view.smearedMm + (ray.line & 1 ? doubtYMm : doubtXMm), MOST_ALONG_CELLS * robot.cellMm);
    const spotMm: f32 = (view.smearedRad * ray.mm) / ray.facing;
    const widths: f32 = pastPostMm / spotMm;
    if (!(widths > CORE_WIDTHS)) return false;
    hasWall = true;
    sighting.slot = ray.slot;
    isSureOpen = believed < -1;
    isReadable = ray.mm > view.nearestMm && ray.facing > view.leastFacing;
    if (isSureOpen && pastPostMm < CORE_WIDTHS * spotMm + OVERTURNING_CELLS * robot.cellMm) isReadable = false;
    least = lesser(counts / nearer, lesser(view.linearCounts, TRUSTED_SHARE * view.fullCounts)) * view.leastShine;
    most = brightest;
    ghostCounts = view.ghostCounts + view.glareShare * counts;
    behindCounts = counts * squared(rangeMm / (rangeMm + robot.cellMm / ray.facing));
    if (widths < RIM_WIDTHS) postCounts += most * lesser(1, view.edgeShare * squared(RIM_WIDTHS - widths));
  }
}
