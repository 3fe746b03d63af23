import type { Command } from "commander";
import { checkCanWork } from "../../../robot/can-work";
import { InputError } from "../../../robot/input-error";
import type { AnswerTimes } from "../../../sim/contest/contest-types";
import { formatDiagnosis } from "../../../sim/diagnosis/diagnosis";
import { onAllCores } from "../all-cores";
import { checkOutput } from "../check-output";
import { addContestOptions, type ContestFlags, contestOptions } from "../contest-flags";
import { formatJson, formatRuns, formatSummary } from "../contest-report";
import type { ContestReply } from "../contest-worker";
import { drawContest } from "../draw-contest";
import { seedOption } from "../flags";
import { noteIdleSettings } from "../idle-settings";
import { carveNamed, readOrReport } from "../maze-set";
import { ExitStatus, note, print, raiseExitStatus, reportBadInput } from "../messages";
import { programOf } from "../mms-flag";
import { noteSlowAnswers } from "../strategy-flag";
import { openTrace } from "../trace-csv";

interface RunFlags extends ContestFlags {
  trace?: string;
  json?: boolean;
}

const WORKER = new URL("./contest-worker.js", import.meta.url);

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
  const options = await contestOptions(flags);
  checkCanWork(options.robot!);
  noteIdleSettings(flags, [options.robot!], "contest");
  if (flags.trace !== undefined) {
    if (paths.length > 1) throw new InputError(`--trace takes one maze, not ${paths.length}`);
    checkOutput(flags.trace, [...paths, flags.robot, flags.strategy ?? "", flags.trueRobot ?? ""]);
  }
  const trace = flags.trace === undefined ? undefined : openTrace(flags.trace);
  options.onTrace = trace?.add;
  const mazes = paths.length
    ? paths.flatMap((path) => readOrReport(path, flags.goal))
    : [carveNamed(flags.seed, flags.goal)];
  const jobs = mazes.map((named) => ({ ...named, options, program: programOf(flags.mms, true) }));

  // False for a pipe, and under NO_COLOR.
  const colour = process.stdout.isTTY && process.stdout.hasColors();
  let finished = 0;
  const answers: AnswerTimes[] = [];
  for await (const [{ name, maze }, reply] of onAllCores<(typeof jobs)[0], ContestReply>(WORKER, "mazes", jobs)) {
    trace?.close();
    if ("refusal" in reply) {
      reportBadInput(`${name}: ${reply.refusal}`);
      continue;
    }
    if (reply.outcome === "finished") finished++;
    else raiseExitStatus(ExitStatus.NotFinished);

    if (!maze.goals.length) note(`${name}: no goal is marked, so the centre is assumed`);
    if (reply.strategyError) note(`${name}: ${reply.strategyError}`);
    answers.push({ worstAnswerMs: reply.worstAnswerMs, lateAnswers: reply.lateAnswers });
    const diagnoses = reply.diagnoses.map(formatDiagnosis);
    if (flags.json) print(formatJson(name, reply));
    else if (paths.length > 1) print([formatSummary(name, reply), ...diagnoses].join("\n"));
    else {
      const parts = [drawContest(maze, reply, colour), formatRuns(reply.runs), ...diagnoses];
      print([...parts, formatSummary(name, reply)].join("\n\n"));
    }
  }
  noteSlowAnswers(flags.strategy, answers);
  if (paths.length > 1 && !flags.json) print(`Finished ${finished} of ${paths.length} mazes.`);
}
