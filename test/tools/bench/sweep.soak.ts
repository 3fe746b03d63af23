import { readFileSync } from "node:fs";
import { Command } from "commander";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { carve } from "../../../sim/maze/carve";
import { formatText } from "../../../sim/maze/formats/text";
import type { Row } from "../../../tools/bench/report";
import { summariseSweep } from "../../../tools/bench/sweep";
import { sweepOption } from "../../../tools/cli/sweep-flag";
import { cliWith } from "../../support/cli";

const { micromouse, path } = cliWith({ "a.txt": formatText(carve({ width: 4, height: 4, seed: 1, contest: true })) });

const valuesOf = (text: string) =>
  new Command()
    .exitOverride()
    .configureOutput({ writeErr() {} })
    .addOption(sweepOption())
    .parse(["--sweep", text], { from: "user" })
    .opts().sweep.values;

test("a range keeps its last value, and a list is put in order", () => {
  expect(valuesOf("x=0.1:0.4:0.1")).toEqual([0.1, 0.2, 0.3, 0.4]);
  expect(valuesOf("x=-0.3:0.05:0.1")).toEqual([-0.3, -0.2, -0.1, 0]);
  expect(valuesOf("x=12,8,10,8")).toEqual([8, 10, 12]);
});

test.each(["x", "x=1", "x=1,,2", "x=1:2", "x=2:1:1", "x=1:2:0", "x=0:1e99:1", "x=a,b"])("refuses %s", (text) => {
  expect(() => valuesOf(text)).toThrow(/is invalid/);
});

test("a value gains nothing by failing in the long maze, and one that mostly fails spoils no other", () => {
  const scores = [
    [5, 7, 30],
    [6, 9, null],
    [1, null, null],
  ];
  const rows = scores.flatMap((ofValue, value) =>
    ofValue.map((score, seed) => ({
      setup: `${value}`,
      maze: `${seed}`,
      seed,
      score,
      outcome: score ? "finished" : "crashed",
    })),
  );
  const setups = [0, 1, 2].map((x) => ({ name: `${x}`, robot: "", strategy: "", set: { x } }));
  expect(summariseSweep("x", setups, rows as Row[], false)).toMatchObject({
    shared: 2,
    points: [
      { wentWrong: 0, means: { score: 6 }, overLeast: undefined },
      { wentWrong: 1, means: { score: 7.5 }, overLeast: { mean: 1.5 } },
      { wentWrong: 2, means: expect.not.objectContaining({ score: 1 }), overLeast: undefined },
    ],
  });
});

test("a sweep is in every report, and holds against calibration", () => {
  const flags = "a.txt --calibrate --set clearanceMm=14 --sweep raceGripShare=0.3,0.6 -o s.json -o s.csv -o s.html";
  const { stdout } = micromouse("bench", ...flags.split(" "));
  const [json, csv, html] = ["json", "csv", "html"].map((kind) => readFileSync(path(`s.${kind}`), "utf8"));
  const [slow, fast] = JSON.parse(json).sweep.points;
  expect(slow.means.bestRunSeconds).toBeGreaterThan(1.2 * fast.means.bestRunSeconds);
  expect(stdout).toMatch(/Set +clearanceMm=14\n[^]*\n0.3 +1 of 1 .*\n0.6 +1 of 1 .* least\n/);
  expect(Papa.parse(csv, { header: true }).data[1]).toMatchObject({
    setup: "raceGripShare=0.6",
    sweptValue: "0.6",
    set: "clearanceMm=14 raceGripShare=0.6",
    replay: "npx micromouse run a.txt --seed 1 --set clearanceMm=14 --set raceGripShare=0.6 --calibrate",
  });
  expect(html).toContain(`<title>0.6: ${Number(fast.means.bestRunSeconds.toPrecision(4))}</title>`);
});
