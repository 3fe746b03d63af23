// Learning from races: the motors, the grip and the slip, refitted to a robot's black box.
import { InputError } from "../../robot/input-error";
import type { RobotFile } from "../../robot/schema";
import { holdFastRun } from "../../sim/contest/predict";
import { followTake } from "../../sim/diagnosis/contact";
import { hasLowGrip } from "../../sim/diagnosis/floor";
import { type LoggedTake, momentOf, momentsOf } from "../../sim/diagnosis/moments";
import { fitMotors } from "../../sim/diagnosis/motors";
import { fitSlipRadPerG, shownGripG } from "../../sim/diagnosis/tyres";
import { tidy } from "../../sim/fit/tidy";
import { goalCells, type Maze } from "../../sim/maze/maze";
import type { PulledLog } from "../board/pulled-folder";
import { choosePace } from "./pace";
import { RAD_PER_DEG } from "./track";

/** Seconds from the start cell to the goal, or null for a run that did not get there. */
export interface PredictedRun {
  file: string;
  pace: number;
  real: number | null;
  /** In a world built from the old file, and from the new. The firmware has the old in both, as the robot had. */
  before: number | null;
  after: number | null;
}

export interface Lesson {
  robot: RobotFile;
  /** If not, the grip is at least `shownGripG`, and it and the pace stay as they were. */
  slid: boolean;
  shownGripG: number;
  runs: PredictedRun[];
}

const LEAST_SECONDS = 1;
/** Tyres that use more than this share of their grip have begun to slide. */
const ROLLING_SHARE = 0.9;
/** Between two rows. */
const STEPS = 20;

/** By the robot's own estimate of where it was. */
export function secondsOf({ rows }: LoggedTake, map: Maze, robot: RobotFile): number | null {
  const goals = goalCells(map);
  const moments = rows.map((row) => momentOf(row, robot));
  const path = moments.slice(1).flatMap((to, at) =>
    Array.from({ length: STEPS }, (_, step) => {
      const between = (name: "seconds" | "xMm" | "yMm"): number =>
        moments[at][name] + (step / STEPS) * (to[name] - moments[at][name]);
      const cell = Math.floor(between("yMm") / robot.cellMm) * map.width + Math.floor(between("xMm") / robot.cellMm);
      return { seconds: between("seconds"), cell };
    }),
  );
  const [left, arrived] = [path.find(({ cell }) => cell), path.find(({ cell }) => goals.includes(cell))];
  return left && arrived && left !== path[0] ? Math.round(1000 * (arrived.seconds - left.seconds)) / 1000 : null;
}

export function predictSeconds(map: Maze, robot: RobotFile, percent: number, trueRobot = robot): number | null {
  const run = holdFastRun(map, { robot, trueRobot, strategy: robot.strategy }, percent).referee.runs.at(0);
  return run?.kind === "fast" ? run.seconds : null;
}

export function learnFromRaces({ robot: told, map, takes }: PulledLog): Lesson {
  const moments = takes.flatMap((take) => momentsOf(take, told));
  const first = fitMotors(moments, told);
  const all = takes.flatMap((take) => followTake(take, first, told).free);
  if (!takes.some(({ percent }) => percent) || all.length * told.telemetryMs < 1000 * LEAST_SECONDS)
    throw new InputError("its black box has too little of a fast run to learn from: race, and pull again");
  const shownG = shownGripG(all);
  const slid = hasLowGrip(all, told);
  const rolling = slid ? all.filter(({ gripG }) => gripG < ROLLING_SHARE * shownG) : all;
  const gripG = slid ? Math.min(told.gripG, shownG) : told.gripG;
  const slipDeg = (fitSlipRadPerG(rolling) * gripG) / RAD_PER_DEG;
  const measured = { ...told, ...tidy({ ...fitMotors(rolling, told), gripG, slipDeg }) };
  const runs = takes
    .filter(({ percent }) => percent)
    .map((take) => ({
      file: take.file,
      pace: take.percent,
      real: secondsOf(take, map, told),
      before: predictSeconds(map, told, take.percent),
      after: predictSeconds(map, told, take.percent, measured),
    }));
  // The rule for the pace counts on a grip that has been found.
  return { robot: { ...measured, ...(slid && tidy(choosePace(measured))) }, slid, shownGripG: shownG, runs };
}
