// The filter's measurement from a range sensor. Its reading is a mean over the cone, in which near and square faces
// count for most, so a fan of rays gives it and its Jacobian, as in localise.ts.
import { SensorKind, SensorState, State, Status } from "../../../robot/generated/indices";
import { forward, turnRadPerSecond } from "../drive/motors";
import { aimRay, crossFace, Ray } from "../map/ray";
import { greater, lesser } from "../math";
import { Cone, PIVOT_CELLS } from "../sense/cone";
import { noteSurprise } from "../sense/health";
import { firstStateOf, sensorAt } from "../sense/sensors";
import { robot } from "../settings";
import { status } from "../status";
import { beginMeasurement, setJacobian, state, update } from "./kalman";
import { headingCos, headingSin, loosenPose } from "./odometry";

/** The outermost on each side only warns of an edge that may already be in the cone. */
const RAYS = 7;
const GAP_WIDTHS: f32 = 0.24;
const GATE_DEVIATIONS: f32 = 4;

// As in localise.ts, the noise is a sum of standard deviations.
const NOISE_MM: f32 = 2;
const NOISE_SHARE: f32 = 0.02;
/** The floor may give as much light as a wall this far off, and seem as near as `FLOOR_CELLS`. */
const FAINT_CELLS: f32 = 6;
const FLOOR_CELLS: f32 = 0.6;
const MOST_FLOOR_SHARE: f32 = 0.15;
const EDGE_DOUBT: f32 = 0.5;
/** Of the period: how well a reading's time is known. An analog output does not say when it changed. */
const TIMING_DOUBT: f32 = 0.1;
const ANALOG_TIMING_DOUBT: f32 = 0.35;
/** A wall that is unknown may hold no more of the light than this. */
const MOST_UNKNOWN_SHARE: f32 = 0.1;

@unmanaged
class End {
  mm!: f32;
  light!: f32;
  line!: i32;
}

const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 4));
const ENDS = memory.data(RAYS * offsetof<End>(), 4);

function endAt(at: i32): End {
  return changetype<End>(ENDS + at * offsetof<End>());
}

export function localiseCone(cone: Cone, index: i32): void {
  const sensor = sensorAt(index);
  if (cone.mm > sensor.farthestMm) return;
  const gapRad: f32 = GAP_WIDTHS * cone.widthRad;
  // Sums weighed by the light: of the range, and of its derivatives by the sensor's place and direction.
  let light: f32 = 0;
  let unknown: f32 = 0;
  let expected: f32 = 0;
  let perX: f32 = 0;
  let perY: f32 = 0;
  let perRad: f32 = 0;
  for (let at = 0; at < RAYS; at++) {
    const rad: f32 = f32(at - (RAYS >> 1)) * gapRad;
    const along: f32 = 1 - 0.5 * rad * rad;
    const dx: f32 = cone.dx * along - cone.dy * rad;
    const dy: f32 = cone.dy * along + cone.dx * rad;
    aimRay(ray, cone.x, cone.y, dx, dy);
    let votes = crossFace(ray);
    while (votes < 0 && ray.mm < sensor.farthestMm) votes = crossFace(ray);
    const end = endAt(at);
    end.mm = ray.mm;
    end.light = votes < 0 ? 0 : ray.facing / (ray.mm * ray.mm + 1);
    end.line = ray.line;
    if (at == 0 || at == RAYS - 1) continue;
    if (votes > 0 && ray.mm < sensor.nearestMm) return;
    if (!votes) unknown += end.light;
    light += end.light;
    expected += end.light * ray.mm;
    // A step towards a face shortens the range by the step over the cosine, and a turn lengthens it by the tangent.
    if (ray.line & 1) {
      perX -= end.light / dx;
      perRad += (end.light * ray.mm * dy) / dx;
    } else {
      perY -= end.light / dy;
      perRad -= (end.light * ray.mm * dx) / dy;
    }
  }
  const floor: f32 = f32(RAYS - 2) / (FAINT_CELLS * FAINT_CELLS * robot.cellMm * robot.cellMm);
  if (!(unknown < MOST_UNKNOWN_SHARE * light && floor < MOST_FLOOR_SHARE * light)) return;
  expected /= light;

  // An edge between two rays. Turning the cone by one gap, or sliding it as far across itself, trades one for the other.
  let doubt: f32 = unknown * expected + floor * greater(0, expected - FLOOR_CELLS * robot.cellMm);
  for (let at = 1; at < RAYS; at++) {
    const before = endAt(at - 1);
    const end = endAt(at);
    if (end.line == before.line) continue;
    const step: f32 = end.light * (end.mm - expected) - before.light * (before.mm - expected);
    doubt += EDGE_DOUBT * abs(step);
    if (at == 1 || at == RAYS - 1) continue;
    const perMm: f32 = step / (gapRad * greater(1, lesser(end.mm, before.mm)));
    perRad += step / gapRad;
    perX -= perMm * cone.dy;
    perY += perMm * cone.dx;
  }
  perX /= light;
  perY /= light;
  perRad /= light;
  doubt /= light;
  const innovation: f32 = cone.mm - expected;
  if (abs(innovation) > 0.5 * expected + 4 * doubt) noteSurprise();

  // A turn of the body also carries the sensor round the axle.
  const perHeading: f32 = perRad + perY * (cone.x - state[State.X]) - perX * (cone.y - state[State.Y]);
  const perSecond: f32 = forward.speed * (perX * headingCos + perY * headingSin) + turnRadPerSecond() * perHeading;
  const timing = sensor.kind == f32(SensorKind.Triangulator) ? ANALOG_TIMING_DOUBT : TIMING_DOUBT;
  const noise: f32 = NOISE_MM + NOISE_SHARE * expected + doubt + timing * 0.001 * sensor.periodMs * abs(perSecond);
  const own = firstStateOf(index);
  beginMeasurement();
  setJacobian(State.X, perX);
  setJacobian(State.Y, perY);
  setJacobian(State.Heading, perHeading);
  setJacobian(own + SensorState.AimRad, perRad);
  setJacobian(own + SensorState.Gain, expected - PIVOT_CELLS * robot.cellMm);
  setJacobian(own + SensorState.OffsetMm, 1);
  const deviations = update(innovation, noise * noise, GATE_DEVIATIONS);
  status[Status.Innovation + index] = deviations;
  if (abs(deviations) >= GATE_DEVIATIONS && abs(innovation) < 0.4 * expected) loosenPose(cone.dx, cone.dy);
}
