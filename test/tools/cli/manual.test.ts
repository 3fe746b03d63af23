import { readFileSync } from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { robotJsonSchema } from "../../../robot/schema";
import { generateReference, REFERENCE_PATH } from "../../../scripts/build-reference";
import { addCommands } from "../../../tools/cli/commands/all";

const program = new Command();
await addCommands(program);
const reference = readFileSync(REFERENCE_PATH, "utf8");

test("the reference is what `npm run build:reference` writes", async () => {
  expect(reference).toBe(await generateReference());
});

test("the reference explains each field of a robot file, and has each command's flags", () => {
  for (const name of Object.keys(robotJsonSchema().properties!)) expect(reference).toContain(`\n- \`${name}\``);
  expect(reference).not.toContain("undefined");
  for (const command of program.commands) {
    const section = reference.split("\n### ").find((text) => text.startsWith(`\`${command.name()}\``));
    for (const { long } of command.options) expect(section).toContain(long);
  }
});
