// From the volts to the wheels' speed. On each axis, straight ahead and spinning, a first-order motor turns a light
// wheel, whose tyre pushes the body as hard as its grip allows.
import type { Sample } from "./log";
import { clamp } from "../../sim/fit/statistics";
import { MM_PER_SECOND2_PER_G } from "./track";

export const TICK_SECONDS = 0.001;
/** A wheel that is this slow counts as half stuck. */
const CREEPING_MM_PER_SECOND = 25;
/** The body takes a moment to tip onto a skid, and a tyre to slide, so a push counts once it has been held about this long. */
const HOLDING_SECONDS = 0.01;
/** A tyre that ran this much faster than the floor was surely sliding. */
export const SLIDING_MM_PER_SECOND = 80;

/** Over the grip of a tyre that slides fast. */
const MOST_PEAK = 1.15;

export const PUSHES = ["ahead", "braking", "turning"] as const;
export type Push = (typeof PUSHES)[number];

export interface Drive extends Record<Push, number> {
  mmPerVoltSecond: number;
  frictionVolts: number;
  driveLagSeconds: number;
  turnLagSeconds: number;
  /** A spin drags the skids round. */
  turnFrictionVolts: number;
  /** What a motor that stands must have before it moves. */
  startingVolts: number;
  /** A straight push tips the body onto a skid, which drags with this share of that push. */
  skidDrag: number;
  /** The part of `driveLagSeconds` that is the wheels' and the rotors'. */
  rotorShare: number;
  /** How much faster than the floor a tyre runs at the limit of its grip. */
  creep: number;
  /** The share of its grip that a tyre loses once it slides fast. */
  fade: number;
}

export interface Interval {
  ticks: number;
  /** By axis. */
  volts: number[];
  speeds: number[];
  rubbing: number[];
  /** By wheel: its volts, and from 0 to 1 how nearly it stands. */
  wheelVolts: number[];
  standing: number[];
  axis: number;
  /** What the tyres' grip is multiplied by. */
  load: number;
}

export interface Response {
  speeds: number[];
  /** By `PUSHES`. */
  hardestG: number[];
  fastestSlide: number[];
}

export function intervalsOf(samples: Sample[], mmPerCount: number): Interval[] {
  const axes = (left: number, right: number): number[] => [(left + right) / 2, (right - left) / 2];
  return samples.map(({ seconds, leftCounts, rightCounts, leftVolts, rightVolts }) => {
    const [left, right] = [leftCounts, rightCounts].map((counts) => (counts * mmPerCount) / seconds);
    const speeds = axes(left, right);
    const standing = [left, right].map((speed) => 1 / (1 + (speed / CREEPING_MM_PER_SECOND) ** 4));
    const rubbing = axes(Math.sign(left) * (1 - standing[0]), Math.sign(right) * (1 - standing[1]));
    const axis = +(Math.abs(speeds[1]) > Math.abs(speeds[0]));
    return {
      ticks: Math.round(seconds / TICK_SECONDS),
      volts: axes(leftVolts, rightVolts),
      speeds,
      rubbing,
      wheelVolts: [leftVolts, rightVolts],
      standing,
      axis,
      load: 1,
    };
  });
}

/** What is left of a tyre's grip at this speed of sliding. */
const fadedShare = ({ fade }: Drive, slide: number): number => 1 - (fade * slide) / (slide + SLIDING_MM_PER_SECOND);

/** The body's hardest acceleration in a response. A skid passes its peak in a moment, so the fit may imagine a high one. */
export function shownG(drive: Drive, { hardestG, fastestSlide }: Response, push: Push): number {
  const at = PUSHES.indexOf(push);
  const net = { ahead: 1 - drive.skidDrag, braking: 1 + drive.skidDrag, turning: 1 }[push];
  // A spin tips nothing, so tyres that slid in one have passed their peak.
  const reachedG = push === "turning" && fastestSlide[at] > SLIDING_MM_PER_SECOND ? drive.turning : hardestG[at];
  return net * Math.min(reachedG, MOST_PEAK * drive[push] * fadedShare(drive, fastestSlide[at]));
}

export function respond(drive: Drive, intervals: Interval[]): Response {
  const response: Response = { speeds: intervals.map(() => 0), hardestG: [0, 0, 0], fastestSlide: [0, 0, 0] };
  // Inertias are written as the lags that they cause, and forces as the acceleration that they would give ahead.
  const rotor = drive.rotorShare * drive.driveLagSeconds;
  const mass = drive.driveLagSeconds - rotor;
  const grips = PUSHES.map((push) => drive[push] * MM_PER_SECOND2_PER_G);
  const stuck = ({ wheelVolts, standing }: Interval, side: number): number =>
    standing[side] * clamp(wheelVolts[side], -drive.startingVolts, drive.startingVolts);
  for (const axis of [0, 1]) {
    const bodyStep = TICK_SECONDS * (axis ? mass / Math.max(0.1 * mass, drive.turnLagSeconds - rotor) : 1);
    const wheelStep = (TICK_SECONDS * mass) / (rotor + TICK_SECONDS);
    const frictionVolts = axis ? drive.turnFrictionVolts : drive.frictionVolts;
    let wheel = 0;
    let body = 0;
    let held = 0;
    for (let row = 0; row < intervals.length; row++) {
      const { ticks, volts, rubbing, load } = intervals[row];
      const stuckVolts = (stuck(intervals[row], 1) + (axis ? -1 : 1) * stuck(intervals[row], 0)) / 2;
      const driven = drive.mmPerVoltSecond * (volts[axis] - stuckVolts - frictionVolts * rubbing[axis]);
      let sum = 0;
      for (let tick = 0; tick < ticks; tick++) {
        // Implicit, since a tyre is far stiffer than a tick is long.
        const free = (rotor * wheel + TICK_SECONDS * driven) / (rotor + TICK_SECONDS);
        const push = axis ? 2 : free > body ? 0 : 1;
        const slide = Math.max(0, Math.abs(wheel - body) - Math.abs(drive.creep * body));
        const grip = load * grips[push] * fadedShare(drive, slide);
        const give = Math.abs(drive.creep * body) / grip;
        const net = axis ? 1 : 1 - drive.skidDrag * Math.sign((free - body) * body);
        const force = clamp((free - body) / (give + wheelStep + net * bodyStep), -grip, grip);
        sum += wheel / 2;
        wheel = free - wheelStep * force;
        body += net * bodyStep * force;
        held += (force - held) * (TICK_SECONDS / HOLDING_SECONDS);
        sum += wheel / 2;
        response.hardestG[push] = Math.max(response.hardestG[push], (held * Math.sign(force)) / MM_PER_SECOND2_PER_G);
        response.fastestSlide[push] = Math.max(response.fastestSlide[push], Math.abs(wheel - body));
      }
      if (intervals[row].axis === axis) response.speeds[row] = sum / ticks;
    }
  }
  return response;
}
