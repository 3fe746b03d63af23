// The things that the wheels can be doing. Each ends at rest.
import { State, Status } from "../../../robot/generated/indices";
import { state } from "../estimate/kalman";
import { headingCos, headingSin } from "../estimate/odometry";
import { cornering, sliding, slidMm } from "../estimate/traction";
import { floorGrip, linePercent } from "../map/floor";
import { greater, lesser, limit, root, wrapRad } from "../math";
import { lastKnot, locate, speedAt, Spot } from "../plan/path";
import { spareBraking } from "../plan/speed";
import { feelsSkids, gripMmPerSecond2, mostRadPerSecond, robot, yawLeverMm } from "../settings";
import { status } from "../status";
import { lostAgility } from "./fan";
import { accelerate, applyVolts, cutDrive, forward, turning, turnRadPerSecond } from "./motors";
import { answerSkid } from "./skid-control";
import { innerLoad, spareAcceleration } from "./tyres";

export const enum Motion {
  Off,
  Brake,
  Follow,
  Spin,
  Straight,
  Volts,
}

const STILL_MM_PER_SECOND: f32 = 15;
const CRAWL_MM_PER_SECOND: f32 = 60;
const HALTING_SHARE: f32 = 0.9;
const RESERVE: f32 = 1.12;
/** A tyre slides further than it takes the body. */
const SLIDE_WEIGHT: f32 = 0.3;
/** A run that learns each cell's trust need not be held back everywhere by one bad spot. */
const LOCAL_STRAIN_SHARE: f32 = 0.3;
const SWING_SMOOTHING: f32 = 0.2;

const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));

export let motion: i32 = Motion.Off;
/** The knot last passed. */
export let knot = 0;
export let fraction: f32 = 0;
export let halting = false;
let grip: f32 = 0;
let topRate: f32 = 0;
/** What is left of the move: rad for a spin, mm for a straight, seconds for a test of volts. */
let remaining: f32 = 0;
let smoothSwing: f32 = 0;
let lastRad: f32 = 0;
let testLeftVolts: f32 = 0;
let testRightVolts: f32 = 0;

export function switchOff(): void {
  motion = Motion.Off;
  cutDrive();
}

export function brake(): void {
  if (motion != Motion.Off) motion = Motion.Brake;
}

/** Stops as soon as it can without leaving the path. */
export function halt(): void {
  halting = true;
}

export function follow(fromKnot: i32, mmPerSecond2: f32): void {
  halting = false;
  knot = fromKnot;
  fraction = 0;
  grip = mmPerSecond2;
  motion = Motion.Follow;
}

/** For a path whose speeds have since been planned with more grip than it began with. */
export function allowGrip(mmPerSecond2: f32): void {
  grip = greater(grip, mmPerSecond2);
}

/** Spins by `amount` rad, or drives `amount` mm. `top` is in the same units, per second. */
export function beginMove(kind: i32, amount: f32, top: f32): void {
  remaining = amount;
  topRate = kind == Motion.Spin ? lesser(top, mostRadPerSecond()) : top;
  lastRad = state[State.Heading];
  grip = robot.searchGripShare * gripMmPerSecond2();
  motion = kind;
}

export function beginVolts(left: f32, right: f32, seconds: f32): void {
  testLeftVolts = left;
  testRightVolts = right;
  remaining = seconds;
  motion = Motion.Volts;
}

/** The acceleration that closes what is `remaining` soonest and ends at rest. */
function approach(rate: f32, most: f32, gain: f32): f32 {
  // Braking gives way to a plain exponential near the end, where its slope would be infinite.
  const knee: f32 = (1.6 * most) / gain;
  const closing = root(knee * knee + 1.6 * most * abs(remaining));
  const cruising = closing - knee > topRate;
  const wanted: f32 = (remaining > 0 ? 1 : -1) * (cruising ? topRate : closing - knee);
  return limit(gain * (wanted - rate) - (cruising ? 0 : (0.8 * most * rate) / closing), most);
}

function track(dt: f32): void {
  locate(spot, knot, fraction);
  fraction += ((state[State.X] - spot.x) * spot.dx + (state[State.Y] - spot.y) * spot.dy) / spot.mmPerKnot;
  if (fraction >= 1) {
    fraction -= 1;
    if (++knot == lastKnot) return brake();
  }
  locate(spot, knot, fraction);
  const speed = forward.speed;
  const crossMm: f32 = (state[State.Y] - spot.y) * spot.dx - (state[State.X] - spot.x) * spot.dy;
  // The body must point into the turn by the tyres' slip angle, which is the same as steering a little early.
  const leadSeconds: f32 = (state[State.SlipRad] * speed) / gripMmPerSecond2();
  const wrongRad: f32 = headingSin * spot.dx - headingCos * spot.dy - leadSeconds * speed * spot.curvature;

  const from = speedAt(knot);
  const slope: f32 = (speedAt(knot + 1) * speedAt(knot + 1) - from * from) / spot.mmPerKnot;
  const planned: f32 = halting ? 0 : root(from * from + slope * fraction * spot.mmPerKnot);
  if (halting ? speed < CRAWL_MM_PER_SECOND : knot + 1 == lastKnot && planned < CRAWL_MM_PER_SECOND) return brake();
  const wanted: f32 = (halting ? 0 : (0.5 * slope * speed) / greater(planned, 1)) + robot.speedGain * (planned - speed);
  // Too much speed into a bend leaves less grip to shed it with, so feedback may brake harder than the plan.
  const reserve: f32 = halting ? HALTING_SHARE * gripMmPerSecond2() : RESERVE * grip;
  const mostBraking = greater(
    0.3 * grip,
    spareBraking(spot, lesser(speed * speed, halting ? 1e9 : planned * planned), reserve),
  );
  const hereGrip = floorGrip(spot.x, spot.y, grip);
  const pathCornering: f32 = speed * speed * spot.curvature;
  status[Status.PlannedMmPerSecond] = planned;
  status[Status.CrossErrorMm] = crossMm;
  const strain: f32 = (abs(crossMm) + SLIDE_WEIGHT * slidMm) / greater(1, robot.clearanceMm);
  status[Status.Strain] = greater(status[Status.Strain], linePercent ? LOCAL_STRAIN_SHARE * strain : strain);

  const ahead: f32 = fraction + ((leadSeconds + dt) * speed) / spot.mmPerKnot;
  locate(spot, knot + i32(ahead >= 1), ahead >= 1 ? ahead - 1 : ahead);
  // Errors close over a fixed distance when slow, and a fixed time when fast.
  const rate = lesser(robot.steerGain * (1 - lostAgility()), (3 * (abs(speed) + 50)) / robot.cellMm);
  const correction: f32 = -1.8 * rate * wrongRad - (rate * rate * crossMm) / (abs(speed) + 50);
  const turnRate: f32 = speed * spot.curvature + correction;
  const lever = yawLeverMm();
  const sideways = abs(cornering) > abs(pathCornering) ? cornering : pathCornering;
  const all = gripMmPerSecond2();
  const mostSwing = greater(0.3 * all, 0.85 * innerLoad(sideways) * root(all * all - sideways * sideways));
  const swing = limit(speed * speed * spot.twist + robot.turnGain * (turnRate - turnRadPerSecond()), mostSwing / lever);

  // Steering has first call on the grip, corrections included.
  smoothSwing += SWING_SMOOTHING * (lever * swing - smoothSwing);
  const mostPush: f32 = (1 - sliding) * spareAcceleration(sideways, smoothSwing, lever * spot.curvature, hereGrip, 1);
  let push = greater(-mostBraking, lesser(wanted, mostPush));
  if (feelsSkids()) push += answerSkid(dt);
  accelerate(push, swing + forward.acceleration * spot.curvature, dt);
}

function settle(push: f32, turnRate: f32, dt: f32): void {
  accelerate(
    push,
    limit(robot.turnGain * (turnRate - turnRadPerSecond()), (0.25 * gripMmPerSecond2()) / yawLeverMm()),
    dt,
  );
}

export function move(dt: f32): void {
  const turnedRad = wrapRad(state[State.Heading] - lastRad);
  const stopping = limit(-robot.speedGain * forward.speed, 0.8 * robot.brakingGripShare * gripMmPerSecond2());
  status[Status.PlannedMmPerSecond] = status[Status.CrossErrorMm] = 0;
  if (motion == Motion.Follow) track(dt);
  else if (motion == Motion.Spin) {
    lastRad = state[State.Heading];
    remaining -= turnedRad;
    accelerate(stopping, approach(turnRadPerSecond(), grip / yawLeverMm(), robot.turnGain), dt);
    if (abs(remaining) < 0.015) brake();
  } else if (motion == Motion.Straight) {
    remaining -= forward.speed * dt;
    settle(approach(forward.speed, grip * robot.brakingGripShare, robot.speedGain), -robot.steerGain * turnedRad, dt);
    if (abs(remaining) < 0.5) brake();
  } else if (motion == Motion.Volts) {
    applyVolts(testLeftVolts, testRightVolts);
    remaining -= dt;
    if (remaining <= 0) switchOff();
  }
  if (motion != Motion.Brake) return;
  settle(stopping, 0, dt);
  if (abs(forward.speed) + abs(turning.speed) < STILL_MM_PER_SECOND) switchOff();
}
