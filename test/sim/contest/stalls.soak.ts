import { writeFileSync } from "node:fs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { decodeMaze } from "../../../sim/maze/formats/read";
import { measureIdeal } from "../../../tools/bench/measure";
import { boardStrategy } from "../../../tools/cli/board-strategy";
import { compileModule } from "../../../tools/cli/compile-strategy";
import { countSteps } from "../../../tools/cli/count-strategy";
import { startSim } from "../../support/browser";
import { casePath, readCase } from "../../support/cases";
import { cliWith } from "../../support/cli";

const MAZE = casePath("reference-5x4.txt");
const FLOODFILL = String(readCase("console-assert.js"));
const search = (text: string) =>
  measureIdeal(decodeMaze(readCase("reference-5x4.txt")), {
    strategy: { name: "mine.js", source: compileModule(text, countSteps) },
  });
const { micromouse, path } = cliWith({
  "chatter.js": "export default () => { for (;;) console.log('again'); }",
  "everything.js": `setInterval(() => { throw new Error("too late"); }, 1).unref().ref();
    console.table([{ way: 3 }]); console.group("group"); console.count(); console.groupEnd(); console.dir({ deep: 1 });
    console.time(); console.timeEnd(); console.assert(false, "untrue"); console.profile(); console.trace("here");
    ${FLOODFILL}`,
  "edited.js": FLOODFILL,
});

afterEach(() => void vi.restoreAllMocks());

test.each([
  ["a queue that grows", String(readCase("bfs-no-visited.js"))],
  ["a loop around a flood", "export default (mouse) => { for (;;) mouse.flood('goal'); }"],
  ["a stall that it catches", "export default () => { try { for (;;); } catch {} return 0; }"],
])("%s is ended by the clock, long before its steps run out", (_, text) => {
  let nowMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (nowMs += 10));
  expect(search(text).strategyError).toMatch(/^strategy at 0,0: it stalls: no answer after 2 s \(mine.js, line \d\)$/);
});

test("a module may declare the names that it is given", () => {
  expect(search(`const setTimeout = 1, Math = 2;\n${FLOODFILL}`).outcome).toBe("finished");
});

test("an endless log is cut, and the stall is named", () => {
  const { status, stderr } = micromouse("run", MAZE, "--strategy", "chatter.js");
  expect(stderr).toMatch(
    /^.*variables.*\n(.*building.*\n)?(again\n){1000}The strategy's log is cut.*\n.*it stalls.*chatter.js, line 1\)\n$/,
  );
  expect(status).toBe(1);
});

test("all of console goes to stderr, and a timer does not keep run alive", () => {
  const { status, stdout, stderr } = micromouse("run", MAZE, "--strategy", "everything.js", "--json");
  expect([status, JSON.parse(stdout).outcome]).toEqual([0, "finished"]);
  expect(stderr).toMatch(/way[^]*group\n {2}default: 1\n\{ deep: 1 \}\n[^]*Assertion failed: untrue\nTrace: here/);
  expect(stderr).not.toContain("too late");
});

test("flash refuses the parts of console that the board lacks", async () => {
  await expect(boardStrategy(casePath("console-assert.js"))).rejects.toThrow(
    /line 1: Espruino cannot run .*: it has no console.assert/,
  );
});

test("sim outlives a file that logs for ever as it loads, and serves it once it is fixed", async () => {
  const sim = await startSim("--strategy", path("edited.js"));
  onTestFinished(sim.stop);
  const serve = async (text: string) => {
    writeFileSync(path("edited.js"), text);
    return (await (await fetch(`${sim.address}start.json`)).json()).own;
  };
  expect((await serve(`for (;;) console.log("again");\n${FLOODFILL}`)).refusal).toMatch(/as it loads: it stalls/);
  expect(await serve(FLOODFILL)).toEqual({
    name: "edited.js",
    source: expect.stringContaining("flood"),
    warnings: [expect.stringMatching(/edited.js: line 1: .*console.assert/)],
  });
});
