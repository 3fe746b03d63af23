import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { RULE_BOOKS } from "../../../firmware/app/rules";
import { checkCanWork } from "../../../robot/can-work";
import { shortestRoute } from "../../../sim/maze/bfs";
import type { Maze } from "../../../sim/maze/maze";
import { InputError } from "../../../robot/input-error";
import { formatRobot } from "../../../robot/file";
import type { RobotFile } from "../../../robot/schema";
import type { Course, Trial, TrialJob } from "../../tune/trials";
import { FAST_RUNS_PER_CONTEST, tune, type Tuning } from "../../tune/tune";
import { LARGEST_SIDE } from "../../../sim/mouse/kernel";
import { openPool } from "../all-cores";
import { checkOutput } from "../check-output";
import { asBuiltOption, calibrateOption, type ContestFlags, imperfectionOption, rulesOption } from "../contest-flags";
import { writeOutput } from "../files";
import { decimalNumber, seedOption, wholeNumber } from "../flags";
import { noteIdleSettings } from "../idle-settings";
import { loadRobot, robotOption } from "../load-robot";
import { carveNamed, listMazeFiles, readOrReport } from "../maze-set";
import { ExitStatus, note, print, raiseExitStatus } from "../messages";
import { startProgress } from "../progress";
import { setOption, withAssignments } from "../set-flag";
import { catchEnding } from "../signals";
import { changesBetween, formatChanges, formatCheck } from "../tune-report";

interface TuneFlags extends ContestFlags {
  output?: string;
  crashPercent: number;
  budget: number;
  json?: boolean;
}

export function addTuneCommand(program: Command): void {
  program
    .command("tune")
    .description("find the driving settings with the least run time, or score, under a crash rate")
    .argument("[mazes...]", "maze files and folders; with none, contest mazes are carved")
    .addOption(robotOption())
    .addOption(setOption())
    .option("-o, --output <file>", "the tuned robot file (default: the robot's name with -tuned.json)")
    .option("--crash-percent <percent>", "the share of contests that may have a crash", decimalNumber(0.1, 50), 1)
    .option("--budget <contests>", "the most contests to simulate", wholeNumber(10, 100_000), 3000)
    .addOption(seedOption("the same seed and budget give the same settings"))
    .addOption(rulesOption())
    .addOption(imperfectionOption())
    .addOption(asBuiltOption())
    .addOption(calibrateOption())
    .option("--json", "print the result as one JSON object")
    .action(tuneRobot);
}

function readMazes(paths: string[]): Maze[] {
  const read = listMazeFiles(paths).flatMap((path) => readOrReport(path));
  const mazes = read.filter(({ name, maze }) => {
    const usable = Math.max(maze.width, maze.height) <= LARGEST_SIDE && (shortestRoute(maze)?.length ?? 0) > 1;
    if (!usable) note(`${name}: left out, since it has no route or is over ${LARGEST_SIDE} cells a side`);
    return usable;
  });
  if (paths.length && !mazes.length) throw new InputError("there is no maze here to tune on");
  return mazes.map(({ maze }) => maze);
}

/** Alternate mazes are kept for the check. A single one serves for both, and with none they are carved. */
function shareOut(mazes: Maze[]): Tuning<RobotFile>["mazeFor"] {
  if (mazes.length < 2) return (_purpose, _index, seed) => mazes[0] ?? carveNamed(seed).maze;
  const [forTuning, forCheck] = [0, 1].map((half) => mazes.filter((_, at) => at % 2 === half));
  return (purpose, index) => {
    const half = purpose === "tune" ? forTuning : forCheck;
    // A large prime stride samples the whole set, even when the budget covers only a part.
    return half[(index * 1_000_003) % half.length];
  };
}

async function tuneRobot(paths: string[], flags: TuneFlags): Promise<void> {
  const given = withAssignments(loadRobot(flags.robot), flags.set);
  const robot: RobotFile = { ...given, rules: flags.rules ?? given.rules, partial: undefined };
  checkCanWork(robot);
  noteIdleSettings(flags, [robot], "file");
  const output = flags.output ?? `${flags.robot.replace(/\.json$/i, "")}-tuned.json`;
  if (flags.output === undefined && existsSync(output))
    throw new InputError(`${output} exists: name the output with -o`);
  checkOutput(output, [flags.robot, ...paths], "robot file");
  const mazes = readMazes(paths);
  const mazeFor = shareOut(mazes);
  const rules = robot.rules ?? "japan";
  const scoresSearch = RULE_BOOKS[rules].timePenalty > 0;

  const pool = openPool(new URL("./tune-worker.js", import.meta.url));
  const { imperfection, asBuilt, calibrate } = flags;
  const world = { imperfection, asBuilt, calibrate, rules, strategy: robot.strategy };
  const advance = startProgress(flags.budget, "contests at most");
  let spent = 0;
  const holdOne = async (tried: RobotFile, course: Course): Promise<Trial> => {
    const job: TrialJob = { ...course, options: { ...world, robot: tried }, untuned: robot, scoresSearch };
    const trial: Trial = await pool.run(job);
    const before = Math.floor(spent);
    spent += course.learned ? 1 / FAST_RUNS_PER_CONTEST : 1;
    if (Math.floor(spent) > before && spent < flags.budget) advance();
    return trial;
  };
  const hold = (robot: RobotFile, courses: Course[]): Promise<Trial[]> =>
    Promise.all(courses.map((course) => holdOne(robot, course)));

  let best = robot;
  const crashRate = flags.crashPercent / 100;
  const interrupted = once(catchEnding(), "abort").then(() => undefined);
  const onBest = (found: RobotFile): void => void (best = found);
  const tuning = tune({ ...flags, robot, crashRate, scoresSearch, mazeFor, hold, onStage: note, onBest });
  const tuned = await Promise.race([tuning, interrupted]).finally(() => pool.destroy());

  const check = tuned?.check ?? null;
  if (!check || check.crashed / check.contests > crashRate) raiseExitStatus(ExitStatus.NotFinished);
  if (tuned === null) return note("this robot finishes no contest, even gently: see why with `micromouse run`");
  if (tuned) best = tuned.robot;
  const changes = changesBetween(robot, best);
  if (!check && !Object.keys(changes).length) {
    if (flags.json) print(JSON.stringify({ output: null, changes, check }));
    return note("interrupted before it had found better settings, so nothing was written");
  }
  if (flags.json) print(JSON.stringify({ output, changes, check }));
  else if (check) print(`${formatChanges(changes)}\n\n${formatCheck(check, crashRate, mazes.length === 1)}`);
  else print(`${formatChanges(changes)}\n\nInterrupted: these are the best so far, and have not been checked.`);
  // Last, so that the settings have been shown even if the disk is full.
  writeOutput(output, formatRobot(check ? best : { ...best, partial: true }));
  note(`wrote ${output}`);
}
