// Whether the tyres let go, and why: all over the floor, at a step, or in one slippery place.
import type { Robot } from "../../robot/robot";
import { mean, median } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import { LOOK_BACK_SECONDS } from "./contact";
import type { Finding } from "./diagnosis";
import { lastSeconds, placeOf } from "./moments";
import { type Effort, fitSlipDeg, gaveG, lostG, mostSlipDeg, shownGripG } from "./tyres";

export interface Drive {
  /** The take up to the blow or the stop. */
  leadUp: Effort[];
  /** The same, and the takes on either side. */
  all: Effort[];
  /** The take's pace, or 0. */
  percent: number;
  robot: Robot;
}

/** Shares of the grip that the motors push with in vain: the least that is a slide, and what is surely one. */
const [LEAST_SLIDE, SURE_SLIDE] = [0.07, 0.3];
/** A slide began where that push was no more than this many times its median, or this share of its peak. */
const [CALM_MEDIANS, CALM_SHARE] = [2.5, 0.25];
const SLIDE_ROWS = 6;
const NEAR_CELLS = 1.6;
/** Tyres in the air lose this many times what they give: over a whole slide, or beyond the noise in a few rows. */
const [FLYING_RATIO, FREE_RATIO, NOISE_SHARE, FREE_ROWS] = [1.6, 3, 0.12, 3];
/** A slip that is this many times too large is beyond doubt, and outweighs the signs of a step. */
const PLAINLY = 1.2;
/** The share of the load at which it failed that it may try again. */
const EASING = { dust: 0.85, step: 0.75 };
const MORE_ROOM_CELLS = 0.025;

/** The start of the first slide in the last moments. Empty if there was none. */
function findSlide({ leadUp, all, robot }: Drive): Effort[] {
  const late = lastSeconds(leadUp, LOOK_BACK_SECONDS);
  const smooth = late.map((_, row) => mean(late.slice(Math.max(0, row - 1), row + 2).map(lostG)));
  const peakG = Math.max(...smooth);
  if (!(peakG > LEAST_SLIDE * robot.gripG)) return [];
  const peak = smooth.findIndex((g) => g >= Math.min(SURE_SLIDE * robot.gripG, peakG / 2));
  const calmG = Math.max(CALM_MEDIANS * median(all.map(lostG)), CALM_SHARE * smooth[peak]);
  const began = late.slice(0, peak).findLastIndex((effort) => lostG(effort) <= calmG) + 1;
  return late.slice(began, began + SLIDE_ROWS);
}

/** A tyre on dust still gives a good part of its grip, and one in the air nothing. Returns the rows that show flight. */
function findFlight(slide: Effort[], near: Effort[], robot: Robot): Effort[] {
  if (mean(slide.map(lostG)) > FLYING_RATIO * mean(slide.map(gaveG))) return slide;
  const free = near.filter((effort) => lostG(effort) > FREE_RATIO * gaveG(effort) + NOISE_SHARE * robot.gripG);
  return free.length >= FREE_ROWS ? free : [];
}

/** A search and the way back cross the same place, so they slow too. */
const ease = ({ robot, percent }: Drive, share: number): Finding["changes"] =>
  tidy(
    {
      raceGripShare: share * robot.raceGripShare * (percent / 100 || 1),
      searchGripShare: share * share * robot.searchGripShare,
      clearanceMm: robot.clearanceMm + MORE_ROOM_CELLS * robot.cellMm,
    },
    2,
  );

export function blameFloor(drive: Drive): Finding | undefined {
  const { leadUp, all, robot } = drive;
  const slide = findSlide(drive);
  const place = slide.at(0) ?? leadUp.at(-1);
  if (!place) return;
  const isNear = ({ xMm, yMm }: Effort): boolean =>
    Math.hypot(xMm - place.xMm, yMm - place.yMm) < NEAR_CELLS * robot.cellMm;
  const elsewhereDeg = fitSlipDeg(
    all.filter((effort) => !isNear(effort)),
    robot.gripG,
  );
  const elsewhere = `Elsewhere they slipped by ${elsewhereDeg.toFixed(0)}° for a load of gripG`;
  const began = slide.length ? placeOf(place, robot) : undefined;
  const flight = findFlight(slide, all.filter(isNear), robot);

  if (elsewhereDeg > (flight.length ? PLAINLY : 1) * mostSlipDeg(robot)) {
    const shownG = shownGripG(all);
    const evidence = `${elsewhere}, too far for tyres that hold. They gave ${shownG.toFixed(2)} g at most.`;
    const changes = tidy({ gripG: Math.min(EASING.dust * robot.gripG, shownG) }, 2);
    return { cause: "low-grip", began, evidence, advice: "Clean the tyres.", changes };
  }
  const [lost, gave] = [lostG, gaveG].map((force) => mean((flight.length ? flight : slide).map(force)));
  const pushed = `Of ${(lost + gave).toFixed(2)} g from the motors, ${gave.toFixed(2)} g reached the floor there`;
  if (flight.length) {
    const evidence = `${pushed}, as if the wheels were in the air.`;
    return { cause: "step", began, evidence, advice: "Level the floor there.", changes: ease(drive, EASING.step) };
  }
  if (!began) return;
  const isSlight = lost < 2 * LEAST_SLIDE * robot.gripG;
  const doubt = isSlight ? " So slight a slide may be none, and then the line has too little room." : "";
  const evidence = `${pushed}. ${elsewhere}, as tyres do that hold.${doubt}`;
  return { cause: "dust", began, evidence, advice: "Wipe the floor there.", changes: ease(drive, EASING.dust) };
}
