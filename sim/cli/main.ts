#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { InputError } from "../maze/input-error";
import { addBenchCommand } from "./commands/bench";
import { addCarveCommand } from "./commands/carve";
import { addConvertCommand } from "./commands/convert";
import { addMmsCommand } from "./commands/mms";
import { addSolveCommand } from "./commands/solve";
import { addFlashCommand } from "./commands/flash";
import { addPullCommand } from "./commands/pull";
import { addRobotCommand } from "./commands/robot";
import { addRunCommand } from "./commands/run";
import { addSimCommand } from "./commands/sim";
import { addTuneCommand } from "./commands/tune";
import { ExitStatus, reportBadInput } from "./messages";

const program = new Command("micromouse")
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text) => reportBadInput(text.replace(/^error: /, "")) });

addRunCommand(program);
addSimCommand(program);
addBenchCommand(program);
addTuneCommand(program);
addRobotCommand(program);
addCarveCommand(program);
addSolveCommand(program);
addConvertCommand(program);
addMmsCommand(program);
addFlashCommand(program);
addPullCommand(program);

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) reportBadInput(error.message);
  else if (error instanceof CommanderError) process.exitCode = error.exitCode ? ExitStatus.BadInput : ExitStatus.Done;
  else throw error;
}
