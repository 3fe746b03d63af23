import type { Command } from "commander";
import { carve } from "../../maze/carve";
import { InputError } from "../../maze/input-error";
import type { TraceRow } from "../../world/contest-types";
import { onAllCores, type Work } from "../all-cores";
import { addContestOptions, type ContestFlags, contestOptions } from "../contest-flags";
import { formatJson, formatRuns, formatSummary } from "../contest-report";
import runContest, { type ContestJob, type ContestReply } from "../contest-worker";
import { drawContest, stdoutHasColour } from "../draw-contest";
import { aboutFile, isSameFile, readMaze, writeOutput } from "../files";
import { seedOption } from "../flags";
import { withGoal, type GoalArea } from "../goal-flag";
import { ExitStatus, note, print, raiseExitStatus, reportBadInput } from "../messages";
import { formatTrace } from "../trace-csv";

interface RunFlags extends ContestFlags {
  seed: number;
  trace?: string;
  json?: boolean;
}

type NamedMaze = Pick<ContestJob, "name" | "maze">;

const CONTESTS: Work<ContestJob, ContestReply> = {
  // The bundles lie side by side in dist/.
  worker: new URL("./contest-worker.js", import.meta.url),
  run: runContest,
  unit: "mazes",
};

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("run the firmware through a whole contest in each maze")
    .argument("[mazes...]", "maze files; with none, a contest maze is carved from the seed");
  addContestOptions(command)
    .addOption(seedOption("draws the robot's imperfections and noise"))
    .option("--trace <file>", "write the true pose as CSV, for one maze")
    .option("--json", "print one JSON object a maze")
    .action(run);
}

async function run(paths: string[], flags: RunFlags): Promise<void> {
  const options = { ...(await contestOptions(flags)), seed: flags.seed };
  const trace: TraceRow[] = [];
  if (flags.trace !== undefined) {
    checkTracePath(flags.trace, paths);
    options.onTrace = (row) => trace.push({ ...row });
  }
  const mazes = paths.length ? paths.flatMap((path) => readOrReport(path, flags.goal)) : [carveMaze(flags)];
  const jobs = mazes.map((named) => ({ ...named, options }));

  let finished = 0;
  for await (const [{ name, maze }, reply] of onAllCores(CONTESTS, jobs)) {
    if ("refusal" in reply) {
      reportBadInput(`${name}: ${reply.refusal}`);
      continue;
    }
    if (reply.outcome === "finished") finished++;
    else raiseExitStatus(ExitStatus.NotFinished);

    if (!maze.goals.length) note(`${name}: no goal is marked, so the centre is assumed`);
    if (reply.strategyError) note(`${name}: ${reply.strategyError}`);
    if (flags.trace !== undefined) writeOutput(flags.trace, formatTrace(trace));
    if (flags.json) print(formatJson(name, reply));
    else if (paths.length > 1) print(formatSummary(name, reply));
    else
      print(
        [drawContest(maze, reply, stdoutHasColour()), formatRuns(reply.runs), formatSummary(name, reply)].join("\n\n"),
      );
  }
  if (paths.length > 1 && !flags.json) print(`Finished ${finished} of ${paths.length} mazes.`);
}

function checkTracePath(trace: string, mazes: string[]): void {
  if (mazes.length > 1) throw new InputError(`--trace takes one maze, not ${mazes.length}`);
  if (mazes.length && isSameFile(trace, mazes[0])) throw new InputError(`${trace}: --trace would overwrite the maze`);
}

function carveMaze({ seed, goal }: RunFlags): NamedMaze {
  const maze = carve({ width: 16, height: 16, seed, contest: true });
  return { name: `carved-${seed}`, maze: goal ? withGoal(maze, goal) : maze };
}

/** One bad file does not stop the rest. */
function readOrReport(path: string, goal?: GoalArea[]): NamedMaze[] {
  try {
    const maze = readMaze(path);
    return [{ name: path, maze: goal ? aboutFile(path, () => withGoal(maze, goal)) : maze }];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reportBadInput(error.message);
    return [];
  }
}
