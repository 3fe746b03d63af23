// Low grip, dust and a step all end in a slide. No one sign tells them apart, so several are weighed.
import type { Robot } from "../../robot/robot";
import { quantile, sum } from "../fit/statistics";
import { type Effort, fitSlipDeg, gaveG, lostG, mostSlipDeg, shownGripG } from "./tyres";

export interface Drive {
  /** The take up to the blow or the stop, and its last moments. */
  late: Effort[];
  /** That take, and those on either side. */
  takes: Effort[][];
  robot: Robot;
}

export interface Signs {
  /** How far the body slipped in all its bends, over the most that tyres do that hold. */
  slip: number;
  /** The logarithm of what the wheels lost over what they gave, at the place where every pass lost most. */
  flight: number;
  /** Over `gripG`: the load that the tyres bore around the slide, and the most that they bore elsewhere. */
  there: number;
  elsewhere: number;
  /** Logarithms of how far it strayed from its line: at the end, in cells, and on every pass of one place, over the usual. */
  stray: number;
  habit: number;
}

const [NEAR_CELLS, PASSING_CELLS] = [1.6, 1];
/** Shares of the grip, and of a cell, that are noise. */
const [NOISE_SHARE, NOISE_CELLS] = [0.2, 0.001];
const [USUAL_SHARE, HIGH_SHARE] = [0.7, 0.9];
/** One pass counts for less than several that agree. */
const DOUBTED_PASSES = 0.5;

const isWithin = (cells: number, one: Effort, other: Effort, { cellMm }: Robot): boolean =>
  Math.hypot(one.xMm - other.xMm, one.yMm - other.yMm) < cells * cellMm;

/** The logarithms of the usual `size`, and of how far beyond that it goes, take after take, at one place of the last moments. */
function recur({ late, takes, robot }: Drive, size: (effort: Effort) => number): [usual: number, beyond: number] {
  const usual = Math.log(quantile(takes.flat().map(size), USUAL_SHARE));
  const beyondAt = (place: Effort): number => {
    const passes = takes.map((take) => take.filter((effort) => isWithin(PASSING_CELLS, effort, place, robot)));
    const peaks = passes.flatMap((pass) => (pass.length ? Math.log(Math.max(...pass.map(size))) - usual : []));
    return sum(peaks) / (peaks.length + DOUBTED_PASSES);
  };
  return [usual, Math.max(...late.map(beyondAt))];
}

/** `place` is where the slide began. */
export function readSigns(drive: Drive, place: Effort): Signs {
  const { late, takes, robot } = drive;
  const { gripG } = robot;
  const all = takes.flat();
  const near = all.filter((effort) => isWithin(NEAR_CELLS, effort, place, robot));
  const far = near.length < all.length ? all.filter((effort) => !near.includes(effort)) : all;
  const strayCells = ({ crossErrorMm }: Effort): number => Math.abs(crossErrorMm) / robot.cellMm + NOISE_CELLS;
  return {
    slip: fitSlipDeg(all, gripG) / mostSlipDeg(robot),
    flight: sum(recur(drive, (effort) => (lostG(effort) + 1e-3) / (gaveG(effort) + NOISE_SHARE * gripG))),
    there: shownGripG(near, HIGH_SHARE) / gripG,
    elsewhere: shownGripG(far) / gripG,
    stray: Math.log(Math.max(...late.map(strayCells))),
    habit: recur(drive, strayCells)[1],
  };
}

type Weights = Signs & { base: number };

/** The logarithm of each cause's odds against dust. docs/figures.md says how they were fitted. */
const WEIGHTS: Record<"low-grip" | "step", Weights> = {
  "low-grip": { base: 5.2, slip: 5.8, flight: 1.5, there: 8.6, elsewhere: -12, stray: 1.1, habit: -4 },
  step: { base: 6.2, slip: -1.6, flight: 5.6, there: -11.7, elsewhere: 2.4, stray: -0.7, habit: 0.4 },
};

export function weighSigns(signs: Signs): "low-grip" | "dust" | "step" {
  const [lowGrip, step] = Object.values(WEIGHTS).map(
    (weights) => weights.base + sum(Object.entries(signs).map(([name, sign]) => weights[name as keyof Signs] * sign)),
  );
  return Math.max(lowGrip, step) < 0 ? "dust" : lowGrip > step ? "low-grip" : "step";
}
