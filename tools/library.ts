// The package's exports. Programs rely on each for ever, so there are few, and they check what they are given.
import { z } from "zod";
import type { UserStrategy } from "../firmware/app/mouse-view";
import { parseWrittenRobot } from "../robot/file";
import { InputError } from "../robot/input-error";
import { PRESETS } from "../robot/presets";
import type { Robot, Sensor } from "../robot/robot";
import { asWritten, type WrittenRobot } from "../robot/shorthand";
import {
  type ContestOptions,
  type ContestResult,
  FAULTS,
  RULES,
  type StrategyName,
} from "../sim/contest/contest-types";
import { simulate as holdContest } from "../sim/contest/simulate";
import type { Diagnosis } from "../sim/diagnosis/diagnosis";
import { carve as carveMaze, type CarveOptions } from "../sim/maze/carve";
import { decodeMaze as decodeMazeFile, type DecodeOptions } from "../sim/maze/formats/read";
import { type EncodedMaze, encodeMaze as encodeMazeFile, FORMATS, type MazeFormat } from "../sim/maze/formats/write";
import { goalCells as goalsOf, type Heading, type Maze, type WallState, wallState as wallOf } from "../sim/maze/maze";
import { finish, solveSteps } from "../sim/maze/solve";
import { checkGoalIsAway } from "../sim/maze/start";
import { diagnosePulled, readPulled } from "./board/pulled-folder";
import {
  callback,
  checkArgument,
  checkGoals,
  checkIndex,
  checkMaze,
  checkMazeShape,
  checkOptions,
  type GivenRobot,
  strategy,
  takeRobot,
} from "./library-checks";

export type { MouseView, Pose, Range, Side, Targets, UserStrategy } from "../firmware/app/mouse-view";
export { InputError };
export { type MouseOptions, type OpenMouse, openMouse } from "./open-mouse";
export type { Hardware } from "../hal/hardware";
export type { CarveOptions, ContestResult, Diagnosis, Maze, GivenRobot as Robot, WrittenRobot as FullRobot, Sensor };

export interface SolveOptions {
  algorithm?: "bfs" | "dfs" | "flood";
  /** The start cell by default. */
  from?: number;
  /** The goal's cells by default. */
  to?: readonly number[];
}

export interface SimulateOptions extends Omit<ContestOptions, "strategy" | "robot" | "trueRobot"> {
  /** What the firmware is told. `racer` by default. */
  robot?: GivenRobot | Robot;
  /** What the world is built from. `robot` by default. */
  trueRobot?: GivenRobot | Robot;
  strategy?: StrategyName | UserStrategy;
}

const seed = z.int().min(0).max(0xffffffff);

/** Reads a maze file of any format, told by its content. */
export function decodeMaze(file: Uint8Array | ArrayBuffer | string, options?: DecodeOptions): Maze {
  const content = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  checkArgument("file", z.union([z.string(), z.instanceof(Uint8Array)], "expected a file's bytes or text"), content);
  // Only this option is checked, since `files.map(decodeMaze)` passes an index for the options.
  checkArgument("options.onNote", callback.optional(), options?.onNote);
  return decodeMazeFile(content, { onNote: options?.onNote });
}

/** A maze file's bytes, and a warning for each thing that its format cannot hold. */
export function encodeMaze(maze: Maze, format: MazeFormat): EncodedMaze {
  checkMaze(maze);
  checkArgument("format", z.enum(Object.keys(FORMATS)), format);
  return encodeMazeFile(maze, format);
}

export function wallState(maze: Maze, cell: number, heading: Heading): WallState {
  checkMazeShape(maze);
  checkIndex("cell", cell, maze.walls.length);
  checkIndex("heading", heading, 4);
  return wallOf(maze, cell, heading);
}

/** The marked goal, or else the centre. */
export function goalCells(maze: Maze): number[] {
  checkGoals(maze);
  return goalsOf(maze);
}

/** 16×16 with seed 1 by default. Without `contest`, exactly one route joins any two cells. */
export function carve(options: Partial<CarveOptions> = {}): Maze {
  checkOptions({ width: z.int(), height: z.int(), seed, contest: z.boolean() }, options);
  const { width = 16, height = 16, contest } = options;
  return carveMaze({ width, height, contest, seed: options.seed ?? 1 });
}

/** The cells of a route, both ends included, or null if there is none. It is a shortest one, except with `dfs`. */
export function solve(maze: Maze, options: SolveOptions = {}): number[] | null {
  checkMaze(maze);
  const cell = z.int().min(0).lt(maze.walls.length);
  checkOptions({ algorithm: z.enum(["bfs", "dfs", "flood"]), from: cell, to: z.array(cell) }, options);
  return finish(solveSteps(maze, options.algorithm ?? "bfs", options.from, options.to && [...options.to]));
}

/** A copy of a preset's settings. */
export function presetRobot(
  name: "racer" | "ukmarsbot" | "halfsize" | "ukmarsbot-basic" | "six" | "breakout" | "champion" | "course",
): WrittenRobot {
  if (!Object.hasOwn(PRESETS, name)) throw new InputError(`no preset is called "${name}"`);
  return structuredClone(asWritten(PRESETS[name]));
}

/** Reads the text of a robot file. */
export function parseRobot(text: string): WrittenRobot {
  checkArgument("text", z.string(), text);
  return parseWrittenRobot(text);
}

/** A copy of the robot's list of sensors, or else the four that its `frontIr`, `sideIr` and `ir` settings describe. */
export function sensorsOf(robot: GivenRobot | Robot): Sensor[] {
  return takeRobot(robot).sensors;
}

/** Why a robot stopped, each time that its black box shows. `files` has the text of each file of `pull`, by its name. */
export function diagnose(files: Record<string, string>): (Diagnosis & { file: string })[] {
  checkArgument("files", z.record(z.string(), z.string()), files);
  return diagnosePulled(readPulled(files));
}

/** Runs the firmware through a whole contest. The same maze and options always give the same result. */
export function simulate(maze: Maze, options: SimulateOptions = {}): ContestResult {
  checkMaze(maze);
  checkGoalIsAway(maze);
  const world = { seed, asBuilt: z.boolean(), imperfection: z.number().min(0).max(4), faults: z.array(z.enum(FAULTS)) };
  checkOptions(
    {
      ...world,
      facingExit: z.boolean(),
      robot: z.looseObject({}),
      trueRobot: z.looseObject({}),
      strategy,
      rules: z.enum(RULES),
      onTrace: callback,
    },
    options,
  );
  return holdContest(maze, {
    ...options,
    robot: options.robot && takeRobot(options.robot),
    trueRobot: options.trueRobot && takeRobot(options.trueRobot),
  });
}
