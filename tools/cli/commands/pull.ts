import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import { findRobotProblems } from "../../../robot/file";
import { InputError } from "../../../robot/input-error";
import { formatDiagnosis } from "../../../sim/diagnosis/diagnosis";
import { inBulk, type Link } from "../../board/link";
import { emptyLog } from "../../board/log-page";
import { needMouse } from "../../board/mouse";
import { followTelemetry, pull, readRobot } from "../../board/pull";
import { logOf, pullFiles } from "../../board/pull-files";
import { diagnosePulled } from "../../board/pulled-folder";
import { telemetryFormatter, telemetryHeader } from "../../../sim/log/telemetry";
import { addBoardOptions, type BoardFlags, withBoard } from "../board-flags";
import { aboutFile, writeOutput } from "../files";
import { note, print } from "../messages";

interface PullFlags extends BoardFlags {
  output?: string;
  live?: boolean;
  clear?: boolean;
}

const FILE_NAMES = ["maze.map", "robot.json", "telemetry.csv"];
/** A contest may need the rest. */
const ROOMY_SHARE = 0.25;
const LIVE_PAUSE_MS = 100;

async function save(link: Link, folder: string, clear?: boolean): Promise<void> {
  const pulled = await inBulk(link, () => pull(link));
  const files = pullFiles(pulled);
  refuseTaken(folder, Object.keys(files));
  aboutFile(folder, () => mkdirSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    writeOutput(join(folder, name), text);
    print(join(folder, name));
  }
  for (const diagnosis of diagnosePulled(logOf(pulled))) print(`\n${diagnosis.file}: ${formatDiagnosis(diagnosis)}`);
  for (const { message } of findRobotProblems(pulled.robot)) note(`robot.json needs a correction: ${message}`);
  if (!pulled.telemetry.length) note("telemetry.csv has no rows: the mouse has not moved since power-up");
  if (clear && pulled.blackBoxShare) await emptyLog(link);
  else if (pulled.blackBoxShare > ROOMY_SHARE) {
    note(`the black box is ${Math.round(100 * pulled.blackBoxShare)}% full: pull with --clear before a contest`);
  }
}

function refuseTaken(folder: string, names: string[]): void {
  const taken = names.map((name) => join(folder, name)).find(existsSync);
  if (taken) throw new InputError(`${taken} is there already: choose another folder`);
}

async function stream(link: Link): Promise<void> {
  await needMouse(link);
  const robot = await readRobot(link);
  const fetchRows = await followTelemetry(link, robot);
  const format = telemetryFormatter(robot);
  note("rows come while the mouse moves; Ctrl-C ends this and leaves the mouse going");
  process.stdout.write(telemetryHeader(robot));
  let ended = false;
  process.once("SIGINT", () => (ended = true));
  try {
    while (!ended) {
      process.stdout.write(format(await fetchRows()));
      await sleep(LIVE_PAUSE_MS);
    }
  } catch (error) {
    // A terminal's Ctrl-C reaches the espruino CLI too.
    if (!ended) throw error;
  }
}

export function addPullCommand(program: Command): void {
  addBoardOptions(program.command("pull"))
    .description("save the robot's map, settings, run times, telemetry and black box, and say why it stopped")
    .option("-o, --output <folder>", "where the files go (default: pull-DATE-TIME)")
    .option("--clear", "then empty the black box, which restarts the firmware")
    .addOption(new Option("--live", "print telemetry as CSV while the mouse runs").conflicts(["output", "clear"]))
    .action(async (flags: PullFlags) => {
      if (flags.live) return withBoard(flags, stream);
      const folder = flags.output ?? `pull-${new Date().toISOString().replace(/:|\..*/g, "")}`;
      refuseTaken(folder, FILE_NAMES);
      await withBoard(flags, (link) => save(link, folder, flags.clear));
    });
}
