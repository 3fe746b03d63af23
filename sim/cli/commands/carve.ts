import type { Command } from "commander";
import { carve, type CarveOptions } from "../../maze/carve";
import { formatText } from "../../maze/formats/text";
import { MAX_SIDE } from "../../maze/limits";
import { writeOutput } from "../files";
import { seedOption, wholeNumber } from "../flags";

interface CarveFlags extends CarveOptions {
  output?: string;
}

export function addCarveCommand(program: Command): void {
  program
    .command("carve")
    .description("carve a maze and print it as contest text")
    .option("--width <n>", "cells from west to east", wholeNumber(1, MAX_SIDE), 16)
    .option("--height <n>", "cells from south to north", wholeNumber(1, MAX_SIDE), 16)
    .addOption(seedOption("the same seed carves the same maze"))
    .option("--contest", "add loops, a walled start cell and a centre goal with one entrance")
    .option("-o, --output <file>", "write the maze to this file")
    .action((flags: CarveFlags) => {
      const text = formatText(carve(flags));
      if (flags.output === undefined) process.stdout.write(text);
      else writeOutput(flags.output, text);
    });
}
