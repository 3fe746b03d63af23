// How hard a search is driven. Orders extend its path outside the tick, and the tick begins one from rest.
import { lesser } from "../../model/math";
import { Spot } from "../../model/path";
import { robot } from "../../model/settings";
import { shapeSearch } from "../../plan/search-path";
import { Estimate, Target } from "../../state";

const PACE_STEP: f32 = 0.02;
const CALM_STRAIN: f32 = 0.15;

/** Below 1 after a failure. It rises above 1, towards `mostPace`, a move at a time and only while the mouse is calm. */
let pace: f32 = 1;
let mostPace: f32 = 1;

export function limitSearchPace(percent: i32): void {
  mostPace = 0.01 * f32(percent);
  pace = lesser(1, mostPace);
}

export function searchGrip(estimate: Estimate): f32 {
  return pace * robot.searchGripShare * estimate.tyres.trustedGrip;
}

/** Call once the path has a new move. */
export function paceSearch(spot: Spot, estimate: Estimate, target: Own<Target>): void {
  pace = lesser(mostPace, target.strain < CALM_STRAIN ? pace + PACE_STEP : 1);
  const grip = searchGrip(estimate);
  if (grip > target.grip) target.grip = grip;
  shapeSearch(estimate.tyres, spot, target.knot, estimate.forward.speed, grip);
}
