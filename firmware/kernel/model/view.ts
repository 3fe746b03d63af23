// One sensor at the moment of its newest reading: where it pointed, what it read, and its curve as the filter has
// corrected it. A reflective sensor's is
//
//   echo    = slant * power / (range + offset)^2
//   reading = stray + echo + far * farShare(echo) + crosstalk
//
// Curves are measured near walls, so the far end is the least certain part. `far` corrects that end alone.
import { greater, squared } from "./math";
import { Ray } from "./ray";

/** Of `fullCounts`: the echo at which half of `farCounts` applies. */
const FAR_SHARE: f32 = 0.12;
const LEAST_FALLOFF: f32 = 0.2;

@unmanaged
export class View {
  sensor!: i32;
  x!: f32;
  y!: f32;
  dx!: f32;
  dy!: f32;
  widthRad!: f32;
  /** The reading, less the stray light and the crosstalk. For a range, the echo that a wall there would give. */
  echoCounts!: f32;
  /** The echo of a wall a quarter of a cell away, which every threshold is a share of. */
  fullCounts!: f32;
  /** A range sensor's reading, as the filter has corrected it. An invalid one is far away. */
  rangeMm!: f32;
  power!: f32;
  offsetMm!: f32;

  // What the map may make of it.
  /** Whether a wall's brightness and slant show in it, and the dimmest and the brightest that a wall may be. */
  seesShine!: bool;
  leastShine!: f32;
  mostShine!: f32;
  /** The walls that it can read: by their range, and the cosine of incidence. */
  nearestMm!: f32;
  farthestMm!: f32;
  leastFacing!: f32;
  rangeDoubtMm!: f32;
  /** While it gathered light: how far it went, and the beam's width with what it turned through. */
  smearedMm!: f32;
  smearedRad!: f32;
  /** How much of a vote one reading may be, since any one may be wild. */
  readingShare!: f32;
  /** How much of a post in its rim it reads. */
  edgeShare!: f32;
  noiseCounts!: f32;
  /** The most that it reads through an opening: in any case, and as a share of the wall that is not there. */
  ghostCounts!: f32;
  glareShare!: f32;
  /** The largest echo that it is sure to show. */
  linearCounts!: f32;

  // For light alone.
  /** How much faster than their cosine walls dim at a slant, as an exponent. */
  falloff!: f32;
  /** A fitted curve can end below zero. That is no stray light: it comes off each echo. */
  deficitCounts!: f32;
  /** The reading with no wall in reach, the part of it that the filter has added, and the doubt about that part. */
  strayCounts!: f32;
  farCounts!: f32;
  farDoubt!: f32;
  /** The largest echo that would not have saturated the receiver. */
  headroomCounts!: f32;
  /** The echoes of the sensors lit with it, each weighed by how close it is. */
  neighbourCounts!: f32;
  /** How far out the crosstalk may be. */
  crosstalkDoubt!: f32;
}

/** The range that the light falls with the square of. */
export function curveRangeMm(view: Readonly<View>, ray: Ray): f32 {
  return greater(1, ray.mm + view.offsetMm);
}

/** About the logarithm of the cosine of incidence, and still finite at a graze. */
export function slantOf(ray: Ray): f32 {
  return (2 * (ray.facing - 1)) / (ray.facing + 1);
}

/** The echo if the whole beam met the face that `ray` last crossed, were that a matt wall. */
export function echo(view: Readonly<View>, ray: Ray): f32 {
  const slant: f32 = ray.facing * greater(LEAST_FALLOFF, 1 + view.falloff * slantOf(ray));
  return slant * greater(0, view.power / squared(curveRangeMm(view, ray)) + view.deficitCounts);
}

/** How much of `farCounts` a reading with this echo has. */
export function farShare(view: Readonly<View>, echoCounts: f32): f32 {
  return 1 / (1 + squared(echoCounts / (FAR_SHARE * view.fullCounts)));
}

/** What an echo adds to the reading with no wall in reach. */
export function contrast(view: Readonly<View>, echoCounts: f32): f32 {
  return echoCounts - view.farCounts * (1 - farShare(view, echoCounts));
}
