import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import { formatText } from "../../../sim/maze/formats/text";
import { createMaze } from "../../../sim/maze/maze";
import { formatSummary } from "../../../tools/cli/contest-report";
import { casePath } from "../../support/cases";
import { cliWith } from "../../support/cli";

const SMALL = `o---o---o---o
|         G |
o   o---o---o
|           |
o   o---o   o
| S |       |
o---o---o---o
`;

const { micromouse, expectRefusal, path } = cliWith({
  "small.txt": SMALL,
  "unmarked.txt": SMALL.replace("G", " "),
  "walled-in.txt": SMALL.replace("  G", "| G"),
  "cut.txt": SMALL.replace("o   o---o---o", "o   o--"),
  "tiny.txt": formatText(createMaze(2, 2)),
  "huge.txt": formatText(createMaze(65, 65)),
});
const objects = (stdout: string) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("draws the route and lists the runs, with no colour in a pipe", () => {
  const { status, stdout, stderr } = micromouse("run", "small.txt");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("| >   >   G |");
  expect(stdout).toMatch(/1 +search .*\n(.*\n)* +\d +fast +[\d.]+ +4 /);
  expect(stdout).toContain("small.txt: finished");
  expect(stdout).not.toContain("\x1b");
});

test("--json has the promised fields, and --trace the pose at 200 Hz or more", () => {
  const [result] = objects(micromouse("run", "small.txt", "--json", "--trace", "t.csv").stdout);
  expect(result).toMatchObject({ maze: "small.txt", outcome: "finished", routeMoves: 4, crashes: 0, wrongWalls: 0 });
  for (const field of ["searchSeconds", "searchMoves", "bestRunSeconds", "simulatedSeconds"]) {
    expect(result[field], field).toBeGreaterThan(0);
  }
  expect(result.runs[0].kind).toBe("search");

  const [header, ...rows] = readFileSync(path("t.csv"), "utf8").trim().split("\n");
  expect(header).toBe("t,x,y,heading,carried");
  expect(rows.length).toBeGreaterThan(200 * result.simulatedSeconds);
  expect(Number(rows[0].split(",")[3])).toBeCloseTo(Math.PI / 2, 1);
});

test("with no file it runs a carved contest maze", () => {
  const { status, stdout } = micromouse("run", "--seed", "0", "--json");
  expect(objects(stdout)).toMatchObject([{ maze: "carved-0", outcome: "finished" }]);
  expect(status).toBe(0);
});

test("many mazes come back in order, each as it would alone", () => {
  const { status, stdout, stderr } = micromouse("run", "small.txt", "walled-in.txt", "unmarked.txt", "--json");
  const results = objects(stdout);
  expect(results).toMatchObject([
    { maze: "small.txt", outcome: "finished" },
    { maze: "walled-in.txt", outcome: "no-route", routeMoves: null },
    { maze: "unmarked.txt", outcome: "finished", routeMoves: 2 },
  ]);
  expect(results[0]).toEqual(objects(micromouse("run", "small.txt", "--json").stdout)[0]);
  expect(stderr).toContain("unmarked.txt: no goal is marked, so the centre is assumed");
  expect(stderr).toContain("3 of 3 mazes");
  expect(status).toBe(1);
});

test("bad files among good ones are reported, and the rest run", () => {
  const { status, stdout, stderr } = micromouse("run", "cut.txt", "huge.txt", "small.txt");
  expect(stdout).toMatch(/^small.txt: finished.*\nFinished 1 of 3 mazes/);
  expect(stderr).toMatch(/cut.txt: line 3[^]*huge.txt: .*64/);
  expect(status).toBe(2);
});

test("--goal and --cell-mm reach the world", () => {
  const flags = ["--goal", "2,0:1,0", "--cell-mm", "200", "--trace", "wide.csv", "--json"];
  const { stdout, stderr } = micromouse("run", "unmarked.txt", ...flags);
  expect(objects(stdout)).toMatchObject([{ outcome: "finished", routeMoves: 4 }]);
  expect(stderr).toBe("");
  const startX = Number(readFileSync(path("wide.csv"), "utf8").split("\n")[1].split(",")[1]);
  expect(Math.abs(startX - 100)).toBeLessThan(4);
});

test("a flat battery is called that, and the JSON keeps its values", () => {
  const [result] = objects(micromouse("run", "--fault", "flat-battery", "--json").stdout);
  expect(result).toMatchObject({ outcome: "crashed", stops: ["flat-battery"] });
  expect(result.verdict).toMatch(/^did not finish: .*stopped for a flat battery$/);
  expect(formatSummary("maze", result)).toContain(`maze: ${result.verdict};`);
});

test("a goal in the start cell is refused, unless --goal moves it", () => {
  const maze = casePath("goal-at-start.txt");
  for (const command of [["run"], ["bench"], ["sim", "--no-open"]])
    expectRefusal([...command, maze], /goal-at-start.txt: the goal cannot hold the start/);
  expect(micromouse("run", maze, "--goal", "0,1").status).toBe(0);
});

test.each([
  ["tiny.txt", /cannot hold the start.*centre/],
  ["missing.txt", /missing.txt: no such file/],
  [".", /this is a folder/],
  ["cut.txt", /cut.txt: line 3: the line is cut short/],
  ["huge.txt", /huge.txt: .*64/],
  ["--robot constructor", /no robot is called "constructor".*racer/],
  ["--seed 1.5", /--seed.*whole number/],
  ["--seed=", /--seed.*whole number/],
  ["--strategy best", /--strategy.*flood/],
  ["--rules mine", /--rules.*japan/],
  ["--fault dust --fault rain", /--fault.*'rain'/],
  ["--imperfection -1", /--imperfection.*from 0/],
  ["--cell-mm 18", /--cell-mm.*from 50/],
  ["--cell-mm 90", /too small: this robot needs 134/],
  ["--goal 1,1:0,0", /cannot hold the start/],
  ["--goal 7", /--goal.*such as 7,7/],
  ["small.txt --goal 3,0", /small.txt: --goal 3,0 is outside/],
  ["small.txt cut.txt --trace t.csv", /--trace takes one maze/],
  ["small.txt --trace ./small.txt", /would overwrite the maze/],
  ["small.txt --trace nowhere/t.csv", /nowhere\/t.csv: no such file/],
])("refuses run %s", (line, cause) => expectRefusal(["run", ...line.split(" ")], cause));

test("--true-robot builds the world, and the firmware is told only --robot", () => {
  const files = cliWith({ "slippery.json": formatRobot({ ...PRESETS.racer, gripG: 0.25 }) });
  const stops = (...args: string[]) => JSON.parse(files.micromouse("run", "--json", ...args).stdout).stops;
  expect(stops("--robot", "slippery.json")).toEqual([]);
  expect(stops("--true-robot", "slippery.json")).toEqual(["setup-motors"]);
  const row = JSON.parse(files.micromouse("bench", "--seeds", "1", "--json", "--true-robot", "slippery.json").stdout);
  expect(row).toMatchObject({
    outcome: "crashed",
    replay: expect.stringContaining("--true-robot slippery.json"),
  });
  files.expectRefusal(["run", "--true-robot", "six"], /6 sensors/);
});
