// What tuning asks of the simulator: whole contests, and fast runs alone, which cost a tenth as much.
import { Phase } from "../../firmware/app/contest";
import type { Robot } from "../../robot/robot";
import type { Maze } from "../../sim/maze/maze";
import type { ContestOptions } from "../../sim/contest/contest-types";
import { Simulation } from "../../sim/contest/simulate";
import { type CalibratedOptions, calibrateSimulated } from "../calibrate/simulated";
import { RACE_KNOBS, SEARCH_KNOBS } from "./knobs";

/** What the firmware had found out by the end of a contest, as it would save it. */
export interface Learned {
  map: Uint8Array;
  floor: Uint8Array;
  calibration: Float32Array;
}

export interface Course {
  maze: Maze;
  seed: number;
  /** With this, the trial is one fast run at full pace. */
  learned?: Learned;
}

export interface Trial {
  /** It hit a wall, stopped itself or did not finish. */
  crashed: boolean;
  seconds: number | null;
  score: number | null;
  clearanceMm: number;
  learned?: Learned;
}

export interface TrialJob extends Course {
  options: CalibratedOptions;
  /** The robot as it was before tuning. With `calibrate`, each seed's robot is measured from this. */
  untuned?: Robot;
  /** Whether the search's speeds are on trial too. */
  scoresSearch?: boolean;
}

/** By seed, since a worker tries many settings on each. */
const measured = new Map<number, Robot>();

/** The robot as calibration finds it, with the settings that are on trial. If that fails, its file stands. */
function calibrated({ seed, options, untuned, scoresSearch }: TrialJob): ContestOptions {
  if (!options.calibrate || !untuned) return options;
  if (!measured.has(seed)) measured.set(seed, calibrateSimulated(untuned, { ...options, seed }).robot ?? untuned);
  const knobs = [...RACE_KNOBS, ...(scoresSearch ? SEARCH_KNOBS : [])];
  const onTrial = Object.fromEntries(knobs.map(({ name }) => [name, options.robot![name]]));
  return { ...options, robot: { ...measured.get(seed)!, ...onTrial }, trueRobot: untuned };
}

export default function holdTrial(job: TrialJob): Trial {
  const { maze, seed, learned } = job;
  const simulation = new Simulation(maze, { ...calibrated(job), seed });
  const { core, contest } = simulation;
  if (learned) {
    core.packedMap.set(learned.map);
    core.calls.unpackMap();
    core.floorNotes.set(learned.floor);
    core.calls.adoptFloor();
    contest.calibration = learned.calibration;
    contest.pace.next = 100;
    // On its last run a mouse explores no more.
    contest.runs = simulation.rules.runs - 1;
    contest.begin();
  }
  while (simulation.step());

  const { outcome, crashes, stops, bestRunSeconds, score, minClearanceMm } = simulation.result();
  const crashed = outcome !== "finished" || crashes > 0 || stops.length > 0;
  const trial = { crashed, seconds: bestRunSeconds, score, clearanceMm: minClearanceMm };
  const knowsRoute = bestRunSeconds !== null && contest.phase !== Phase.NoRoute;
  if (learned || !knowsRoute || !contest.calibration) return trial;
  core.calls.packMap();
  return {
    ...trial,
    learned: { map: core.packedMap.slice(), floor: core.floorNotes.slice(), calibration: contest.calibration },
  };
}
