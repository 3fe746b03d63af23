// Whether the tyres let go, and why: all over the floor, in one slippery place, or at a step.
import type { Robot } from "../../robot/robot";
import { mean, median, sum } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import { RAD_PER_DEG } from "../world/trig";
import { LOOK_BACK_SECONDS } from "./contact";
import type { Finding } from "./diagnosis";
import { lastSeconds, type LoggedTake, placeOf } from "./moments";
import { type Effort, fitSlipRadPerG, lostG, shownGripG } from "./tyres";

export interface Drive {
  /** The take up to the blow or the stop, and the takes before it. */
  leadUp: Effort[];
  earlier: Effort[];
  hit: boolean;
  take: LoggedTake;
  robot: Robot;
}

function findSlide(leadUp: Effort[], noiseG: number, robot: Robot): { row: number; peakG: number } {
  const from = leadUp.length - lastSeconds(leadUp, LOOK_BACK_SECONDS).length;
  const smooth = leadUp.map((_, row) =>
    row < from ? 0 : mean(leadUp.slice(Math.max(0, row - 1), row + 2).map(lostG)),
  );
  const peakG = Math.max(...smooth);
  let row = smooth.findIndex((g) => g >= Math.min(0.45 * robot.gripG, 0.7 * peakG));
  const calmG = Math.max(2.5 * noiseG, 0.25 * smooth[row]);
  while (row > 0 && lostG(leadUp[row - 1]) > calmG) row--;
  return { row, peakG };
}

export const hasLowGrip = (efforts: Effort[], robot: Robot): boolean => fitSlipRadPerG(efforts) * robot.gripG > 0.2;

export function blameFloor({ leadUp, earlier, take, robot }: Drive): Finding | undefined {
  const { gripG } = robot;
  const noiseG = median([...earlier, ...leadUp].map(lostG));
  const { row, peakG } = findSlide(leadUp, noiseG, robot);
  if (!(peakG > 0.16 * gripG)) return;
  const began = placeOf(leadUp[row], robot);
  const before = [...earlier, ...leadUp.slice(0, row)];
  const slide = leadUp.slice(row, row + 6);
  const gaveG = slide.map(({ ahead, swing }) => Math.max(Math.abs(ahead), Math.abs(swing)));
  const share = take.percent ? "raceGripShare" : "searchGripShare";
  const slower = tidy({ [share]: 0.7 * robot[share] }, 2);
  const pushed = `The motors pushed with ${mean(slide.map(lostG)).toFixed(2)} g more than the ${mean(gaveG).toFixed(2)} g that the tyres gave`;
  if (sum(slide.map(lostG)) > 2.3 * sum(gaveG))
    return {
      cause: "step",
      began,
      evidence: `${pushed}, as in the air.`,
      advice: "Level the floor there.",
      changes: slower,
    };
  const slipRad = fitSlipRadPerG(before) * gripG;
  if (!hasLowGrip(before, robot))
    return { cause: "dust", began, evidence: `${pushed}.`, advice: "Wipe the floor there.", changes: slower };
  const shownG = Math.min(0.9 * gripG, shownGripG([...earlier, ...leadUp]));
  const evidence = `They gave ${shownG.toFixed(2)} g at most, and slipped by ${(slipRad / RAD_PER_DEG).toFixed(0)}°.`;
  return { cause: "low-grip", began, evidence, advice: "Clean the tyres.", changes: tidy({ gripG: shownG }, 2) };
}
