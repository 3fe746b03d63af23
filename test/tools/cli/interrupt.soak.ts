import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formatRobot, parseRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import { carve } from "../../../sim/maze/carve";
import { formatText } from "../../../sim/maze/formats/text";
import { BIN, cliWith } from "../../support/cli";

const TUNED = formatRobot({ ...PRESETS.racer, raceGripShare: 0.81 });
const { micromouse, path } = cliWith({
  "a.txt": formatText(carve({ width: 4, height: 4, seed: 1, contest: true })),
  "timid.json": formatRobot({ ...PRESETS.racer, raceGripShare: 0.4, clearanceMm: 15 }),
  "tuned.json": TUNED,
});
const read = (name: string) => readFileSync(path(name), "utf8");

/** A terminal that is closed takes stdout and stderr with it. */
async function interrupt(line: string, cue: RegExp, signal: NodeJS.Signals) {
  const child = spawn(process.execPath, [BIN, ...line.split(" ")], { cwd: path(".") });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      if (!cue.test((printed += text)) || child.killed) return;
      if (signal === "SIGHUP") for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      child.kill(signal);
    });
  }
  expect(await once(child, "close")).toEqual(signal === "SIGHUP" ? [null, signal] : [1, null]);
  return printed;
}

describe.skipIf(process.platform === "win32")("a signal", () => {
  test.each(["SIGINT", "SIGHUP"] as const)("%s makes bench write whole pairs, marked as partial", async (signal) => {
    const whole = "setup,maze,seed,outcome,of an hour's work\n";
    writeFileSync(path(`${signal}.csv`), whole);
    const outputs = ["json", "csv", "html"].map((kind) => `-o ${signal}.${kind}`).join(" ");
    await interrupt(`bench a.txt --seeds 500 --versus-robot ukmarsbot --json ${outputs}`, /"seed":2/, signal);
    const { partial, setups, contests } = JSON.parse(read(`${signal}.json`));
    expect(partial).toEqual({ done: contests.length, planned: 1000 });
    expect(setups.map((setup: { contests: number }) => 2 * setup.contests)).toEqual([partial.done, partial.done]);
    expect(read(`${signal}.csv`)).toMatch(/,partial,mmsScore,causes\n(.*,true,,.*\n)+$/);
    expect(read(`${signal}.html`)).toContain(`Partial: interrupted after ${partial.done} of 1000 contests`);
    expect(read(`${signal}.csv.1.bak`)).toBe(whole);
  });

  test("SIGTERM makes tune write the best so far, marked as partial until a whole tune", async () => {
    const printed = await interrupt("tune a.txt --robot timid.json --budget 60 -o part.json", /confirming/, "SIGTERM");
    expect(printed).toContain("have not been checked");
    expect(parseRobot(read("part.json")).partial).toBe(true);
    expect(parseRobot(read("part.json")).raceGripShare).toBeGreaterThan(0.4);
    const { stderr } = micromouse("tune", "a.txt", "--robot", "part.json", "--budget", "10", "-o", "whole.json");
    expect(stderr).toContain("part.json: its tuning was interrupted");
    expect(parseRobot(read("whole.json")).partial).toBeUndefined();
  });

  test("tune leaves a tuned file alone if it has found nothing yet", async () => {
    const printed = await interrupt("tune a.txt --robot timid.json -o tuned.json", /learning/, "SIGINT");
    expect(printed).toContain("nothing was written");
    expect([read("tuned.json"), existsSync(path("tuned.json.1.bak"))]).toEqual([TUNED, false]);
  });
});
