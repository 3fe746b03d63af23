// Whether the tyres let go, and what to say of it.
import type { Robot } from "../../robot/robot";
import { mean } from "../fit/statistics";
import { tidy } from "../fit/tidy";
import type { Finding } from "./diagnosis";
import { effortsIn, type LeadUp, LEAST_SLIDE } from "./lead-up";
import { moreClearanceMm } from "./line";
import { placeOf } from "./moments";
import { readSigns, weighSigns } from "./signs";
import { gaveG, lostG, mostSlipDeg, shownGripG } from "./tyres";

/** The share of the load at which it failed that it may try again. */
const EASING = { dust: 0.87, step: 0.8 };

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

export function blameFloor(leadUp: LeadUp): Finding | undefined {
  const { drives, late, slide, own, robot } = leadUp;
  if (!late.length) return;
  const signs = readSigns(leadUp);
  if (!slide.length && signs.slip < 1) return;
  const cause = slide.length ? weighSigns(signs) : "low-grip";
  const began = slide.length ? placeOf(slide[0], robot) : undefined;
  const [there, elsewhere] = [signs.there, signs.elsewhere].map((share) => `${(share * robot.gripG).toFixed(2)} g`);
  const bore = `They bore ${there} there, and at most ${elsewhere} elsewhere.`;

  if (cause === "low-grip") {
    const evidence = `${bore} They slipped by ${(signs.slip * mostSlipDeg(robot)).toFixed(0)}° for a load of gripG.`;
    const changes = tidy({ gripG: Math.min(EASING.dust * robot.gripG, shownGripG(effortsIn(drives))) }, 2);
    return { cause, began, evidence, advice: "Clean the tyres.", changes };
  }
  const { percent } = began!.seconds < 0 ? leadUp.earlier.at(-1)! : own;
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
