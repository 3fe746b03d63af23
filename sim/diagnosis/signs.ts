// Low grip, dust and a step all end in a slide. No one sign tells them apart, so several are weighed.
import { mean, quantile, sum } from "../fit/statistics";
import { effortsIn, type LeadUp } from "./lead-up";
import { isWithin } from "./moments";
import { type Effort, fitSlipDeg, gaveG, lostG, mostSlipDeg, shownGripG } from "./tyres";

export interface Signs {
  /** How far the body slipped in all its bends, over the most that tyres do that hold. */
  slip: number;
  /** The logarithm of what the wheels lost over what they gave, at the place where every pass lost most. */
  flight: number;
  /** Over `gripG`: the load that the tyres bore around the slide, and the most that they bore elsewhere. */
  there: number;
  elsewhere: number;
  /** The load that they bore in the fast runs, over what the pace asked for. */
  use: number;
  /** Logarithms, over `gripG`: what they gave as they slid, and what they lost under the highest loads elsewhere. */
  gave: number;
  strain: number;
  /** Logarithms of how far it strayed from its line, in cells: where the slide began, elsewhere, and at the end. */
  stray: number;
  wander: number;
  end: number;
  /** The same on every pass of one place, over the usual. */
  habit: number;
  /** Of the run that it stopped in. */
  pace: number;
}

const [NEAR_CELLS, PASSING_CELLS] = [1.6, 1];
/** Shares of the grip, and of a cell, that are noise. */
const [NOISE_SHARE, FAINT_SHARE, NOISE_CELLS] = [0.2, 0.02, 0.003];
const [USUAL_SHARE, HARD_SHARE, HIGH_SHARE] = [0.7, 0.8, 0.9];
/** One pass counts for less than several that agree. */
const DOUBTED_PASSES = 0.5;
/** What `use` is taken for until there is a fast run. */
const USUAL_USE = 0.85;
const LEAST_RUN_ROWS = 20;

/** The logarithms of the usual `size`, and of how far beyond that it goes, take after take, at one place of the last moments. */
function recur({ drives, late, robot }: LeadUp, size: (effort: Effort) => number): [usual: number, beyond: number] {
  const usual = Math.log(quantile(effortsIn(drives).map(size), USUAL_SHARE));
  const beyondAt = (place: Effort): number => {
    const passes = drives.map(({ efforts }) => efforts.filter((one) => isWithin(PASSING_CELLS, one, place, robot)));
    const peaks = passes.flatMap((pass) => (pass.length ? Math.log(Math.max(...pass.map(size))) - usual : []));
    return sum(peaks) / (peaks.length + DOUBTED_PASSES);
  };
  return [usual, Math.max(...late.map(beyondAt))];
}

/** With no slide, the last moment stands for one. */
export function readSigns(leadUp: LeadUp): Signs {
  const { drives, late, robot } = leadUp;
  const { gripG } = robot;
  const slide = leadUp.slide.length ? leadUp.slide : late.slice(-1);
  const all = effortsIn(drives);
  const within = (cells: number): Effort[] => all.filter((effort) => isWithin(cells, effort, slide[0], robot));
  const near = within(NEAR_CELLS);
  const far = near.length < all.length ? all.filter((effort) => !near.includes(effort)) : all;
  const hardG = quantile(
    far.map((effort) => effort.gripG),
    HARD_SHARE,
  );
  const logShare = (forcesG: number[]): number => Math.log(mean(forcesG) / gripG + FAINT_SHARE);
  const strayCells = ({ crossErrorMm }: Effort): number => Math.abs(crossErrorMm) / robot.cellMm + NOISE_CELLS;
  const logStray = (efforts: Effort[]): number => Math.log(quantile(efforts.map(strayCells), HIGH_SHARE));
  const uses = drives.flatMap(({ percent, efforts }) =>
    percent && efforts.length > LEAST_RUN_ROWS
      ? shownGripG(efforts, HARD_SHARE) / (gripG * robot.raceGripShare * (percent / 100))
      : [],
  );
  return {
    slip: fitSlipDeg(all, gripG) / mostSlipDeg(robot),
    flight: sum(recur(leadUp, (effort) => (lostG(effort) + 1e-3) / (gaveG(effort) + NOISE_SHARE * gripG))),
    there: shownGripG(near, HIGH_SHARE) / gripG,
    elsewhere: shownGripG(far) / gripG,
    use: uses.length ? mean(uses) : USUAL_USE,
    gave: logShare(slide.map(gaveG)),
    strain: logShare(far.filter((effort) => effort.gripG >= hardG).map(lostG)),
    stray: logStray(within(0.7)),
    wander: logStray(far),
    habit: recur(leadUp, strayCells)[1],
    end: Math.log(Math.max(...late.map(strayCells))),
    pace: leadUp.own.percent / 100,
  };
}

type Weights = Signs & { base: number };
export type Weighting = Record<"low-grip" | "step", Weights>;

/** The logarithm of each cause's odds against dust, from `npm run bench:signs`. */
const WEIGHTS: Weighting = {
  "low-grip": {
    base: 28.14,
    slip: 6.35,
    flight: -1.74,
    there: 4.97,
    elsewhere: -11.91,
    use: -12.46,
    gave: 0.9,
    strain: 2.29,
    stray: -0.28,
    wander: 1.68,
    habit: -2.71,
    end: 2.18,
    pace: 1.47,
  },
  step: {
    base: 7.44,
    slip: -1.59,
    flight: 5.87,
    there: -7.32,
    elsewhere: 0.39,
    use: -3.62,
    gave: -1.51,
    strain: -2.55,
    stray: -0.96,
    wander: 2.04,
    habit: -0.07,
    end: -0.08,
    pace: -1.55,
  },
};

const logOdds = ({ base, ...weights }: Weights, signs: Signs): number =>
  base + sum(Object.entries(weights).map(([name, weight]) => weight * signs[name as keyof Signs]));

export function weighSigns(signs: Signs, weights = WEIGHTS): "low-grip" | "dust" | "step" {
  const [lowGrip, step] = [logOdds(weights["low-grip"], signs), logOdds(weights.step, signs)];
  return Math.max(lowGrip, step) < 0 ? "dust" : lowGrip > step ? "low-grip" : "step";
}
