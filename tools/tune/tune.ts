// Learn some mazes, evolve settings on fast runs in them, and the search's on whole contests if it is scored. Then
// confirm in whole contests, and check on fresh ones against the settings that were given.
import jStat from "jstat";
import { type Estimate, estimateMean, rateCeiling } from "../bench/statistics";
import type { Maze } from "../../sim/maze/maze";
import type { Robot } from "../../robot/robot";
import { evolve, TRIALS_PER_GENERATION } from "./evolve";
import { adjust, backOff, RACE_KNOBS, SEARCH_KNOBS } from "./knobs";
import type { Course, Trial } from "./trials";

export interface Tuning<R extends Robot> {
  robot: R;
  /** The most whole contests to spend. */
  budget: number;
  crashRate: number;
  seed: number;
  /** Whether the rules add a share of the search's time to a run's. */
  scoresSearch?: boolean;
  /** Given several mazes, those for the check must not be among the others. */
  mazeFor(purpose: "tune" | "check", index: number, seed: number): Maze;
  hold(robot: R, courses: Course[]): Promise<Trial[]>;
  /** What is happening, for a person. */
  onStage(text: string): void;
  onBest(robot: R): void;
}

export interface Check {
  contests: number;
  crashed: number;
  crashRateCeiling: number;
  /** Mean best runs, and the change, in those contests of the check that the first settings finished too. */
  compared: Comparison | null;
  /** The same for the score, if that is not just the best run. */
  comparedScore: Comparison | null;
}

export interface Comparison {
  contests: number;
  beforeSeconds: number;
  afterSeconds: number;
  change: Estimate;
}

export const FAST_RUNS_PER_CONTEST = 8;
const SHARES = { learn: 0.04, evolve: 0.46, confirm: 0.03, check: 0.17 };
/** Each takes a share of `confirm`. */
const BACK_OFF_STEPS = [0, 1, 3, 7];

const countCrashed = (trials: readonly Trial[]): number => trials.filter((trial) => trial.crashed).length;

/** Over the contests that both finished. */
function compare(measure: "seconds" | "score", before: readonly Trial[], after: readonly Trial[]): Comparison | null {
  const pairs = before.map((trial, at) => [trial[measure]!, after[at][measure]!]).filter((pair) => pair.every(Boolean));
  if (!pairs.length) return null;
  return {
    contests: pairs.length,
    beforeSeconds: jStat.mean(pairs.map((pair) => pair[0])),
    afterSeconds: jStat.mean(pairs.map((pair) => pair[1])),
    change: estimateMean(pairs.map((pair) => pair[1] - pair[0])),
  };
}

/** Returns null if the robot cannot finish a contest even when it drives gently. */
export async function tune<R extends Robot>(tuning: Tuning<R>): Promise<{ robot: R; check: Check } | null> {
  const { robot, hold, onStage } = tuning;
  const count = (stage: keyof typeof SHARES): number => Math.max(1, Math.floor(SHARES[stage] * tuning.budget));
  const drawn = { tune: 0, check: 0 };
  const draw = (purpose: "tune" | "check", length: number): Course[] =>
    Array.from({ length }, () => {
      const seed = (tuning.seed + drawn.tune + drawn.check) >>> 0;
      return { seed, maze: tuning.mazeFor(purpose, drawn[purpose]++, seed) };
    });

  onStage("learning the mazes");
  const fresh = draw("tune", count("learn"));
  let start = robot;
  let first = await hold(start, fresh);
  if (countCrashed(first) > fresh.length / 2) {
    onStage("most of those contests went wrong, so starting from gentler settings");
    start = gentle(robot);
    first = await hold(start, fresh);
  }
  const courses = first.flatMap(({ learned, seconds }, at) =>
    learned ? { ...fresh[at], learned, firstSeconds: seconds! } : [],
  );
  if (!courses.length) return null;

  onStage("trying settings on fast runs");
  const searches = tuning.scoresSearch && count("evolve") >= 2 * TRIALS_PER_GENERATION ? count("evolve") >> 1 : 0;
  const trials = FAST_RUNS_PER_CONTEST * (count("evolve") - searches);
  let evolved = await evolve({ ...tuning, start, knobs: RACE_KNOBS, measure: "seconds", courses, trials });
  if (searches) {
    onStage("trying the search's speeds in whole contests");
    const scored = first.flatMap(({ score }, at) => (score ? { ...fresh[at], firstSeconds: score } : []));
    const stage = { knobs: SEARCH_KNOBS, courses: scored, trials: searches };
    evolved = await evolve({ ...tuning, ...stage, start: evolved, measure: "score" });
  }
  const best = await confirm(tuning, evolved, draw("tune", count("confirm")));
  tuning.onBest(best);

  onStage("checking on contests that it has not met");
  const unseen = draw("check", count("check"));
  const before = await hold(robot, unseen);
  const tuned = await hold(best, unseen);
  const hasWon = isBetter(tuned, before, tuning.crashRate);
  const after = hasWon ? tuned : before;
  const crashed = countCrashed(after);
  const check = {
    contests: after.length,
    crashed,
    crashRateCeiling: rateCeiling(crashed, after.length),
    compared: compare("seconds", before, after),
    comparedScore: tuning.scoresSearch ? compare("score", before, after) : null,
  };
  return { robot: hasWon ? best : robot, check };
}

function gentle<R extends Robot>(robot: R): R {
  return adjust(robot, {
    searchMmPerSecond: Math.min(robot.searchMmPerSecond, 2.2 * robot.cellMm),
    transitMmPerSecond: Math.min(robot.transitMmPerSecond, 4.4 * robot.cellMm),
    searchGripShare: Math.min(robot.searchGripShare, 0.5),
    raceGripShare: Math.min(robot.raceGripShare, 0.5),
    clearanceMm: Math.max(robot.clearanceMm, 0.08 * robot.cellMm),
  });
}

const excessCrashes = (trials: readonly Trial[], crashRate: number): number =>
  Math.max(0, countCrashed(trials) - Math.floor(crashRate * trials.length));

/** Nearer to the crash rate or, failing that, quicker by more than luck. */
function isBetter(trials: readonly Trial[], others: readonly Trial[], crashRate: number): boolean {
  const fewerCrashes = excessCrashes(others, crashRate) - excessCrashes(trials, crashRate);
  const change = compare("score", others, trials)?.change;
  return fewerCrashes ? fewerCrashes > 0 : !!change && (change.interval?.[1] ?? change.mean) < 0;
}

/** Backs off until whole contests meet the rate. */
async function confirm<R extends Robot>(tuning: Tuning<R>, evolved: R, courses: Course[]): Promise<R> {
  let best: { robot: R; excess: number } | undefined;
  for (const steps of BACK_OFF_STEPS) {
    tuning.onStage(best ? "too many crashes, so backing off" : "confirming in whole contests");
    const robot = backOff(evolved, steps, !!tuning.scoresSearch);
    const excess = excessCrashes(await tuning.hold(robot, courses), tuning.crashRate);
    if (!best || excess < best.excess) best = { robot, excess };
    if (!excess) break;
  }
  return best!.robot;
}
