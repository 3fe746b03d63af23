// The filter's measurement: one sensor's reading against what the map predicts. Side walls, front walls, wall ends and
// posts are all one case: a fan of rays gives the reading, and its Jacobian.
import { Length, SensorState, State, Status } from "../../../robot/generated/indices";
import { aimRay, crossFace, Ray } from "../map/ray";
import { greater, lesser, root } from "../math";
import { Beam, contrast, curveRangeMm, echo, farShare, slantOf } from "../sense/beam";
import { noteSurprise } from "../sense/health";
import { firstStateOf, sensorAt } from "../sense/sensors";
import { robot } from "../settings";
import { status } from "../status";
import { beginMeasurement, positionDeviation, resetVariance, setJacobian, state, update, variance } from "./kalman";
import { loosenPose } from "./odometry";

/** They share the beam equally. One more on each side warns of an edge that may already be in it. */
const RAYS = 5;
const GUARD_WIDTHS: f32 = 0.75;
const RANGE_CELLS: f32 = 2.5;
const GATE_DEVIATIONS: f32 = 4;

// The measurement noise is a sum of standard deviations, since its parts go on from one reading to the next.
const NOISE_COUNTS: f32 = 5;
const NOISE_SHARE: f32 = 0.02;
/** Close to a wall, real sensors fall short of any inverse square. This is the share at `fullCounts`. */
const NEAR_DOUBT: f32 = 0.2;
/** Five rays place an edge only roughly: this share of its step in brightness is in doubt. */
const EDGE_DOUBT: f32 = 0.35;
/** Posts that are this much duller than walls can be told from them, while the pose is this sure. */
const DULL_POSTS: f32 = -0.25;
const SURE_CELLS: f32 = 0.03;
/** A glint is taken to fade out by this cosine, 10 degrees from square. Its true shape is unknown, hence the doubt. */
const GLINT_FACING: f32 = 0.985;
const GLINT_DOUBT: f32 = 0.03;
/** Of one wall's brightness from the next. */
const SHINE_DEVIATION: f32 = 0.07;
/** Of `fullCounts`. With no wall in reach and no more doubt than this, a reading measures the stray light. */
const FAINT_SHARE: f32 = 0.01;

const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 4));
/** The wall whose shine each sensor's state describes. */
const shiningSlots = changetype<StaticArray<i32>>(memory.data(4 * Length.MostSensors, 4));

export function localise(beam: Beam, index: i32): void {
  const gapRad: f32 = beam.widthRad / f32(RAYS);
  // A post in a wall is an edge too, and in a closed corridor the only one. But a filter that looks for one in the wrong
  // place is dragged along by it.
  const postsShow = state[State.PostShine] < DULL_POSTS && positionDeviation(1, 1) < SURE_CELLS * robot.cellMm;
  // The predicted echo, and its derivatives by the sensor's place, its direction and the other states.
  let expected: f32 = 0;
  let perX: f32 = 0;
  let perY: f32 = 0;
  let perRad: f32 = 0;
  let perRange: f32 = 0;
  let perShine: f32 = 0;
  let perPost: f32 = 0;
  let perGlint: f32 = 0;
  let perFalloff: f32 = 0;
  let unknown: f32 = 0;
  let doubt: f32 = 0;
  let brightest: f32 = 0;
  let brightestSlot = 0;
  let lastCounts: f32 = 0;
  let lastMm: f32 = 0;
  let lastShare: f32 = 0;
  let lastSurface = 0;

  for (let at = -1; at <= RAYS; at++) {
    const guard = at < 0 || at == RAYS;
    const rad: f32 = guard ? (at < 0 ? -GUARD_WIDTHS : GUARD_WIDTHS) * beam.widthRad : f32(at - (RAYS >> 1)) * gapRad;
    const along: f32 = 1 - 0.5 * rad * rad;
    const dx: f32 = beam.dx * along - beam.dy * rad;
    const dy: f32 = beam.dy * along + beam.dx * rad;
    aimRay(ray, beam.x, beam.y, dx, dy);
    let votes = crossFace(ray);
    // An unknown wall is as likely there as not.
    let share: f32 = 1 / f32(RAYS);
    for (; votes <= 0 && ray.mm < RANGE_CELLS * robot.cellMm; votes = crossFace(ray)) {
      if (votes) continue;
      share *= 0.5;
      const maybe: f32 = share * echo(beam, ray);
      if (guard) doubt += maybe;
      else unknown += maybe;
    }
    const asWall: f32 = votes > 0 ? share * echo(beam, ray) : 0;
    const matt: f32 = ray.slot < 0 ? asWall * (1 + state[State.PostShine]) : asWall;
    const glinting: f32 = matt * greater(0, (ray.facing - GLINT_FACING) * (1 / (1 - GLINT_FACING)));
    const counts: f32 = matt + glinting * state[State.Glint];

    const surface = 2 * ray.line + i32(ray.slot < 0 && postsShow);
    if (at >= 0 && surface != lastSurface) {
      // An edge between two rays. Turning the beam by one gap, or sliding it as far across itself, trades a ray of one
      // side's light for one of the other's.
      const step: f32 = counts - lastCounts;
      // Beside an unknown wall there may be no edge, and one that is imagined drags the pose back at every post.
      if (at == 0 || guard || share + lastShare < 2 / f32(RAYS)) doubt += abs(step);
      else {
        const perMm: f32 = step / (gapRad * lesser(ray.mm, lastMm));
        perRad += step / gapRad;
        perX -= perMm * dy;
        perY += perMm * dx;
        doubt += EDGE_DOUBT * abs(step);
      }
    }
    lastCounts = counts;
    lastMm = ray.mm;
    lastShare = share;
    lastSurface = surface;
    if (guard || counts == 0) continue;

    expected += counts;
    // The inverse square loses this much for each mm of range. A step towards a face shortens the range by the step
    // over the cosine. A turn lengthens it by the tangent times itself, and takes the tangent off the cosine as well.
    const lossPerMm: f32 = (2 * counts) / curveRangeMm(beam, ray);
    const lossPerTangent: f32 = lossPerMm * ray.mm + counts * (1 + state[State.Falloff]);
    perRange -= lossPerMm;
    if (ray.line & 1) {
      perX += lossPerMm / dx;
      perRad -= (lossPerTangent * dy) / dx;
    } else {
      perY += lossPerMm / dy;
      perRad += (lossPerTangent * dx) / dy;
    }
    perFalloff += counts * slantOf(ray);
    perGlint += glinting;
    if (glinting > 0) doubt += GLINT_DOUBT * counts;
    if (ray.slot < 0) perPost += asWall;
    if (ray.slot == shiningSlots[index]) perShine += counts;
    if (counts > brightest) {
      brightest = counts;
      brightestSlot = ray.slot;
    }
  }
  const saturated = greater(beam.echoCounts, expected) > beam.headroomCounts;
  const readable = lesser(expected, beam.headroomCounts);
  const slack: f32 = doubt + unknown + 5 * FAINT_SHARE * beam.fullCounts;
  if (beam.echoCounts > 2 * expected + 2 * slack || beam.echoCounts < 0.5 * readable - slack) noteSurprise();
  const own = firstStateOf(index);
  doubt += unknown;
  // The same doubt comes back with each reading, so it must not be averaged away.
  const farDoubt = root(variance(own + SensorState.FarCounts));
  const faint: f32 = FAINT_SHARE * beam.fullCounts;
  if (saturated || doubt > 0.5 * expected + greater(faint, farDoubt)) return;
  // With no wall in reach, there is only the far reading to learn.
  if (expected < faint && farDoubt < 0.25 * faint) return;

  if (perShine < 0.4 * expected) {
    if (brightestSlot != shiningSlots[index]) perShine = brightest;
    shiningSlots[index] = brightestSlot;
    state[own + SensorState.Shine] = 0;
    resetVariance(own + SensorState.Shine, SHINE_DEVIATION);
  }
  const shone: f32 = 1 + (perShine * state[own + SensorState.Shine]) / (expected + 1e-3);
  const otherWallsDoubt: f32 = 2 * SHINE_DEVIATION * (expected - perShine);
  const nearness: f32 = expected / beam.fullCounts;
  const curveDoubt: f32 = NOISE_SHARE * abs(expected + beam.strayCounts) + NEAR_DOUBT * nearness * nearness * expected;
  const noise: f32 = NOISE_COUNTS + curveDoubt + doubt + otherWallsDoubt + beam.crosstalkDoubt;
  // A turn of the body also carries the sensor round the axle.
  const perSwing: f32 = perY * (beam.x - state[State.X]) - perX * (beam.y - state[State.Y]);
  const sensor = sensorAt(index);
  const total: f32 = shone * expected + unknown;
  const predicted = contrast(beam, total);
  // All that acts through the echo is scaled by how the reading follows the echo.
  const slope = greater(0.2, contrast(beam, total + 1) - predicted);
  const scale: f32 = slope * shone;
  beginMeasurement();
  if (beam.neighbourCounts > 0) setJacobian(State.Crosstalk, beam.neighbourCounts);
  setJacobian(State.X, scale * perX);
  setJacobian(State.Y, scale * perY);
  setJacobian(State.Heading, scale * (perRad + perSwing));
  setJacobian(State.Falloff, scale * perFalloff);
  if (perGlint > 0) setJacobian(State.Glint, scale * perGlint);
  if (perPost > 0) setJacobian(State.PostShine, scale * perPost);
  setJacobian(own + SensorState.AimRad, scale * perRad);
  // The gain scales the stray light of the settings too.
  const perGain: f32 = (slope * total) / greater(0.1, 1 + state[own + SensorState.Gain]);
  setJacobian(own + SensorState.Gain, perGain + greater(0, sensor.strayCounts));
  // The offset adds to each range, and to the reference's, where the curve is pinned.
  setJacobian(own + SensorState.OffsetMm, scale * (perRange + (2 * expected) / (sensor.referenceMm + beam.offsetMm)));
  setJacobian(own + SensorState.FarCounts, farShare(beam, total));
  setJacobian(own + SensorState.Shine, slope * perShine);
  const deviations = update(beam.echoCounts - predicted, noise * noise, GATE_DEVIATIONS);
  const taken = abs(deviations) < GATE_DEVIATIONS;
  status[Status.Innovation + index] = deviations;
  if (!taken && beam.echoCounts > 0.25 * predicted && beam.echoCounts < 4 * predicted) loosenPose(beam.dx, beam.dy);
  // Light cannot be less than none.
  state[own + SensorState.FarCounts] = greater(state[own + SensorState.FarCounts], beam.farCounts - beam.strayCounts);
}
