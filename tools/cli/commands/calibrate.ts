import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { formatRobot } from "../../../robot/file";
import { InputError } from "../../../robot/input-error";
import type { RobotFile } from "../../../robot/schema";
import { alignTable } from "../../bench/tables";
import type { Calibration } from "../../calibrate/fit";
import { choosePace } from "../../calibrate/pace";
import { formatReport, REPORT_TITLE } from "../../calibrate/report";
import { calibrateSimulated } from "../../calibrate/simulated";
import { tablesOf } from "../../calibrate/tables";
import { type Commands, headingOf } from "../../calibrate/verdict";
import { addBoardOptions, type BoardFlags, withBoard } from "../board-flags";
import { calibrateBoard } from "../calibrate-board";
import { calibrateFromRaces } from "../calibrate-races";
import { checkOutput } from "../check-output";
import { aboutFile, writeOutput } from "../files";
import { noteIdle } from "../idle-flags";
import { ExitStatus, note, print, raiseExitStatus } from "../messages";
import { quote } from "../replay";
import { addSimulateOptions, readSimulated, type SimulateFlags } from "../simulate-flags";

interface CalibrateFlags extends BoardFlags, SimulateFlags {
  from?: string;
  read?: boolean;
  cable?: boolean;
  output?: string;
  report?: string;
  json?: boolean;
}

const USUAL_OUTPUT = "calibrated.json";
const SIMULATED_OUTPUT = "simulated-calibration.json";
const JSON_VERSION = 1;

export function addCalibrateCommand(program: Command): void {
  const command = addBoardOptions(program.command("calibrate"))
    .description("measure the robot in the ring, and write its robot file and a report")
    .option("--read", "fetch and fit the log of a drive that was armed over USB")
    .addOption(
      new Option(
        "--from <folder>",
        "refit the motors, the grip and the slip to the races that pull saved there",
      ).conflicts(["simulate", "read", "port"]),
    )
    .option("--cable", "the port is a serial cable, which comes out for the drive as USB does")
    .option("-o, --output <file>", `the new robot file (default: ${USUAL_OUTPUT}, or ${SIMULATED_OUTPUT})`)
    .option("--report <file>", "the report (default: the robot file's name with .html)")
    .option("--json", "print the result as one JSON object");
  addSimulateOptions(command, "calibrate a simulated robot, with no board").action(calibrate);
}

const isReport = (path: string): boolean =>
  aboutFile(path, () => readFileSync(path, "utf8")).includes(`<title>${REPORT_TITLE}`);

function chooseOutput(flags: CalibrateFlags): string {
  const output = flags.output ?? (flags.simulate ? SIMULATED_OUTPUT : USUAL_OUTPUT);
  if (flags.output === undefined && existsSync(output))
    throw new InputError(`${output} exists: name the output with -o`);
  return output;
}

function chooseOutputs(flags: CalibrateFlags): [output: string, report: string] {
  const output = chooseOutput(flags);
  const { report = `${output.replace(/\.json$/i, "")}.html` } = flags;
  if (resolve(output) === resolve(report)) throw new InputError("the robot file and the report need different names");
  if (flags.report === undefined && existsSync(report) && !isReport(report))
    throw new InputError(`${report} exists: name the report with --report`);
  const inputs = flags.simulate ? [flags.robot, flags.trueRobot ?? ""] : [];
  checkOutput(output, inputs, "robot file");
  checkOutput(report, inputs);
  return [output, report];
}

function nextCommands(flags: CalibrateFlags, output: string): Commands {
  const line = (...words: (string | false | undefined)[]): string =>
    ["npx", "micromouse", ...words.flatMap((word) => (word ? quote(word) : []))].join(" ");
  if (!flags.simulate) {
    const port = flags.port ? ["-p", flags.port] : [];
    return {
      use: line("flash", ...port, "--robot", output),
      setup: line("setup", ...port),
      again: line("calibrate", ...port),
    };
  }
  const { robot, trueRobot, seed, asBuilt, set = {} } = flags;
  const simulation = [
    ...["--simulate", "--robot", robot, ...Object.entries(set).flatMap((pair) => ["--set", pair.join("=")])],
    ...[trueRobot && "--true-robot", trueRobot, asBuilt && "--as-built", "--seed", `${seed}`],
  ];
  return {
    use: line("run", "--robot", output),
    setup: line("setup", ...simulation),
    again: line("calibrate", ...simulation),
  };
}

async function calibrate(flags: CalibrateFlags, command: Command): Promise<void> {
  const simulated = readSimulated(flags, command);
  if (flags.from !== undefined) {
    noteIdle(command, ["cable", "baud", "report"], "with --from");
    return calibrateFromRaces(flags.from, chooseOutput(flags), flags.json);
  }
  if (flags.read) noteIdle(command, ["cable"], "with --read");
  const [output, report] = chooseOutputs(flags);

  function deliver(calibration: Calibration<RobotFile>): void {
    const { robot, findings } = calibration;
    const name = flags.simulate ? `${flags.robot} (simulated)` : `the robot on ${flags.port ?? "the board"}`;
    const heading = headingOf(calibration, name, nextCommands(flags, output));
    for (const line of [heading.verdict, heading.next]) (flags.json ? note : print)(line);
    for (const { grade, text } of findings) note(`${grade}: ${text}`);
    if (flags.json) {
      const made = { output: robot ? output : null, report, robot: robot ?? null };
      print(JSON.stringify({ version: JSON_VERSION, ...made, findings }));
    } else for (const rows of tablesOf(calibration)) print(`\n${alignTable(rows)}`);
    if (robot) writeOutput(output, formatRobot(robot));
    else raiseExitStatus(ExitStatus.NotFinished);
    writeOutput(report, formatReport(calibration, heading));
    note(robot ? `wrote ${output} and ${report}` : `${report} shows what was read`);
  }

  if (simulated) {
    const { robot } = simulated;
    for (const name of Object.keys(flags.set ?? {}))
      if (name in choosePace(robot)) note(`--set ${name} has no effect: calibrate chooses the pace`);
    const calibration = calibrateSimulated(robot, simulated);
    const { seconds, minClearanceMm } = calibration;
    deliver(calibration);
    return note(`drove for ${seconds.toFixed(0)} s, and came within ${minClearanceMm.toFixed(1)} mm of a wall`);
  }
  await withBoard(flags, async (link) => {
    if (!(await calibrateBoard(link, flags, deliver)))
      noteIdle(command, ["output", "report", "json"], "until there is a log: give the same with --read");
  });
}
