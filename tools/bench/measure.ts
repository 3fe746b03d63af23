// One contest of a benchmark, boiled down to a row of numbers.
import { goalCells, type Maze } from "../../sim/maze/maze";
import { planFor } from "../../sim/contest/strategy/choice";
import { Stopwatch } from "../../sim/contest/strategy/stopwatch";
import type { AnswerTimes, ContestOptions, ContestResult, Outcome } from "../../sim/contest/contest-types";
import { idealSearch, kernelChoice, knownRoute, openPlanner } from "../../sim/contest/ideal-search";
import { PRESETS } from "../../robot/presets";
import { verdict } from "../../sim/contest/verdict";
import { causeName } from "../../sim/diagnosis/diagnosis";
import { holdIdeal, type ProgramChoice } from "../mms/contests";

/** In the order of the reports. */
export const MEASURES = {
  bestRunSeconds: { title: "Best run (s)", digits: 3 },
  score: { title: "Contest score", digits: 3 },
  mmsScore: { title: "mms score", digits: 2 },
  routeCost: { title: "Route cost (straight cells)", digits: 2 },
  searchSeconds: { title: "Search time (s)", digits: 1 },
  searchMoves: { title: "Search moves", digits: 1 },
  searchTurns: { title: "Search quarter turns", digits: 1 },
  movesToGoal: { title: "Moves to the goal", digits: 1 },
  routeMoves: { title: "Route moves", digits: 1 },
  minClearanceMm: { title: "Least clearance (mm)", digits: 1 },
  meanAnswerMs: { title: "Answer on the board (ms)", digits: 1 },
  worstAnswerMs: { title: "Slowest answer (ms)", digits: 1 },
  lateAnswers: { title: "Answers waited for", digits: 1 },
} as const;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

export interface Measured extends AnswerTimes, Partial<Record<Exclude<MeasureName, keyof AnswerTimes>, number | null>> {
  outcome: Outcome;
  verdict: string;
  crashes?: number;
  /** How often the firmware stopped itself. */
  stops?: number;
  /** The likely cause of each stop. */
  causes?: string[];
  wrongWalls?: number;
  simulatedSeconds?: number;
  strategyError?: string;
}

export function measureContest(result: ContestResult): Measured {
  const { map, visited, route, runs, motorsOff, stops, diagnoses, ...measured } = result;
  return {
    ...measured,
    stops: stops.length,
    causes: diagnoses.map(causeName),
    verdict: verdict({ ...measured, stops }),
  };
}

/** The search alone, by a mouse that never errs. */
export function measureIdeal(maze: Maze, options: ContestOptions): Measured {
  const { robot = PRESETS.racer, strategy = "fastest", seed } = options;
  const core = openPlanner(robot, maze, goalCells(maze));
  const stopwatch = new Stopwatch();
  const plan = planFor(strategy, seed, stopwatch);
  const user = plan.user?.(core);
  const search = idealSearch(core.calls, maze, user?.choose ?? kernelChoice(core.calls, plan.strategy));
  const route = knownRoute(core, strategy === "flood" || strategy === "shortest");
  const strategyError = user?.mistake ?? search.cause;
  const outcome = strategyError ? "crashed" : search.outcome === "finished" && route ? "finished" : "no-route";
  return {
    outcome,
    verdict: verdict({ outcome, crashes: 0, stops: user?.mistake ? ["strategy"] : [] }),
    searchMoves: search.moves,
    searchTurns: search.turns,
    movesToGoal: search.movesToGoal,
    routeMoves: route && route.headings.length,
    routeCost: route && route.cost,
    strategyError: strategyError ?? user?.surrender,
    ...stopwatch.times(),
  };
}

/** As mms would hold it. */
export function measureProgram(
  maze: Maze,
  { robot = PRESETS.racer }: ContestOptions,
  program: ProgramChoice,
): Measured {
  const core = openPlanner(robot, maze, goalCells(maze));
  const { score, complaint, ...game } = holdIdeal(maze, core.calls, program);
  const route = knownRoute(core, false);
  const outcome = game.movesToGoal === null ? "crashed" : "finished";
  return {
    outcome,
    verdict: verdict({ outcome, crashes: game.crashes, stops: outcome === "crashed" ? ["strategy"] : [] }),
    mmsScore: score,
    ...game,
    routeMoves: route && route.headings.length,
    routeCost: route && route.cost,
    strategyError: complaint,
  };
}
