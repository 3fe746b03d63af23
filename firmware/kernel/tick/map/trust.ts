// Turns each upset and each failure into a note of what that place will bear. An upset is a jolt, or a stray from the path.
import { noteFloor } from "../../model/floor";
import { centreXMm, centreYMm } from "../../model/grid";
import { greater, lesser, safeSqrt, squared } from "../../model/math";
import { path } from "../../model/path";
import { hasGyro, robot } from "../../model/settings";
import { Estimate, Target } from "../../state";

/** A skid ends some cells after it began. They all get this share of `raceGripShare`. */
const TRAIL_CELLS = 4;
const FAILED_SHARE: f32 = 0.5;

// An upset is measured in the grip that it asks back, for each unit of grip that was in use.
/** For a jolt of the speed at which all of the grip would round a bend of one cell's radius. */
const UPSET_PER_JOLT: f32 = 3.8;
/** For each cell that it strays by, beyond what is usual. */
const UPSET_PER_CELL: f32 = 9;
const USUAL_STRAY_CELLS: f32 = 0.016;
const LEAST_UPSET: f32 = 0.015;
/** The search and the way home meet the floor on another line, and a step up one way is a step down the other. */
const UNTIMED_WEIGHT: f32 = 0.65;
/** The mouse got through, so the place bears nearly what it was just asked. */
const LEAST_KEPT_SHARE: f32 = 0.84;
/** Of the grip. Without a gyro, a slide in a bend hardly shows, so even the least upset leaves no more than this. */
const BLIND_SHARE: f32 = 0.68;
/** An upset lasts this far, and its note is this far on from where it began. */
const UPSET_CELLS: f32 = 0.8;
const LEAD_CELLS: f32 = 0.3;
/** The clearance that it wants: so many times how far it strayed, and so many standard deviations of its pose. */
const STRAY_FACTOR: f32 = 1.2;
const DOUBT_DEVIATIONS: f32 = 1.5;

@unmanaged
class Upset {
  /** 0 while there is none. */
  size!: f32;
  xMm!: f32;
  yMm!: f32;
  endsAtMm!: f32;
  usedShare!: f32;
  clearanceMm!: f32;
}

const upset = changetype<Upset>(memory.data(offsetof<Upset>(), 4));
const trail = changetype<StaticArray<i32>>(memory.data(4 * TRAIL_CELLS, 4));
let trailEnd = 0;

export function clearTrail(): void {
  trailEnd = 0;
  upset.size = 0;
}

export function extendTrail(cell: i32): void {
  trail[trailEnd++ % TRAIL_CELLS] = cell;
}

export function distrustTrail(): void {
  for (let at = 0; at < min(trailEnd, TRAIL_CELLS); at++)
    noteFloor(centreXMm(trail[at]), centreYMm(trail[at]), FAILED_SHARE * robot.raceGripShare, 0, true);
}

function beginUpset(estimate: Estimate, target: Target): void {
  upset.xMm = estimate.xMm + LEAD_CELLS * robot.cellMm * estimate.headingCos;
  upset.yMm = estimate.yMm + LEAD_CELLS * robot.cellMm * estimate.headingSin;
  upset.endsAtMm = estimate.odometerMm + UPSET_CELLS * robot.cellMm;
  upset.usedShare = lesser(target.grip / estimate.tyres.grip, target.floorShare);
  upset.clearanceMm = 0;
}

/** Call on each tick that the mouse follows a path. */
export function watchFloor(estimate: Estimate, target: Target): void {
  const strayMm = abs(target.crossErrorMm);
  const jolt: f32 = estimate.joltMmPerSecond / safeSqrt(estimate.tyres.grip * robot.cellMm);
  const stray = greater(0, strayMm / robot.cellMm - USUAL_STRAY_CELLS);
  const size: f32 = (path.isTimed ? 1 : UNTIMED_WEIGHT) * (UPSET_PER_JOLT * jolt + UPSET_PER_CELL * stray);
  if (upset.size == 0) {
    if (size < LEAST_UPSET) return;
    beginUpset(estimate, target);
  }
  const doubtMm = safeSqrt(
    squared(estimate.doubtXMm * estimate.headingSin) + squared(estimate.doubtYMm * estimate.headingCos),
  );
  upset.size = greater(upset.size, size);
  upset.clearanceMm = greater(upset.clearanceMm, STRAY_FACTOR * strayMm + DOUBT_DEVIATIONS * doubtMm);
  if (estimate.odometerMm < upset.endsAtMm) return;
  const most: f32 = hasGyro() ? 1 : BLIND_SHARE;
  const share: f32 = upset.usedShare * greater(LEAST_KEPT_SHARE, most / (upset.usedShare + upset.size));
  noteFloor(upset.xMm, upset.yMm, share, upset.clearanceMm, false);
  upset.size = 0;
}
