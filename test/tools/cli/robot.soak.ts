import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import { cliWith } from "../../support/cli";

const { micromouse, expectRefusal, path } = cliWith({
  "small.txt": "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n",
});

test("a file started from a preset drives like it, in the maze's own size and goal, and is never overwritten", () => {
  expect(micromouse("robot", "ukmarsbot", "--full-pace", "-o", "mine.json").status).toBe(0);
  const run = (robot: string) => JSON.parse(micromouse("run", "small.txt", "--json", "--robot", robot).stdout);
  expect(run("mine.json")).toEqual({ ...run("ukmarsbot"), outcome: "finished", routeMoves: 2 });
  micromouse("robot", "ukmarsbot", "-o", "slow.json");
  expect(run("slow.json").bestRunSeconds).toBeGreaterThan(1.2 * run("mine.json").bestRunSeconds);
  expectRefusal(["robot", "-o", "mine.json"], /mine.json exists/);

  const text = readFileSync(path("mine.json"), "utf8");
  const schema = JSON.parse(readFileSync(path(JSON.parse(text).$schema), "utf8"));
  expect(schema.additionalProperties).toBe(false);
  expect(schema.properties.trackMm).toMatchObject({ minimum: 10, description: expect.stringMatching(/tyres.* mm/) });

  writeFileSync(path("typo.json"), text.replace("gripG", "gripg"));
  expectRefusal(["run", "--robot", "typo.json"], /typo.json: line \d+: .*did you mean gripG/);
});

test("the manual's drawing is what `robot breakout -o docs/breakout.svg` writes, and no robot file is lost to one", () => {
  expect(micromouse("robot", "breakout", "-o", "breakout.svg").status).toBe(0);
  expect(readFileSync(path("breakout.svg"), "utf8")).toBe(readFileSync("docs/breakout.svg", "utf8"));
  expect(micromouse("robot", "six", "-o", "breakout.svg")).toMatchObject({ status: 0, stderr: "" });
  writeFileSync(path("misnamed.svg"), formatRobot(PRESETS.racer));
  expectRefusal(["robot", "-o", "misnamed.svg"], /looks like a robot file/);
});
