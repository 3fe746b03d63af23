// What led up to one stop, with the takes on either side to compare it with.
import type { Robot } from "../../robot/robot";
import { mean, median } from "../fit/statistics";
import { followTake, LOOK_BACK_SECONDS } from "./contact";
import { isWithin, lastSeconds, type LoggedTake, momentOf, momentSeconds, momentsOf } from "./moments";
import { fitMotors, type Motors } from "./motors";
import { type Effort, lostG } from "./tyres";

export interface Drive {
  /** The run's pace, or 0 if it is no fast run. */
  percent: number;
  /** Up to the blow or the fault. */
  efforts: Effort[];
}

export interface LeadUp {
  robot: Robot;
  motors: Motors;
  /** The take that the stop ended, those before it, and all of these with those after. */
  own: Drive & { all: Effort[]; blow?: Effort };
  earlier: Drive[];
  drives: Drive[];
  /** The last moments. Those of the take before have times below zero. */
  late: Effort[];
  /** The start of the first slide among them. Empty if there was none. */
  slide: Effort[];
}

/** A distant take may be of another floor. */
const NEAR_TAKES = 3;
/** Shares of the grip that the motors push with in vain: the least that is a slide, and what is surely one. */
export const LEAST_SLIDE = 0.07;
const SURE_SLIDE = 0.3;
/** A slide began where that push was no more than this many times its median, or this share of its peak. */
const [CALM_MEDIANS, CALM_SHARE] = [2.5, 0.25];
const SLIDE_ROWS = 6;

export const effortsIn = (drives: readonly Drive[]): Effort[] => drives.flatMap(({ efforts }) => efforts);

function findSlide(late: Effort[], all: Effort[], { gripG }: Robot): Effort[] {
  const smooth = late.map((_, row) => mean(late.slice(Math.max(0, row - 1), row + 2).map(lostG)));
  const peakG = Math.max(...smooth);
  if (!(peakG > LEAST_SLIDE * gripG)) return [];
  const peak = smooth.findIndex((g) => g >= Math.min(SURE_SLIDE * gripG, peakG / 2));
  const calmG = Math.max(CALM_MEDIANS * median(all.map(lostG)), CALM_SHARE * smooth[peak]);
  const began = late.slice(0, peak).findLastIndex((effort) => lostG(effort) <= calmG) + 1;
  return late.slice(began, began + SLIDE_ROWS);
}

export function readLeadUp(takes: readonly LoggedTake[], at: number, robot: Robot): LeadUp {
  const take = takes[at];
  const [before, after] = [takes.slice(0, at).slice(-NEAR_TAKES), takes.slice(at + 1).slice(0, NEAR_TAKES)];
  const motors = fitMotors(
    [...before, take, ...after].flatMap((one) => momentsOf(one, robot)),
    robot,
  );
  const follow = (one: LoggedTake): LeadUp["own"] => ({ percent: one.percent, ...followTake(one, motors, robot) });
  const [[own], earlier, later] = [[take], before, after].map((near) => near.map(follow));

  // A mouse that has slid into the goal's far wall finds out only as it sets off home.
  const [ended, began] = [before.at(-1)?.rows.at(-1), take.rows.at(0)].map((row) => row && momentOf(row, robot));
  const goesOn = ended && began && !before.at(-1)!.fault && isWithin(1, ended, began, robot);
  const run = goesOn ? earlier.at(-1)!.efforts : [];
  const joined = [
    ...run.map((effort) => ({ ...effort, seconds: effort.seconds - run.at(-1)!.seconds - momentSeconds(robot) })),
    ...own.efforts,
  ];
  const late = lastSeconds(joined, LOOK_BACK_SECONDS);
  const drives = [...earlier, own, ...later];
  return { robot, motors, own, earlier, drives, late, slide: findSlide(late, effortsIn(drives), robot) };
}
