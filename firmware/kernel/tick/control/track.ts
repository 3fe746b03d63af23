// Keeps the mouse on its path, at the planned speed, within what the tyres can do. Steering has first call on the grip.
import { greater, lesser, limit, safeSqrt } from "../../model/math";
import { locate, Spot } from "../../model/path";
import { feelsSkids, robot } from "../../model/settings";
import { innerLoad, spareAcceleration, spareAt } from "../../model/tyres";
import { Command, Estimate, Readings, Target } from "../../state";
import { accelerate } from "./motors";

/** Errors close at this rate over the distance driven, until `steerGain` is the slower. */
const CLOSING_PER_CELL: f32 = 3;
const LEAST_STEERING_MM_PER_SECOND: f32 = 50;
const DAMPING: f32 = 1;
const SWING_SMOOTHING: f32 = 0.2;
/** Of `skidGain`: how hard it eases wheels that spin or lock. */
const RELIEF_GAIN: f32 = 0.3;
// Shares of the grip. Too much speed into a bend leaves less grip to shed it with, so feedback may brake harder than
// the plan.
const BRAKING_RESERVE: f32 = 1.12;
const HALTING_SHARE: f32 = 0.9;
const LEAST_BRAKING: f32 = 0.3;
const LEAST_SWING: f32 = 0.6;
const MOST_SWING: f32 = 0.85;
const MOST_SLOWING: f32 = 0.4;
const MOST_RELIEF: f32 = 0.5;
/** It slows once steering wants this share of the planned grip, by this much for each unit more. */
const TIGHT_SHARE: f32 = 0.93;
const TIGHT_GAIN: f32 = 1.5;
/** Above this share of the grip, cornering on a tyre that slides is taken for a skid. */
const SKIDDING_SHARE: f32 = 0.6;
const MOST_TIGHT_BRAKING: f32 = 0.3;

/** The place on the path that it steers for. */
const ahead = changetype<Spot>(memory.data(offsetof<Spot>(), 4));
let smoothSwing: f32 = 0;

/** Fills `ahead`, and returns the turn rate that follows the path and closes the errors. */
function steer(estimate: Estimate, target: Target, downforceG: f32, dt: f32): f32 {
  const here = target.spot;
  const speed = estimate.forward.speed;
  // The body must point into the turn by the tyres' slip angle, which is the same as steering a little early.
  const leadSeconds: f32 = (estimate.tyres.slipRad * speed) / estimate.tyres.grip;
  const wrongRad: f32 =
    estimate.headingSin * here.dx - estimate.headingCos * here.dy - leadSeconds * speed * here.curvature;
  const fraction: f32 = target.fraction + ((leadSeconds + dt) * speed) / here.mmPerKnot;
  locate(ahead, target.knot + i32(fraction >= 1), fraction >= 1 ? fraction - 1 : fraction);
  // A gain that suits the fan weaves without it.
  const agility: f32 = downforceG < robot.downforceG ? sqrt<f32>((1 + downforceG) / (1 + robot.downforceG)) : 1;
  const steeringSpeed: f32 = abs(speed) + LEAST_STEERING_MM_PER_SECOND;
  const rate = lesser(robot.steerGain * agility, (CLOSING_PER_CELL * steeringSpeed) / robot.cellMm);
  return speed * ahead.curvature - 2 * DAMPING * rate * wrongRad - (rate * rate * target.crossErrorMm) / steeringSpeed;
}

function mostBraking(estimate: Estimate, target: Target): f32 {
  const speed = target.halting
    ? estimate.forward.speed
    : lesser(abs(estimate.forward.speed), target.plannedMmPerSecond);
  const grip: f32 = target.halting ? HALTING_SHARE * estimate.tyres.grip : BRAKING_RESERVE * target.grip;
  return greater(LEAST_BRAKING * target.grip, spareAt(estimate.tyres, target.spot, speed * speed, grip, -1));
}

/** The acceleration to add: it slows for a skid out of a bend, and lets wheels that spin or lock match the floor. */
function answerSkid(estimate: Estimate): f32 {
  const outwards = greater(0, estimate.cornering > 0 ? -estimate.skidAside : estimate.skidAside);
  const relief = limit(RELIEF_GAIN * robot.skidGain * estimate.skidAhead, MOST_RELIEF * estimate.tyres.grip);
  return relief - lesser(robot.skidGain * outwards, MOST_SLOWING * estimate.tyres.grip);
}

/** The braking that leaves steering enough grip. Little of it is needed, as a bend takes the square of the speed. */
function brakingToSteer(estimate: Estimate, target: Target, turnRate: f32): f32 {
  const grip = estimate.tyres.grip;
  const lacking: f32 = abs(estimate.forward.speed * turnRate) - TIGHT_SHARE * target.grip;
  const unfelt: f32 = feelsSkids() ? 0 : estimate.sliding * (abs(estimate.cornering) - SKIDDING_SHARE * grip);
  return lesser(TIGHT_GAIN * greater(0, lacking) + greater(0, unfelt), MOST_TIGHT_BRAKING * grip);
}

export function track(readings: Readings, estimate: Estimate, target: Target, command: Own<Command>): void {
  const tyres = estimate.tyres;
  const here = target.spot;
  const speed = estimate.forward.speed;
  const turnRate = steer(estimate, target, command.downforceG, readings.dt);
  const pathCornering: f32 = speed * speed * here.curvature;
  const cornering = abs(estimate.cornering) > abs(pathCornering) ? estimate.cornering : pathCornering;
  const spareGrip = safeSqrt(tyres.grip * tyres.grip - cornering * cornering);
  const mostSwing = greater(LEAST_SWING * tyres.grip, MOST_SWING * innerLoad(tyres, cornering) * spareGrip);
  const wantedSwing: f32 = speed * speed * ahead.twist + robot.turnGain * (turnRate - estimate.turnRadPerSecond);
  const swing = limit(wantedSwing, mostSwing / tyres.yawLeverMm);
  smoothSwing += SWING_SMOOTHING * (tyres.yawLeverMm * swing - smoothSwing);

  let push: f32 = target.plannedAcceleration + robot.speedGain * (target.plannedMmPerSecond - speed);
  if (push > 0) {
    const grip = lesser(target.grip, target.floorShare * tyres.grip);
    const spare = spareAcceleration(tyres, cornering, smoothSwing, tyres.yawLeverMm * ahead.curvature, grip, 1);
    push = lesser(push, (1 - estimate.sliding) * spare);
  } else push = greater(push, -mostBraking(estimate, target));
  const braking = brakingToSteer(estimate, target, turnRate);
  if (braking > 0) push = lesser(push, -braking);
  // The load that a sliding tyre shows is its own slip. To cancel it would only drive the wheels further apart.
  const unwinding: f32 = (estimate.sliding * estimate.turning.load) / (0.5 * robot.trackMm);
  accelerate(
    push + answerSkid(estimate),
    swing + unwinding + estimate.forward.acceleration * ahead.curvature,
    readings,
    estimate,
    command,
  );
}
