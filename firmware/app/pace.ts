/** How hard to race, in percent of `raceGripShare`. */
export interface Pace {
  next: number;
  /** The most that has worked, and the least that has failed; 0 for none. */
  banked: number;
  failed: number;
}

export const SAFE_PERCENT = 75;
const STEP_PERCENT = 15;
const WORTHWHILE_PERCENT = 4;

/** Records a completed run. With `leap`, there is no time for a step in between. Returns whether to run again. */
export function speedUp(pace: Pace, leap: boolean): boolean {
  pace.banked = pace.next;
  pace.next = pace.failed ? (pace.banked + pace.failed) >> 1 : Math.min(100, leap ? 100 : pace.banked + STEP_PERCENT);
  return pace.next - pace.banked >= WORTHWHILE_PERCENT;
}

/** Records a failed run. Returns whether to run again. */
export function stepBack(pace: Pace): boolean {
  pace.failed = pace.next;
  pace.next = pace.banked ? (pace.banked + pace.failed) >> 1 : Math.max(25, (pace.failed * 0.65) | 0);
  return pace.next - pace.banked >= WORTHWHILE_PERCENT;
}
