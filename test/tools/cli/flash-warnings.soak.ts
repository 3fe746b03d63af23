import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import { compileForBoard } from "../../../tools/cli/board-strategy";
import { boardNotes } from "../../../tools/cli/flash-warnings";
import { memoryCheck } from "../../../tools/cli/strategy-memory";
import { casePath } from "../../support/cases";
import { cliWith } from "../../support/cli";

const MAZE = casePath("reference-5x4.txt");
const STRATEGY = `export default (mouse) => mouse.headingTo(mouse.goalSeen ? "start" : "goal");`;
const padded = (bytes: number) => `export const text = "${"x".repeat(bytes)}";\n${STRATEGY}`;
const { micromouse, path } = cliWith({
  "desktop.ts": [
    'import type { MouseView } from "micromouse";',
    "interface Notes { seen: Map<number, number> }",
    "enum Turn { Ahead, Right }",
    "const seen = new Set<number>();",
    "export default function (mouse: MouseView) {",
    "  seen.add(Math.round(mouse.cell) + Math.trunc(Turn.Ahead));",
    "  [3, 2, 1]",
    "    .sort();",
    "  console.assert(true);",
    "  for (let i = 0; i < 2000; i++);",
    '  return mouse.headingTo(mouse.goalSeen ? "start" : "goal");',
    "}",
    `export const text = "${"x".repeat(13_000)}";`,
  ].join("\r\n"),
  "large.js": padded(13_000),
  "larger.js": padded(13_400),
  "mention.js": "// Not headingTo.\nexport default () => 0;",
  "growing.js": `const seen = [];
    export default (mouse) => (seen.push(mouse.cell / 3, -1, 0.5, 2), mouse.headingTo(mouse.goalSeen ? "start" : "goal"));`,
  "fine.js": STRATEGY,
});

const PROBLEMS = [
  /^micromouse: flash would refuse desktop.ts: line 4: Espruino cannot run `const seen = new Set<number>\(\);`: it has no Set$/,
  /desktop.ts: line 6: .*Math.round/,
  /desktop.ts: line 6: .*no Math.trunc/,
  /desktop.ts: line 8: .*sort\(\) is not stable/,
  /desktop.ts: line 9: .*no console.assert/,
  /may refuse desktop.ts: it takes 13\d+ bytes/,
].map((pattern) => expect.stringMatching(pattern));

const flashWarnings = async (file: string) => (await boardNotes(file, PRESETS.racer)).warnings;
const warningsIn = (stderr: string) => stderr.split("\n").filter((line) => /(would|may) refuse/.test(line));

test("run names every problem with its line, holds the contest all the same, and gives the times", () => {
  const { status, stdout, stderr } = micromouse("run", MAZE, "--strategy", "desktop.ts");
  expect([status, warningsIn(stderr)]).toEqual([0, PROBLEMS]);
  expect(stdout).toMatch(/finished.*; about \d+ ms an answer on the board, \d+ ms at worst\n$/);
  expect(stderr).toMatch(/desktop.ts: the mouse had to stop and wait \d+ times/);
});

test("bench says each once, and has the times in its table and its CSV", () => {
  const flags = "--ideal --strategy desktop.ts --versus-robot racer -o out.csv".split(" ");
  const { status, stdout, stderr } = micromouse("bench", MAZE, ...flags);
  expect([status, warningsIn(stderr)]).toEqual([0, PROBLEMS]);
  expect(stderr.match(/may have to stop/g)).toHaveLength(1);
  expect(stdout).toMatch(/Answer on the board \(ms\), mean +\d+/);
  const [names, values] = readFileSync(path("out.csv"), "utf8")
    .split("\n", 2)
    .map((line) => line.split(","));
  expect(Number(values[names.indexOf("worstAnswerMs")])).toBeGreaterThan(50);
});

test("the size is the strategy's own", async () => {
  const size = async (name: string) => Number(/(\d+) bytes/.exec((await flashWarnings(path(name)))[0])![1]);
  expect((await size("larger.js")) - (await size("large.js"))).toBe(400);
});

test.each(["wall-follower", "floodfill", "weighted-flood"])("%s has nothing to warn of", async (name) => {
  expect(await flashWarnings(`examples/${name}.ts`)).toEqual([]);
});

test("the weighted flood takes the board's RAM only for a strategy that calls it", async () => {
  const uses = async (name: string) => new Function(`return ${(await compileForBoard(path(name))).source}`)()[2];
  expect([await uses("fine.js"), await uses("mention.js")]).toEqual([true, false]);
});

test("flash refuses the textbook's arrays on a Pico, and shows the typed ones that would fit", async () => {
  const check = await memoryCheck(casePath("textbook-flood.ts"));
  // 16 arrays of 16 numbers, each with a name in one more array.
  expect(() => check(PRESETS.racer)).toThrow(
    /about [78]\d\d of .*`walls` \(line 5\) takes 289, where `new Uint8Array\(256\)` would take 23/,
  );
});

test("memory that grows as the search goes on is found, and depends on the board", async () => {
  expect(await flashWarnings(path("growing.js"))).toEqual([expect.stringMatching(/`seen` \(line 1\).*Float32Array/)]);
  expect(await boardNotes(path("growing.js"), { ...PRESETS.racer, board: "nucleo-f411re" })).toEqual({
    warnings: [],
    memory: expect.stringMatching(/^about \d+ of Espruino's variables/),
  });
});
