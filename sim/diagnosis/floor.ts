// Whether the tyres let go, and what to say of it.
import type { Robot } from "../../robot/robot";
import { mean, median } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import type { Finding } from "./diagnosis";
import { moreClearanceMm } from "./line";
import { placeOf } from "./moments";
import { type Drive, readSigns, weighSigns } from "./signs";
import { type Effort, gaveG, lostG, mostSlipDeg, shownGripG } from "./tyres";

/** Shares of the grip that the motors push with in vain: the least that is a slide, and what is surely one. */
const [LEAST_SLIDE, SURE_SLIDE] = [0.07, 0.3];
/** A slide began where that push was no more than this many times its median, or this share of its peak. */
const [CALM_MEDIANS, CALM_SHARE] = [2.5, 0.25];
const SLIDE_ROWS = 6;
/** The share of the load at which it failed that it may try again. */
const EASING = { dust: 0.87, step: 0.8 };

/** The start of the first slide in the last moments. Empty if there was none. */
function findSlide({ late, takes, robot }: Drive): Effort[] {
  const smooth = late.map((_, row) => mean(late.slice(Math.max(0, row - 1), row + 2).map(lostG)));
  const peakG = Math.max(...smooth);
  if (!(peakG > LEAST_SLIDE * robot.gripG)) return [];
  const peak = smooth.findIndex((g) => g >= Math.min(SURE_SLIDE * robot.gripG, peakG / 2));
  const calmG = Math.max(CALM_MEDIANS * median(takes.flat().map(lostG)), CALM_SHARE * smooth[peak]);
  const began = late.slice(0, peak).findLastIndex((effort) => lostG(effort) <= calmG) + 1;
  return late.slice(began, began + SLIDE_ROWS);
}

/** A search and the way back cross the same place, so they slow too. */
const ease = (robot: Robot, percent: number, share: number): Finding["changes"] =>
  tidy(
    {
      raceGripShare: share * robot.raceGripShare * (percent / 100 || 1),
      searchGripShare: share * share * robot.searchGripShare,
      clearanceMm: moreClearanceMm(robot),
    },
    2,
  );

/** `percent` is the take's pace, or 0. */
export function blameFloor(drive: Drive, percent: number): Finding | undefined {
  const { late, takes, robot } = drive;
  const slide = findSlide(drive);
  const place = slide.at(0) ?? late.at(-1);
  if (!place) return;
  const signs = readSigns(drive, place);
  if (!slide.length && signs.slip < 1) return;
  const cause = slide.length ? weighSigns(signs) : "low-grip";
  const began = slide.length ? placeOf(place, robot) : undefined;
  const [there, elsewhere] = [signs.there, signs.elsewhere].map((share) => `${(share * robot.gripG).toFixed(2)} g`);
  const bore = `They bore ${there} there, and at most ${elsewhere} elsewhere.`;

  if (cause === "low-grip") {
    const evidence = `${bore} They slipped by ${(signs.slip * mostSlipDeg(robot)).toFixed(0)}° for a load of gripG.`;
    const changes = tidy({ gripG: Math.min(EASING.dust * robot.gripG, shownGripG(takes.flat())) }, 2);
    return { cause, began, evidence, advice: "Clean the tyres.", changes };
  }
  const changes = ease(robot, percent, EASING[cause]);
  if (cause === "step") {
    const evidence = `On each pass near there the wheels lost about ${Math.exp(signs.flight).toFixed(1)} times the push that they gave, as if in the air.`;
    return { cause, began, evidence, advice: "Level the floor there.", changes };
  }
  const [lost, gave] = [lostG, gaveG].map((force) => mean(slide.map(force)));
  const isSlight = lost < 2 * LEAST_SLIDE * robot.gripG;
  const doubt = isSlight ? " So slight a slide may be none, and then the line has too little room." : "";
  const evidence = `Of ${(lost + gave).toFixed(2)} g from the motors, ${gave.toFixed(2)} g reached the floor. ${bore}${doubt}`;
  return { cause, began, evidence, advice: "Wipe the floor there.", changes };
}
