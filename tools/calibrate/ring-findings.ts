// What is wrong with the ring, the wheels or a sensor, as the fit shows it.
import type { Robot } from "../../robot/robot";
import { CHECK_RING, error, type Finding, percent, warning } from "./findings";
import type { RingFit } from "./fit-ring";
import type { Mounting } from "./mounting";
import { WALL_NAMES } from "./optics";
import type { Rangefinder } from "./rangefinder";
import { RING_CELLS } from "./ring";
import { median, shareOf } from "../../sim/fit/statistics";
import { RAD_PER_DEG, Term } from "./track";

/** In units of a reading's noise, which is about 2%. */
const OUTLIER = 4;
export const OUTLIER_SHARES = { warning: 0.1, error: 0.25 };
export const MOST_WALL_RATIO = 1.6;
export const MOST_AIM_DEG = 10;
/** A ruler gives a wheel's size to within 3%, and `setup` to within half of that. */
export const MOST_WHEEL_ERROR = 0.035;
export const MOST_UNEQUAL_WHEELS = 0.03;
/** Of the range readings that one wall should fill. */
const MOST_MISSED_SHARE = 0.5;
/** Of one wall, to judge it by. */
const LEAST_READINGS = 10;
export const INVALID_SHARES = { warning: 0.1, error: 0.4 };

/** The share of a sensor's readings that the fit does not explain. */
export const outlierShare = ({ errors }: Mounting): number => shareOf(errors, (size) => !(Math.abs(size) < OUTLIER));

/** Each wall's brightness over the mean, from the readings that it fills and from near enough to be sure of. */
export function wallBrightness({ eyes, optics, unknowns }: RingFit): number[] {
  const near = eyes.flatMap(({ sightings }) =>
    sightings.filter(({ share, mm, saturated }) => share > 0.9 && mm < 2.5 * optics.referenceMm && !saturated),
  );
  return optics.walls.map((index, at) => {
    const ratios = near.filter(({ wall }) => wall === at).map(({ ratio }) => ratio);
    return Math.exp(unknowns.values[index]) * (ratios.length >= LEAST_READINGS ? median(ratios) : 1);
  });
}

/** The ring is the only length that the fit has, so it cannot tell which of the two is wrong. */
function judgeSize({ cellMm, mmPerCount, wallMm }: Robot, { track }: RingFit): Finding[] {
  const travel = track.term(Term.Travel);
  if (Math.abs(travel - 1) <= MOST_WHEEL_ERROR) return [];
  const text =
    `The ring and the wheels disagree by ${(100 * Math.abs(travel - 1)).toFixed(1)}%: either cellMm is about ` +
    `${(cellMm / travel).toFixed(0)} and not ${cellMm}, or mmPerCount is ${(mmPerCount * travel).toPrecision(3)} and not ${mmPerCount}. ` +
    `Measure the ring, which should be ${RING_CELLS * cellMm - wallMm} mm across inside its outer walls. If it is, run \`micromouse setup\`.`;
  return [error("size", text)];
}

/** The share by which the right wheel counts more than the left, for the same travel. */
export const wheelLead = (robot: Robot, { track }: RingFit): number =>
  robot.gyroCountsPerDps ? leadOnStraights(robot, track) : -track.term(Term.Drift) * robot.trackMm;

function judgeWheels(robot: Robot, ring: RingFit): Finding[] {
  const lead = wheelLead(robot, ring);
  // One wheel that slips is out of size too.
  if (!(Math.abs(lead) > MOST_UNEQUAL_WHEELS)) return judgeSize(robot, ring);
  const [side, other] = lead > 0 ? ["right", "left"] : ["left", "right"];
  const text = `The ${side} wheel counts ${percent(Math.abs(lead))} more than the ${other} for the same travel`;
  return [error("wheels", `${text}: it slips, or is smaller. Clean its tyre, and tighten it on its shaft.`)];
}

export const aimErrorDeg = (fitted: Mounting): number =>
  fitted.value(fitted.aimRad) / RAD_PER_DEG - fitted.sensor.aimDeg;

/** How much more the right wheel counts than the left, by the gyro, where it is going straight. */
function leadOnStraights(robot: Robot, track: RingFit["track"]): number {
  let [leadMm, travelMm] = [0, 0];
  for (const { look, steps, mmPerSecond, radPerSecond } of track.stretches.flat()) {
    if (Math.abs(radPerSecond) * robot.cellMm > 0.5 * mmPerSecond) continue;
    const rad = steps[3 * Term.Turn + 2] * track.term(Term.Turn) + look.seconds * track.term(Term.Drift);
    leadMm += (look.rightCounts - look.leftCounts) * robot.mmPerCount - rad * robot.trackMm;
    travelMm += steps[3 * Term.Travel];
  }
  return leadMm / travelMm;
}

function judgeWalls(ring: RingFit): Finding[] {
  const rangings = ring.rangefinders.flatMap((finder) =>
    finder.rangings.filter(({ inReach, share }) => inReach && share > 0.9),
  );
  return wallBrightness(ring).flatMap((ratio, at) => {
    const own = rangings.filter(({ wall }) => wall === at);
    const missed = shareOf(own, (ranging) => !(Math.abs(ranging.error) < OUTLIER));
    if (own.length >= LEAST_READINGS && missed > MOST_MISSED_SHARE)
      return error("maze", `It did not find ${WALL_NAMES[at]}: that wall is missing or out of place. ${CHECK_RING}.`);
    if (ratio < MOST_WALL_RATIO && ratio > 1 / MOST_WALL_RATIO) return [];
    const text = `It saw ${WALL_NAMES[at]} ${percent(Math.max(0, ratio))} as bright as the others`;
    return error("maze", `${text}: that wall is missing, out of place or of another kind. ${CHECK_RING}.`);
  });
}

export const invalidShare = ({ rangings }: Rangefinder): number =>
  shareOf(
    rangings.filter(({ inReach }) => inReach),
    ({ valid }) => !valid,
  );

function judgeValidity(finder: Rangefinder): Finding[] {
  const [{ sensor }, invalid] = [finder, invalidShare(finder)];
  if (invalid < INVALID_SHARES.warning) return [];
  const text = `${sensor.name} gives no range in ${percent(invalid)} of its readings of a near wall`;
  const cure = "Shade the ring from daylight, clean its window and check its supply";
  return [(invalid < INVALID_SHARES.error ? warning : error)("blind", `${text}. ${cure}.`)];
}

export function judgeRing(robot: Robot, ring: RingFit): Finding[] {
  const walls = judgeWalls(ring);
  if (walls.length && walls.length < WALL_NAMES.length / 2) return walls;
  const fitted = [...ring.eyes, ...ring.rangefinders];
  const shares = fitted.map(outlierShare);
  if (walls.length || shares.every((share) => !(share < OUTLIER_SHARES.warning)))
    return [
      error(
        "maze",
        `The readings do not match the ring. ${CHECK_RING}. Check cellMm, and run \`micromouse setup\` if all that is right.`,
      ),
    ];

  const sensors = fitted.flatMap((eye, at): Finding[] => {
    const { name, aimDeg } = eye.sensor;
    if (shares[at] < OUTLIER_SHARES.warning) return [];
    const text = `No curve explains ${percent(shares[at])} of ${name}'s readings`;
    const cure = `Check that it is fixed firmly and points about ${aimDeg}° from ahead, and run \`micromouse setup\``;
    return [(shares[at] < OUTLIER_SHARES.error ? warning : error)("curve", `${text}. ${cure}.`)];
  });
  const aims = fitted.flatMap((eye) => {
    const offDeg = aimErrorDeg(eye);
    const text = `${eye.sensor.name} points ${Math.abs(offDeg).toFixed(0)}° from where the robot file says`;
    return Math.abs(offDeg) > MOST_AIM_DEG ? warning("curve", `${text}. Check that it has not been bent.`) : [];
  });
  return [...judgeWheels(robot, ring), ...ring.rangefinders.flatMap(judgeValidity), ...sensors, ...aims];
}
