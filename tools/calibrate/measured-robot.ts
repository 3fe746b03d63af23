// From the fits to the settings of a robot file.
import type { Robot, Sensor } from "../../robot/robot";
import { tidy } from "../../sim/fit/tidy";
import type { Eye } from "./eye";
import type { DriveFit } from "./fit-drive";
import type { FanFit } from "./fit-fan";
import type { RingFit } from "./fit-ring";
import type { Mounting } from "./mounting";
import { choosePace } from "./pace";
import type { Rangefinder } from "./rangefinder";
import { clamp } from "../../sim/fit/statistics";
import { RAD_PER_DEG, Term } from "./track";

/** A curve is given by its reading at a range where that is no more than this share of saturation. */
const REFERENCE_SHARE = 0.8;
const REFERENCE_STEP_MM = 5;
/** A spin can scrub the tyres, which would pass for grip. */
const MOST_TURNING_OVER_STRAIGHT = 1.5;
/** A count this long is as much as a brief skid in braking or a spin, so only the long skids ahead can be believed. */
const COARSE_CELLS = 0.0025;
const USUAL_AHEAD_SHARE = 0.8;
/** With none, the file would have no fan. */
const LEAST_DOWNFORCE_G = 0.01;

/** What the sensor reads square on to a wall of the ring's mean brightness. */
export function readingSquareOn({ optics }: RingFit, eye: Eye, mm: number): number {
  const echo = optics.squareOn(eye.slant, eye.value(eye.widthRad), eye.value(eye.offsetMm), mm);
  return eye.value(eye.strayCounts) + Math.exp(eye.value(eye.gain)) * echo;
}

const tenths = (value: number): number => Math.round(10 * value) / 10;

function measuredMounting(robot: Robot, fitted: Mounting): Pick<Sensor, "xMm" | "yMm" | "aimDeg" | "beamDeg"> {
  const [xMm, yMm] = fitted.mounting.map(tenths);
  return {
    xMm: clamp(xMm, -robot.tailMm, robot.noseMm),
    yMm: clamp(yMm, -robot.halfWidthMm, robot.halfWidthMm),
    aimDeg: tenths(fitted.value(fitted.aimRad) / RAD_PER_DEG),
    beamDeg: tenths(fitted.value(fitted.widthRad) / RAD_PER_DEG),
  };
}

function measuredRangefinder(robot: Robot, finder: Rangefinder): Sensor {
  const { sensor } = finder;
  const curve: Record<string, number> =
    sensor.kind === "triangulator"
      ? {
          counts: Math.round(finder.readingAt(sensor.referenceMm)),
          strayCounts: Math.round(finder.value(finder.strayCounts)),
          rangeScale: 1,
        }
      : { rangeScale: finder.value(finder.gain), periodMs: tenths(finder.periodMs) };
  const values = {
    ...measuredMounting(robot, finder),
    ...curve,
    offsetMm: tenths(finder.value(finder.offsetMm)),
    delayMs: tenths(1000 * finder.value(finder.delaySeconds)),
  };
  return { ...sensor, ...tidy(values) };
}

function measuredEye(robot: Robot, ring: RingFit, eye: Eye): Sensor {
  const { name, kind, emitter } = eye.sensor;
  let { referenceMm } = eye.sensor;
  while (referenceMm < robot.cellMm && readingSquareOn(ring, eye, referenceMm) > REFERENCE_SHARE * eye.linearCounts)
    referenceMm += REFERENCE_STEP_MM;
  const values = {
    ...measuredMounting(robot, eye),
    counts: Math.round(readingSquareOn(ring, eye, referenceMm)),
    referenceMm,
    offsetMm: tenths(eye.value(eye.offsetMm)),
    strayCounts: Math.round(eye.value(eye.strayCounts)),
    saturationCounts: Math.round(eye.linearCounts),
  };
  return { name, kind, emitter, ...tidy(values) };
}

/** The right wheel's lead over the left, for each radian of a spin. */
function trackOfSpins({ track }: RingFit, mmPerCount: number): number {
  let [leadMm, turnedRad] = [0, 0];
  for (const { look, steps } of track.stretches.flat()) {
    if (Math.abs(look.leftCounts + look.rightCounts) > 0.2 * Math.abs(look.rightCounts - look.leftCounts)) continue;
    const rad = steps[3 * Term.Turn + 2] * track.term(Term.Turn) + steps[3 * Term.Drift + 2] * track.term(Term.Drift);
    leadMm += Math.sign(rad) * (look.rightCounts - look.leftCounts) * mmPerCount;
    turnedRad += Math.abs(rad);
  }
  return leadMm / turnedRad;
}

/** With the wheels, the gyro and the sensors as measured. */
export function withRingFit<R extends Robot>(robot: R, ring: RingFit): R {
  const { track } = ring;
  const mmPerCount = robot.mmPerCount * track.term(Term.Travel);
  const gyro = {
    gyroCountsPerDps: robot.gyroCountsPerDps / track.term(Term.Turn),
    gyroDelayMs: 1000 * track.term(Term.GyroDelaySeconds),
  };
  const values = { mmPerCount, trackMm: trackOfSpins(ring, mmPerCount), ...(robot.gyroCountsPerDps ? gyro : {}) };
  const sensors: Sensor[] = [];
  for (const eye of ring.eyes) sensors[eye.index] = measuredEye(robot, ring, eye);
  for (const finder of ring.rangefinders) sensors[finder.index] = measuredRangefinder(robot, finder);
  return { ...robot, ...tidy(values), sensors };
}

/** The fan multiplies the grip in a spin, which is `spinShare` of `gripG`. */
function measuredFan({ fan, sagVolts }: FanFit, spinShare: number): Record<string, number> {
  return {
    downforceG: Math.max(LEAST_DOWNFORCE_G, (1 + fan.downforceG) * Math.min(1, spinShare) - 1),
    fanLagSeconds: fan.lagSeconds,
    fanSagVolts: sagVolts,
  };
}

/** With the motors, the tyres and any fan too, and a pace that suits them. */
export function withDriveFit<R extends Robot>(robot: R, { track }: RingFit, { drive }: DriveFit, fan?: FanFit): R {
  const { mmPerVoltSecond, frictionVolts, driveLagSeconds, turnLagSeconds, ahead, braking, turning } = drive;
  // There is no room to slide in a bend. A spin also keeps the weight off the skids, so its grip stands in.
  const straight = Math.max(ahead, braking);
  const mostG = robot.mmPerCount > COARSE_CELLS * robot.cellMm ? ahead / USUAL_AHEAD_SHARE : Infinity;
  const gripG = Math.min(mostG, clamp(turning, straight, MOST_TURNING_OVER_STRAIGHT * straight));
  const values = {
    ...{ mmPerVoltSecond, frictionVolts, driveLagSeconds, turnLagSeconds, gripG },
    aheadGripShare: ahead / gripG,
    brakingGripShare: Math.min(1, braking / gripG),
    slipDeg: (track.term(Term.SlipRadPerG) * gripG) / RAD_PER_DEG,
    measured: 1,
    ...(fan && measuredFan(fan, turning / gripG)),
  };
  const measured = { ...robot, ...tidy(values) };
  return { ...measured, ...tidy(choosePace(measured)) };
}
