import { Setting } from "../../robot/generated/indices";

/** How hard to race, in percent of `raceGripShare`. */
export interface Pace {
  next: number;
  /** The most that has worked, and the least that has failed; 0 for none. */
  banked: number;
  failed: number;
}

export const SAFE_PERCENT = 75;

const enum Percent {
  LeastStep = 5,
  Worthwhile = 3,
  /** Of `searchGripShare`. */
  Return = 105,
  /** A step is at most what is left between the strain and this. */
  MostStrain = 30,
  /** A search that tests the grip goes up to this pace, or to `MostSearch` of its own share if that is less. */
  Test = 87,
  MostSearch = 125,
  /** A first run goes this much faster than the search, less the search's strain, but has yet to map the floor. */
  BeyondTest = 28,
  MostFirst = 95,
}

const searchOverRace = (settings: Float32Array): number =>
  settings[Setting.SearchGripShare] / settings[Setting.RaceGripShare];

/** Where there is no time for a slow first run, the search tests the grip. In percent of `searchGripShare`. */
export function testingPercent(settings: Float32Array): number {
  return Math.max(100, Math.min(Percent.MostSearch, Percent.Test / searchOverRace(settings))) | 0;
}

/** The way back is not timed and has no fan, so it asks little more of the tyres than the search did. */
export function returnPercent(settings: Float32Array, pace: Pace): number {
  return Math.min(SAFE_PERCENT, pace.banked, Percent.Return * searchOverRace(settings)) | 0;
}

/** The pace that such a search has shown to be safe. It does not try the fan, so only calibration can vouch for that. */
export function shownPercent(settings: Float32Array, searchPercent: number, strain: number): number {
  if (settings[Setting.DownforceG] && !settings[Setting.Measured]) return SAFE_PERCENT;
  const shown = Math.min(Percent.Test, searchPercent * searchOverRace(settings)) + Percent.BeyondTest - 100 * strain;
  return Math.max(SAFE_PERCENT, Math.min(Percent.MostFirst, shown)) | 0;
}

/**
 * Records a completed run, and goes over half of the way to full pace; with `leap`, there is no time for that step. The
 * kernel slows for each bad place, so only the mean `strain` holds the pace back. Returns whether to run again.
 */
export function speedUp(pace: Pace, leap: boolean, strain: number): boolean {
  const banked = (pace.banked = pace.next);
  const left = 100 - banked;
  const step = leap ? left : Math.max(Percent.LeastStep, 0.57 * left);
  const wanted = pace.failed ? (pace.failed - banked) / 2 : Math.min(left, step);
  pace.next = banked + (Math.max(0, Math.min(wanted, Percent.MostStrain - 100 * strain)) | 0);
  // Even at the same pace, the next run knows the floor better.
  return pace.failed ? pace.next - banked >= Percent.Worthwhile : left > 0;
}

/** Records a failed run. Returns whether to run again. */
export function stepBack(pace: Pace): boolean {
  const failed = (pace.failed = pace.next);
  // Near full pace a first failure is most likely one bad spot, where it now slows anyway: 100, 90, 70, 45.
  pace.next = pace.banked ? (pace.banked + failed) >> 1 : Math.max(25, 0.65 * failed, 2 * failed - 110) | 0;
  return pace.next - pace.banked >= Percent.Worthwhile;
}
