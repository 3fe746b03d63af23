import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { makeReport, type Row } from "../../../tools/bench/report";
import { estimateMean, rateCeiling } from "../../../tools/bench/statistics";
import { carve } from "../../../sim/maze/carve";
import { formatText } from "../../../sim/maze/formats/text";
import { cliWith } from "../../support/cli";

const ODD_NAME = "=it's  <b>$HOME.txt";
const small = (seed: number) => formatText(carve({ width: 4, height: 4, seed, contest: true }));
const { micromouse, expectRefusal, path } = cliWith({
  [ODD_NAME]: small(1),
  "give-up.js": "export default () => null",
});
mkdirSync(path("set/deep"), { recursive: true });
writeFileSync(path("set/deep/good.txt"), small(2));
writeFileSync(path("set/bad.txt"), "no maze");
writeFileSync(path("set/README"), "notes");

test("intervals agree with the tables", () => {
  // Mean 3, standard error 0.7071, and t is 2.776 with four degrees of freedom.
  expect(estimateMean([1, 2, 3, 4, 5]).interval).toEqual([expect.closeTo(1.037, 2), expect.closeTo(4.963, 2)]);
  expect(estimateMean([1]).interval).toBeNull();
  expect(rateCeiling(0, 299)).toBeCloseTo(1 - 0.05 ** (1 / 299), 6);
  expect(rateCeiling(2, 10)).toBeCloseTo(0.507, 3);
});

test("a comparison pairs the seeds, skips unfinished pairs and counts each maze once", () => {
  const pair = (maze: string, seed: number, a: number, b: number, outcome = "finished") => [
    { setup: "A", maze, seed, outcome: "finished", searchMoves: a },
    { setup: "B", maze, seed, outcome, searchMoves: b },
  ];
  const rows = [pair("x", 1, 10, 11), pair("x", 2, 20, 23), pair("y", 3, 90, 94), pair("y", 4, 90, 1, "crashed")];
  const setups = ["A", "B"].map((name) => ({ name, robot: "", strategy: "" }));
  const report = makeReport(setups, rows.flat() as Row[], false);
  // The mazes differ by 2 and 4, and t is 12.706 with one degree of freedom.
  const interval = [expect.closeTo(-9.706, 2), expect.closeTo(15.706, 2)];
  expect(report.differences).toEqual({ searchMoves: { mean: 3, interval } });
  expect(report.worst[0]).toMatchObject({ seed: 4, reason: "crashed" });
});

test("reports survive a bad file and an odd name, and a case replays", () => {
  const outputs = ["-o", "r.json", "-o", "r.csv", "-o", "r.html"];
  const { status, stdout, stderr } = micromouse("bench", ODD_NAME, "set", "--versus-robot", "ukmarsbot", ...outputs);
  expect(stderr).toMatch(/bad.txt: not a maze/);
  expect(stdout).toMatch(/Finished +2 of 2 +2 of 2/);
  expect(status).toBe(2);

  const report = JSON.parse(readFileSync(path("r.json"), "utf8"));
  expect(report.differences.bestRunSeconds.mean).toBeGreaterThan(0);
  expect(readFileSync(path("r.csv"), "utf8")).toContain(`\nA,"'${ODD_NAME}",1,finished,`);
  const html = readFileSync(path("r.html"), "utf8");
  expect(html).not.toContain("<b>$HOME");
  // A browser would otherwise show, and copy, the name's two spaces as one.
  expect(html).toMatch(/th, td \{[^}]*white-space: pre-wrap/);

  expect(report.skipped).toEqual([
    { file: "set/README", reason: expect.stringContaining("extension") },
    { file: "set/bad.txt", reason: expect.stringMatching(/^not a maze/) },
  ]);
  for (const text of [stdout, html]) expect(text).toMatch(/Skipped files[^]*README[^]*bad.txt/);

  const { replay, maze, bestRunSeconds, searchSeconds } = report.contests[1];
  const bin = `"${process.execPath}" "${fileURLToPath(new URL("../../../dist/micromouse.js", import.meta.url))}"`;
  const again = execSync(`${bin}${replay.replace("npx micromouse", "")} --json`, { cwd: path("."), encoding: "utf8" });
  expect(JSON.parse(again)).toMatchObject({ maze, bestRunSeconds, searchSeconds });
});

test("every report says what the contests were held under, and what happened in them", () => {
  const flags = "--seeds 1 --rules apec --imperfection 0.5 --fault flat-battery --fault dust --goal 9,9";
  const { stdout } = micromouse("bench", ...`${flags} -o f.json -o f.csv -o f.html`.split(" "));
  const [json, csv, html] = ["json", "csv", "html"].map((kind) => readFileSync(path(`f.${kind}`), "utf8"));
  const { verdict } = JSON.parse(json).contests[0];
  expect(verdict).toMatch(/^did not finish: .*stopped for a flat battery$/);
  for (const text of [stdout, html.replace(/<.*?>/g, " ")]) {
    expect(text).toMatch(/Rules +apec\s[^]*Imperfection +0.5\s+Faults +flat-battery, dust\s+Goal +9,9:9,9/);
    expect(text).toContain(verdict);
  }
  expect(JSON.parse(json)).toMatchObject({
    version: 1,
    setups: [{ rules: "apec", imperfection: 0.5, faults: ["flat-battery", "dust"] }],
    worst: [{ outcome: "crashed", reason: "crashed", verdict }],
  });
  expect(csv).toMatch(/,replay,version,verdict,rules,imperfection,faults,/);
  expect(csv).toContain(`,1,${verdict},apec,0.5,flat-battery dust,`);
});

test("--ideal carves its mazes and takes a user's strategy", () => {
  const flags = ["--ideal", "--seeds", "2", "--seed", "5", "--versus-strategy", "give-up.js", "--json"];
  const { status, stdout } = micromouse("bench", ...flags);
  expect(JSON.parse(`[${stdout.trim().split("\n")}]`)).toMatchObject([
    { setup: "A", maze: "carved-5", outcome: "finished" },
    { setup: "B", maze: "carved-5", outcome: "no-route", searchMoves: 0 },
    { setup: "A", maze: "carved-6", outcome: "finished" },
    { setup: "B", maze: "carved-6", outcome: "no-route" },
  ]);
  expect(status).toBe(1);
});

test("refuses a report that it could not write, or that would replace the robot", () => {
  expectRefusal(["bench", "-o", "nowhere/r.csv"], /nowhere\/r.csv: no such file/);
  micromouse("robot", "-o", "mine.json");
  expectRefusal(["bench", "--robot", "mine.json", "-o", "./mine.json"], /would overwrite an input/);
});
