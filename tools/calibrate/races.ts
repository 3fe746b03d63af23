// Learning from races: the motors, the grip and the slip, refitted to a robot's black box.
import { InputError } from "../../robot/input-error";
import type { RobotFile } from "../../robot/schema";
import { holdFastRun } from "../../sim/contest/predict";
import { followTake } from "../../sim/diagnosis/contact";
import { diagnoseEach } from "../../sim/diagnosis/diagnose";
import { type LoggedTake, momentOf, momentsOf } from "../../sim/diagnosis/moments";
import { fitMotors, type Motors } from "../../sim/diagnosis/motors";
import { fitSlipDeg, mostSlipDeg, shownGripG } from "../../sim/diagnosis/tyres";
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
/** On tyres that hold, a robot uses more than this share of the grip that its pace asks. */
const USUAL_USE = 0.84;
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

/** No file says all of a robot or a floor, so this is the middle one of the seeds in which it reaches the goal. */
export function predictSeconds(map: Maze, robot: RobotFile, percent: number, trueRobot = robot): number | null {
  const times = SEEDS.flatMap((seed) => {
    const run = holdFastRun(map, { robot, trueRobot, seed, strategy: robot.strategy }, percent).referee.runs.at(0);
    return run?.kind === "fast" ? (run.seconds ?? []) : [];
  });
  return times.length ? median(times) : null;
}

/** A robot that feels its tyres slide eases off, and so uses less grip than its pace asks. So does one with slow motors. */
function fellShort({ robot, takes }: PulledLog, shownG: number, { mmPerVoltSecond }: Motors): boolean {
  const fastest = takes.reduce((best, take) => (take.percent > best.percent ? take : best));
  const usualSpeed = median(momentsOf(fastest, robot).map(({ forward }) => forward.speed));
  const askedG = (fastest.percent / 100) * robot.raceGripShare * robot.gripG;
  return shownG < USUAL_USE * askedG && usualSpeed < (mmPerVoltSecond * robot.driveLimitVolts) / 2;
}

export function learnFromRaces(log: PulledLog): Lesson {
  const { robot: told, map, takes } = log;
  const moments = takes.flatMap((take) => momentsOf(take, told));
  const first = fitMotors(moments, told);
  const all = takes.flatMap((take) => followTake(take, first, told).free);
  if (!takes.some(({ percent }) => percent) || all.length * told.telemetryMs < 1000 * LEAST_SECONDS)
    throw new InputError("its black box has too little of a fast run to learn from: race, and pull again");
  const shownG = shownGripG(all);
  const slid =
    fitSlipDeg(all, told.gripG) > mostSlipDeg(told) ||
    fellShort(log, shownG, first) ||
    diagnoseEach(log).some((diagnosis) => diagnosis?.cause === "low-grip" || diagnosis?.cause === "dust");
  const rolling = slid ? all.filter(({ gripG }) => gripG < ROLLING_SHARE * shownG) : all;
  const gripG = slid ? Math.min(told.gripG, shownG / SHOWN_SHARE) : told.gripG;
  const slipDeg = fitSlipDeg(rolling, gripG);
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
