import type { UserStrategy } from "../../firmware/app/mouse-view";
import type { RulesName, StrategyName } from "../../robot/choices";
import type { Robot } from "../../robot/robot";
import type { Diagnosis } from "../diagnosis/diagnosis";
import type { Maze } from "../maze/maze";
import type { CompiledStrategy } from "./strategy/load";

export { RULES, type RulesName, STRATEGIES, type StrategyName } from "../../robot/choices";
export const FAULTS = [
  "wrong-readings",
  "dust",
  "late-app",
  "dead-sensor",
  "flat-battery",
  "lamp",
  "odd-walls",
] as const;

export type StrategyChoice = StrategyName | UserStrategy | CompiledStrategy;
export type FaultName = (typeof FAULTS)[number];
export type Outcome = "finished" | "no-route" | "crashed" | "out-of-time";

export interface ContestOptions {
  /** What the firmware is told. `racer` by default. */
  robot?: Robot;
  /** What the world is built from, the maze's `cellMm` and `wallMm` included. `robot` by default. */
  trueRobot?: Robot;
  /** Draws the true robot from `trueRobot`, as a ruler and a data sheet would leave it, and a venue for it. */
  asBuilt?: boolean;
  /** Draws the imperfections and the noise. 1 by default. */
  seed?: number;
  strategy?: StrategyChoice;
  rules?: RulesName;
  /** Scales every imperfection of the world. 1 by default. */
  imperfection?: number;
  faults?: readonly FaultName[];
  /** If the start cell opens only to the east, the robot is put down facing that way and not north. */
  facingExit?: boolean;
  /** Called 250 times a simulated second with the robot's true pose. */
  onTrace?: (row: TraceRow) => void;
}

/** The axle's midpoint in s, mm and radians: x east and y north of the south-west post, heading anticlockwise from east. */
export interface TraceRow {
  t: number;
  x: number;
  y: number;
  heading: number;
  carried: boolean;
}

/** One departure from the start cell. */
export interface Run {
  kind: "search" | "fast";
  startedAtSeconds: number;
  /** From leaving the start cell to entering the goal; null if it never got there. */
  seconds: number | null;
  /** Cells entered, up to the goal. */
  moves: number;
  /** What the rules make of its time; null if it never reached the goal. */
  score: number | null;
  crashed: boolean;
}

/** The board's time from a wall being seen to the next move being queued, estimated for a strategy from a file. */
export interface AnswerTimes {
  meanAnswerMs?: number;
  worstAnswerMs?: number;
  /** Answers over the budget that the mouse had to stop for. Absent without physics. */
  lateAnswers?: number;
}

/** Measured by the world, not reported by the firmware. Everything but `map`, `visited` and `route` is for `--json`. */
export interface ContestResult extends AnswerTimes {
  outcome: Outcome;
  searchSeconds: number;
  searchMoves: number;
  /** Cells of the last completed fast run. */
  routeMoves: number | null;
  /** The fastest completed run of either kind. */
  bestRunSeconds: number | null;
  score: number | null;
  runs: Run[];
  crashes: number;
  /** Why the firmware stopped itself, each time that it did. */
  stops: string[];
  /** For each of those, what its black box shows. The world has no say in these. */
  diagnoses: Diagnosis[];
  /** What a user's strategy did wrong, if it did. */
  strategyError?: string;
  wrongWalls: number;
  simulatedSeconds: number;
  minClearanceMm: number;
  motorsOff: boolean;
  /** The firmware's final map. */
  map: Maze;
  /** The cells that the robot entered. */
  visited: number[];
  /** The cells of the last completed fast run, from the start. */
  route: number[];
}
