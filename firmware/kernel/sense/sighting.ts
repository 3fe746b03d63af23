// Decides from a reflective sensor's reading whether the wall in its beam is there.
import { SensorState } from "../../../robot/generated/indices";
import { positionDeviation, variance } from "../estimate/kalman";
import { aimRay, crossFace, Ray } from "../map/ray";
import { greater, lesser, root } from "../math";
import { robot } from "../settings";
import { Beam, contrast, echo } from "./beam";
import { firstStateOf } from "./sensors";

/** Of `fullCounts`, and of the stray light, which is never quite constant. */
const FAINTEST_SHARE: f32 = 0.035;
const STRAY_DOUBT: f32 = 0.15;
/** The mouse goes on to look again at a wall that it takes for open, but not at one that it takes for closed. */
const CLOSED_FAINTEST: f32 = 1.7;
/** Of the echo that the wall would give. */
const CLOSED_SHARE: f32 = 0.6;
const OPEN_SHARE: f32 = 0.38;
/** Of `fullCounts`. A near wall's echo hangs so much on the pose that no more than this is counted on. */
const TRUSTED_SHARE: f32 = 0.5;
const BRIGHTEST_SHARE: f32 = 2.2;
/** Of the beam's width: its middle must clear a post by this much, and by more to see past it. */
const SPREAD_SHARE: f32 = 0.29;
const GRAZING_SHARE: f32 = 0.85;
/** Closer than this, a small error of pose is a large one of brightness. */
const NEAREST_CELLS: f32 = 0.2;
/** Few curves are measured further out. */
const FARTHEST_CELLS: f32 = 1.3;

const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 4));

/** How far along its wall the beam may be from where the pose says. The middle of a wall is always judged. */
export function placeDoubtMm(ray: Ray): f32 {
  const upright = f32(ray.line & 1);
  return greater(0.02 * robot.cellMm, lesser(2 * positionDeviation(1 - upright, upright), 0.33 * robot.cellMm));
}

/** Returns a sighting of the first wall along the beam that has something to say, or 0. */
export function judgeBeam(beam: Beam, index: i32): i32 {
  const strayDoubt: f32 = 3 * root(variance(firstStateOf(index) + SensorState.FarCounts));
  const faintest: f32 =
    FAINTEST_SHARE * beam.fullCounts + STRAY_DOUBT * abs(beam.strayCounts) + strayDoubt + beam.crosstalkDoubt;
  aimRay(ray, beam.x, beam.y, beam.dx, beam.dy);
  let believed = crossFace(ray);
  while (true) {
    const ifClosed = contrast(beam, echo(beam, ray));
    // A saturated receiver says only that there is at least this much light.
    const readable = lesser(ifClosed, beam.headroomCounts);
    const pastPostMm: f32 = ray.postMm - 0.5 * robot.wallMm - placeDoubtMm(ray);
    const spotMm: f32 = (beam.widthRad * ray.mm) / ray.facing;
    if (ray.slot < 0 || pastPostMm < SPREAD_SHARE * spotMm) return 0;
    if (readable < faintest || ray.mm > FARTHEST_CELLS * robot.cellMm) return 0;
    const closed = ray.slot + 1;
    const dark = beam.echoCounts < OPEN_SHARE * lesser(readable, TRUSTED_SHARE * beam.fullCounts);
    if (dark && believed >= -1) return -closed;
    if (ray.mm < NEAREST_CELLS * robot.cellMm && !dark) return 0;
    believed = crossFace(ray);
    // The edge of the beam on a near post is as bright as a far wall.
    if (dark && pastPostMm < GRAZING_SHARE * spotMm) return 0;
    if (dark) continue;
    const likeWall = beam.echoCounts > CLOSED_SHARE * readable && beam.echoCounts < BRIGHTEST_SHARE * ifClosed;
    return likeWall && readable > CLOSED_FAINTEST * faintest && contrast(beam, echo(beam, ray)) < OPEN_SHARE * readable
      ? closed
      : 0;
  }
}
