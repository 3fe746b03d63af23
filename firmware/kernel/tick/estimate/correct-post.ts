// A range sensor that looks square at a line of posts reads the same range wherever a post is in its cone, so the range
// says nothing of the way along that line. Whether it sees the post yet does.
import { State } from "../../../../robot/generated/indices";
import { floorToInt } from "../../model/math";
import { aimRay, crossFace, placeRay, postMm, tickRay as ray } from "../../model/ray";
import { robot } from "../../model/settings";
import { View } from "../../model/view";
import { beginMeasurement, GATE_DEVIATIONS, setJacobian, state, update } from "./kalman";
import { loosenPose } from "./odometry";

const SQUARE_FACING: f32 = 0.9;
const FARTHEST_CELLS: f32 = 0.6;
/** Of the cone's width: a post shows from about this far off its middle, give or take the second. */
const SHOWING_WIDTHS: f32 = 0.55;
const DOUBT_WIDTHS: f32 = 0.15;
const NOISE_MM: f32 = 2;
/** Of the line's range: a reading under the first is of the post, and one over the second is not. */
const SEEN_FACTOR: f32 = 1.3;
const MISSED_FACTOR: f32 = 2.5;

/** Returns the innovation in standard deviations, or 0 if the post is where the pose has it. */
export function correctByPost(view: Readonly<View>): f32 {
  placeRay(ray, view.x, view.y);
  aimRay(ray, view.dx, view.dy);
  if (crossFace(ray) >= -1 || ray.facing < SQUARE_FACING || ray.mm > FARTHEST_CELLS * robot.cellMm) return 0;
  const spotMm: f32 = view.widthRad * ray.mm;
  const clearMm: f32 = postMm(ray) - 0.5 * robot.wallMm - SHOWING_WIDTHS * spotMm;
  if (clearMm > 0 ? view.rangeMm > SEEN_FACTOR * ray.mm : view.rangeMm < MISSED_FACTOR * ray.mm) return 0;

  const runsNorth = ray.line & 1;
  const xMm: f32 = view.x + ray.mm * view.dx;
  const yMm: f32 = view.y + ray.mm * view.dy;
  const cells: f32 = (runsNorth ? yMm : xMm) / robot.cellMm;
  // Half a cell on, the nearest post is the one ahead.
  const way: f32 = floorToInt(2 * cells) & 1 ? -1 : 1;
  beginMeasurement();
  setJacobian(runsNorth ? State.Y : State.X, way);
  setJacobian(State.Heading, way * (runsNorth ? xMm - state[State.X] : state[State.Y] - yMm));
  const deviations = update(-clearMm, NOISE_MM + DOUBT_WIDTHS * spotMm + view.smearedMm, GATE_DEVIATIONS);
  if (abs(deviations) >= GATE_DEVIATIONS) loosenPose(view.dy, view.dx);
  return deviations;
}
