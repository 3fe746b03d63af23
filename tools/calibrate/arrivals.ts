// A range sensor answers in its own time, and each row of the log repeats its newest answer.
import { Ranged } from "../../firmware/calibrate/format";
import type { Place } from "./track";

export interface Arrival {
  /** The stretch of the track, and the first row of it that has the reading. */
  places: Place[];
  row: number;
  /** How long before that row it came. */
  ageSeconds: number;
  /** Since the one before it in the log. */
  gapSeconds: number;
  reading: number;
}

const STEP_SECONDS = Ranged.AgeStepMs / 1000;
/** An age is a whole number of ticks, rounded down to its step. */
const ROUNDING_SECONDS = (Ranged.AgeStepMs - 1) / 2000;

/** Each reading of a sensor, once. */
export function arrivalsOf(stretches: Place[][], sensor: number): Arrival[] {
  return stretches.flatMap((places) => {
    let sinceSeconds = Infinity;
    return places.flatMap(({ look }, row): Arrival[] => {
      const ageSeconds = look.ageSteps[sensor] * STEP_SECONDS + ROUNDING_SECONDS;
      const gapSeconds = (sinceSeconds += look.seconds) - ageSeconds;
      if (look.ageSteps[sensor] === Ranged.OldestSteps || gapSeconds < STEP_SECONDS) return [];
      sinceSeconds = ageSeconds;
      return [{ places, row, ageSeconds, gapSeconds, reading: look.readings[sensor] }];
    });
  });
}

/** The place nearest to a moment before a reading came, and how long after that place the moment was. */
export function placeBefore({ places, row, ageSeconds }: Arrival, seconds: number): [Place, number] {
  let after = -ageSeconds - seconds;
  for (; row > 0 && after < -places[row].look.seconds / 2; row--) after += places[row].look.seconds;
  return [places[row], after];
}
