// A contest, or a real robot's telemetry, in a form that can be read at any moment at once.
import { Phase } from "../../../firmware/app/contest";
import { Length } from "../../../robot/generated/indices";
import type { Robot } from "../../../robot/robot";
import type { ContestResult, Run } from "../../contest/contest-types";
import type { Sketch } from "../../contest/mms/sketch";
import type { Maze } from "../../maze/maze";

/** Up to `TrueX` these follow the firmware's telemetry. The rest only a simulation knows. */
export const enum Column {
  Seconds,
  X,
  Y,
  Heading,
  Speed,
  PlannedSpeed,
  TurnRate,
  CrossError,
  LeftVolts,
  RightVolts,
  /** The readings, in the order of the sensors. */
  Ir,
  TrueX = Ir + Length.MostSensors,
  // The bundler cannot count on from a value in another file.
  TrueY = TrueX + 1,
  TrueHeading = TrueX + 2,
  TrueSpeed = TrueX + 3,
  PoseError = TrueX + 4,
  Downforce = TrueX + 5,
  /** Where each beam ends, in mm. */
  Range = TrueX + 6,
  Count = Range + Length.MostSensors,
}

/** Something that holds from `seconds` until the next of its kind. */
export interface Timed<T> {
  seconds: number;
  value: T;
}

/** The control points of the firmware's spline, as x, y and speed limit, from the one before `firstKnot`. */
export interface Plan {
  firstKnot: number;
  points: Float32Array;
}

export interface Pose {
  x: number;
  y: number;
  heading: number;
}

export type Activity = "calibrate" | "search" | "wait" | "race" | "return" | "carried" | "over";

const ACTIVITIES: Partial<Record<Phase, Activity>> = {
  [Phase.Survey]: "calibrate",
  [Phase.Search]: "search",
  [Phase.Pause]: "wait",
  [Phase.Run]: "race",
  [Phase.Return]: "return",
  [Phase.Stopped]: "carried",
};

export const activityOf = (phase: Phase): Activity => ACTIVITIES[phase] ?? "over";

export interface Changes {
  maps: Timed<Maze>[];
  floods: Timed<Uint16Array>[];
  plans: Timed<Plan | null>[];
  activities: Timed<Activity>[];
  crashes: Timed<Pose>[];
  /** Why the firmware stopped itself. */
  stops: Timed<string>[];
  dustyCells: Timed<number>[];
  /** What a program for mms draws and logs. */
  sketches: Timed<Sketch>[];
  logs: Timed<string>[];
}

export interface Chunk {
  rows: Float32Array<ArrayBuffer>;
  changes: Changes;
  runs: Run[];
  result?: ContestResult;
  trueRobot?: Robot;
}

export const noChanges = (): Changes => ({
  maps: [],
  floods: [],
  plans: [],
  activities: [],
  crashes: [],
  stops: [],
  dustyCells: [],
  sketches: [],
  logs: [],
});

/** The last of `count` rising times that is not after `seconds`, or -1. */
function lastUpTo(count: number, secondsOf: (index: number) => number, seconds: number): number {
  let [low, high] = [-1, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (secondsOf(middle) <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const lastIndexAt = (changes: readonly Timed<unknown>[], seconds: number): number =>
  lastUpTo(changes.length, (index) => changes[index].seconds, Math.fround(seconds));

export const latest = <T>(changes: readonly Timed<T>[], seconds: number): Timed<T> | undefined =>
  changes[lastIndexAt(changes, seconds)];

export class Recording {
  readonly changes = noChanges();
  runs: Run[] = [];
  result?: ContestResult;
  /** What the world was built from, where `robot` is what the firmware was told. It goes with the true pose. */
  trueRobot: Robot;
  rowCount = 0;
  private rows = new Float32Array(0);

  /** A real robot's recording is not `simulated`: its true pose is unknown, so its estimate stands in. */
  constructor(
    readonly maze: Maze,
    readonly robot: Robot,
    readonly simulated: boolean,
  ) {
    this.trueRobot = robot;
  }

  append({ rows, changes, runs, result, trueRobot = this.trueRobot }: Chunk): void {
    const used = this.rowCount * Column.Count;
    if (used + rows.length > this.rows.length) {
      const larger = new Float32Array(2 * used + rows.length);
      larger.set(this.rows.subarray(0, used));
      this.rows = larger;
    }
    this.rows.set(rows, used);
    this.rowCount += rows.length / Column.Count;
    for (const kind of Object.keys(changes) as (keyof Changes)[]) {
      (this.changes[kind] as Timed<unknown>[]).push(...changes[kind]);
    }
    this.runs = runs;
    this.result = result;
    this.trueRobot = trueRobot;
  }

  get endSeconds(): number {
    return this.rowCount ? this.read(this.rowCount - 1, Column.Seconds) : 0;
  }

  read(row: number, column: Column): number {
    return this.rows[row * Column.Count + column];
  }

  rowAt(seconds: number): number {
    // The times were rounded to 32 bits when they were stored.
    const row = lastUpTo(this.rowCount, (index) => this.read(index, Column.Seconds), Math.fround(seconds));
    return Math.max(0, row);
  }

  /** Between rows, so that slow motion is smooth. */
  poseAt(seconds: number, x: Column.X | Column.TrueX): Pose {
    const row = this.rowAt(seconds);
    const next = Math.min(row + 1, this.rowCount - 1);
    const change = (column: Column): number => this.read(next, column) - this.read(row, column);
    const share = Math.max(0, Math.min(1, (seconds - this.read(row, Column.Seconds)) / change(Column.Seconds) || 0));
    const turn = change(x + 2) - 2 * Math.PI * Math.round(change(x + 2) / (2 * Math.PI));
    return {
      x: this.read(row, x) + share * change(x),
      y: this.read(row, x + 1) + share * change(x + 1),
      heading: this.read(row, x + 2) + share * turn,
    };
  }

  /** The run that began last, or -1. A run takes over a second early, to include its start from rest. */
  runAt(seconds: number): number {
    return this.runs.findLastIndex((run) => run.startedAtSeconds - 1 <= seconds);
  }

  /** The run that left the start cell during an activity, by its place in `changes.activities`, or -1. */
  runDuring(activity: number): number {
    const [from, to] = [activity, activity + 1].map((at) => this.changes.activities[at]?.seconds ?? Infinity);
    return this.runs.findIndex(({ startedAtSeconds }) => startedAtSeconds >= from && startedAtSeconds < to);
  }

  /** The run of `other` to compare one with: its second fast run for the second fast run, and so on. */
  sameRunIn(other: Recording, run: Run): Run | undefined {
    const sameKind = ({ kind }: Run): boolean => kind === run.kind;
    return other.runs.filter(sameKind)[this.runs.filter(sameKind).indexOf(run)];
  }

  /** The same moment of the same run in `other`, so that the two race each other whenever each set off. */
  sameMomentIn(other: Recording, seconds: number): number | null {
    const run = this.runs[this.runAt(seconds)];
    if (!run) return seconds;
    const match = this.sameRunIn(other, run);
    return match ? seconds - run.startedAtSeconds + match.startedAtSeconds : null;
  }
}
