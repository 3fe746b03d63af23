import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cliWith } from "./cli";

const { micromouse } = cliWith();
const manual = readFileSync(new URL("../docs/cli.md", import.meta.url), "utf8");

test("the manual has every command and flag", () => {
  const commands = micromouse("--help").stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm)!;
  expect(commands).toContain("run");
  const shared = manual.split("\n## ").find((section) => section.startsWith("Contest flags"));
  for (const command of commands) {
    const own = manual.split("\n## ").find((section) => section.startsWith(`\`${command}\``));
    expect(own, command).toBeDefined();
    const flags = micromouse(command, "--help").stdout.match(/(?<=^ {2}(-\w, )?)--(?!help)[\w-]+/gm) ?? [];
    for (const flag of flags) expect(own + (own!.includes("contest flags") ? shared! : ""), command).toContain(flag);
  }
});
