// What a mouse that can feel a skid does about it: it eases the tyres at once, and on the next run it asks less of the
// floor where the skid began.
import { ahead, aside } from "../estimate/skid";
import { cornering } from "../estimate/traction";
import { linePercent, setTrust, trustOf } from "../map/floor";
import { greater, lesser, limit } from "../math";
import { gripMmPerSecond2, robot } from "../settings";

// Shares of the grip.
const MOST_SLOWING: f32 = 0.4;
const MOST_RELIEF: f32 = 0.5;
const SMOOTHING_SECONDS: f32 = 0.02;
/** The next run may ask this much more of a calm cell, and more again for each percent that this one is below full pace. */
const CALM_TRUST: f32 = 1.04;
const TRUST_PER_PERCENT: f32 = 0.007;
/** A skid takes from that, down to the least. */
const TRUST_PER_MM_PER_SECOND: f32 = 0.003;
const LEAST_TRUST: f32 = 0.85;

/** In mm/s, and its most in this cell. */
let trouble: f32 = 0;
let worstTrouble: f32 = 0;
/** The two cells before this one, and the pace in each. */
let lastCell = 0;
let lastPercent = 0;
let earlierCell = 0;
let earlierPercent = 0;

/** The acceleration to add: it slows for a skid out of a bend, and lets wheels that spin or lock match the floor. */
export function answerSkid(dt: f32): f32 {
  trouble += ((abs(aside.skid) + 0.5 * abs(ahead.skid) - trouble) * dt) / SMOOTHING_SECONDS;
  worstTrouble = greater(worstTrouble, trouble);
  const grip = gripMmPerSecond2();
  const outwards = greater(0, cornering > 0 ? -aside.skid : aside.skid);
  const relief = limit(0.3 * robot.skidGain * ahead.skid, MOST_RELIEF * grip);
  return relief - lesser(robot.skidGain * outwards, MOST_SLOWING * grip);
}

function trustedPercent(usedPercent: i32, blame: f32): i32 {
  const calm: f32 = CALM_TRUST + TRUST_PER_PERCENT * (100 - f32(linePercent));
  const share = greater(LEAST_TRUST, calm - blame * TRUST_PER_MM_PER_SECOND * worstTrouble);
  return i32(f32(usedPercent) * share + 0.5);
}

/** Call as a fast run leaves `cell`. A skid shows a cell or two after the step or the dust that began it. */
export function judgeCell(cell: i32): void {
  const percent = min(linePercent, trustOf(cell));
  // The start cell's trouble is from before the run.
  if (cell) {
    setTrust(cell, trustedPercent(percent, 1));
    setTrust(lastCell, min(trustOf(lastCell), trustedPercent(lastPercent, 1)));
    setTrust(earlierCell, min(trustOf(earlierCell), trustedPercent(earlierPercent, 0.25)));
  }
  earlierCell = cell ? lastCell : 0;
  earlierPercent = cell ? lastPercent : 100;
  lastCell = cell;
  lastPercent = cell ? percent : 100;
  worstTrouble = 0;
}
