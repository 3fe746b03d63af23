// Learning from races: the motors, the grip and the slip, refitted to a robot's black box.
import { InputError } from "../../robot/input-error";
import type { RobotFile } from "../../robot/schema";
import { holdFastRun } from "../../sim/contest/predict";
import { followTake } from "../../sim/diagnosis/contact";
import { diagnoseEach } from "../../sim/diagnosis/diagnose";
import { type LoggedTake, momentOf, momentSeconds, momentsOf } from "../../sim/diagnosis/moments";
import { fitMotors } from "../../sim/diagnosis/motors";
import { type Effort, fitSlipDeg, mostSlipDeg, shownGripG } from "../../sim/diagnosis/tyres";
import { median } from "../../sim/fit/statistics";
import { tidy } from "../../sim/fit/tidy";
import { goalCells, type Maze } from "../../sim/maze/maze";
import type { PulledLog } from "../board/pulled-folder";
import { choosePace } from "./pace";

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

const SEEDS = [1, 2, 3, 4, 5];
const LEAST_SECONDS = 1;
/** Tyres that use more than this share of their grip have begun to slide. */
const ROLLING_SHARE = 0.9;
/** A robot eases off as its tyres begin to slide, so they show a little less than their grip. */
const SHOWN_SHARE = 0.97;
/** Of the predicted time, and of the most slip: more than steps in the floor or a poor fit account for. */
const [MOST_LATENESS, SURE_SLIP] = [1.06, 1.1];
/** Between two rows. */
const STEPS = 20;

/** By the robot's own estimate of where it was. */
function secondsOf({ rows }: LoggedTake, map: Maze, robot: RobotFile): number | null {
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

/**
 * Fast runs at these paces, one after the other, each with the last one's notes of the floor. No file says all of a
 * robot or a floor, so each time is the middle one of the seeds in which that run reaches the goal.
 */
export function predictSeconds(map: Maze, robot: RobotFile, percents: number[], trueRobot = robot): (number | null)[] {
  const bySeed = SEEDS.map((seed) => {
    let floorNotes: Uint8Array | undefined;
    return percents.map((percent) => {
      const options = { robot, trueRobot, seed, strategy: robot.strategy };
      const { core, referee } = holdFastRun(map, options, { percent, floorNotes });
      ({ floorNotes } = core);
      return referee.runs.at(0)?.kind === "fast" ? referee.runs[0].seconds : null;
    });
  });
  return percents.map((_, run) => median(bySeed.flatMap((times) => times[run] ?? [])) || null);
}

export function learnFromRaces(log: PulledLog): Lesson {
  const { robot: told, map, takes } = log;
  const moments = takes.flatMap((take) => momentsOf(take, told));
  const first = fitMotors(moments, told);
  const all = takes.flatMap((take) => followTake(take, first, told).efforts);
  if (!takes.some(({ percent }) => percent) || all.length * momentSeconds(told) < LEAST_SECONDS)
    throw new InputError("its black box has too little of a fast run to learn from: race, and pull again");
  const fast = takes.filter(({ percent }) => percent);
  const percents = fast.map(({ percent }) => percent);
  const real = fast.map((take) => secondsOf(take, map, told));
  const refit = (efforts: Effort[], gripG: number): RobotFile => ({
    ...told,
    ...tidy({ ...fitMotors(efforts, told), gripG, slipDeg: fitSlipDeg(efforts, gripG) }),
  });
  const gripping = refit(all, told.gripG);
  const ifGripping = predictSeconds(map, told, percents, gripping);
  // A robot that feels its tyres slide eases off, and so is later than its motors explain.
  const lateness = median(real.flatMap((seconds, at) => (seconds && ifGripping[at] ? seconds / ifGripping[at] : [])));
  const slid =
    lateness > MOST_LATENESS ||
    gripping.slipDeg > SURE_SLIP * mostSlipDeg(told) ||
    diagnoseEach(log).some((diagnosis) => diagnosis?.cause === "low-grip" || diagnosis?.cause === "dust");
  const shownG = shownGripG(all);
  const rolling = all.filter(({ gripG }) => gripG < ROLLING_SHARE * shownG);
  const measured = slid ? refit(rolling, Math.min(told.gripG, shownG / SHOWN_SHARE)) : gripping;
  const before = predictSeconds(map, told, percents);
  const after = slid ? predictSeconds(map, told, percents, measured) : ifGripping;
  const runs = fast.map(({ file, percent }, at) => ({
    file,
    pace: percent,
    real: real[at],
    before: before[at],
    after: after[at],
  }));
  // The rule for the pace counts on a grip that has been found.
  return { robot: { ...measured, ...(slid && tidy(choosePace(measured))) }, slid, shownGripG: shownG, runs };
}
