// All that decides what the page shows, which is what its address holds.
import { boardOf } from "../../../hal/boards";
import { InputError } from "../../../robot/input-error";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import { ROBOT_FIELDS } from "../../../robot/settings";
import type { FaultName, RulesName, StrategyName } from "../../contest/contest-types";
import type { CompiledStrategy } from "../../contest/strategy/load";
import { carve, type CarveOptions } from "../../maze/carve";
import type { Maze } from "../../maze/maze";
import type { Algorithm } from "../../maze/solve";
import type { Range } from "./numbers";

/** More cells than this would be under two pixels each. */
export const LARGEST_SIDE = 256;

export interface Board {
  name: string;
  maze: Maze;
  /** How it was carved, until it is edited. */
  carving?: Required<CarveOptions>;
  /** What was ignored or assumed in its file, until it is edited. */
  notes?: string[];
}

export type PresetName = keyof typeof PRESETS;

export interface Tuning {
  /** The robot that changes are shown against. */
  preset: PresetName;
  robot: RobotFile;
  /** What the world is built from, if not `robot`. */
  trueRobot?: RobotFile;
  asBuilt?: boolean;
  seed: number;
  /** `own` is the file given to `sim --strategy`, or the program given to `sim --mms`. */
  strategy: StrategyName | "own";
  rules: RulesName;
  imperfection: number;
  faults: FaultName[];
}

export const COLOURS = ["walls", "paths", "solution", "start", "end"] as const;
export type ColourName = (typeof COLOURS)[number];

/** A colour is "#rrggbb", or empty for the theme's own. */
export interface Look extends Record<ColourName, string> {
  algorithm: Algorithm;
  /** Solve from the top left to the bottom right, as a puzzle. */
  corners: boolean;
  blocks: boolean;
  /** 0 fits the maze to the window. */
  cellPx: number;
  marginPx: number;
  carveDelayMs: number;
  solveDelayMs: number;
}

export interface Case {
  board: Board;
  tuning: Tuning;
  look: Look;
}

/** A program for mms, which the server runs. */
export interface ServedProgram {
  name: string;
  programPath: string;
}

/** What the command line was given. Code comes to the page only this way, never by its address. */
export interface Start {
  address: string;
  /** Its `warnings` are what `flash` would refuse, and `memory` follows "it takes". */
  own?:
    (CompiledStrategy & { warnings: string[]; memory?: string }) | ServedProgram | { name: string; refusal: string };
}

export const DEFAULT_CARVING = { width: 16, height: 16, seed: 1, contest: true };

export const DEFAULT_TUNING: Tuning = {
  preset: "racer",
  robot: PRESETS.racer,
  seed: 1,
  strategy: "fastest",
  rules: "japan",
  imperfection: 1,
  faults: [],
};

export const DEFAULT_LOOK: Look = {
  algorithm: "bfs",
  corners: false,
  blocks: false,
  cellPx: 0,
  marginPx: 10,
  carveDelayMs: 10,
  solveDelayMs: 10,
  walls: "",
  paths: "",
  solution: "",
  start: "",
  end: "",
};

export const RANGES = {
  side: { min: 1, max: LARGEST_SIDE, whole: true },
  seed: { min: 0, max: 0xffffffff, whole: true },
  imperfection: { min: 0, max: 4 },
  cellPx: { min: 0, max: 400, whole: true },
  marginPx: { min: 0, max: 200, whole: true },
  delayMs: { min: 0, max: 5000 },
} satisfies Record<string, Range>;

/** The preset that a robot file most likely began as. */
export function nearestPreset(robot: RobotFile): PresetName {
  const alike = (preset: PresetName): number =>
    ROBOT_FIELDS.filter((name) => PRESETS[preset][name] === robot[name]).length +
    Number(PRESETS[preset].sensors.length === robot.sensors.length);
  return (Object.keys(PRESETS) as PresetName[]).reduce((best, preset) => (alike(preset) > alike(best) ? preset : best));
}

/** The same for two robots that have the same parts. */
export const wiredParts = (robot: RobotFile): string =>
  JSON.stringify([
    boardOf(robot).id,
    robot.gyroChip,
    robot.sensors.map(({ name, kind, emitter }) => [name, kind, emitter]),
  ]);

export const carvedBoard = (carving: Required<CarveOptions>): Board => ({
  name: `carved-${carving.seed}`,
  maze: carve(carving),
  carving,
});

export function checkFitsPage({ width, height }: Pick<Maze, "width" | "height">): void {
  if (Math.max(width, height) <= LARGEST_SIDE) return;
  throw new InputError(`the page shows at most ${LARGEST_SIDE} cells a side, not ${width}×${height}`);
}
