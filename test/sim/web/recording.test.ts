import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import { simulate } from "../../../sim/contest/simulate";
import { carve } from "../../../sim/maze/carve";
import { Recorder } from "../../../sim/web/record/recorder";
import { Column, latest, Recording } from "../../../sim/web/record/recording";
import { lastKnotOf, spotOn } from "../../../sim/web/record/spline";
import { parseTelemetry, rowsFor } from "../../../sim/web/record/telemetry";
import { telemetryHeader } from "../../../sim/log/telemetry";

const FIRST_PULLED = readFileSync(new URL("../../support/fixtures/pull-v1/telemetry.csv", import.meta.url), "utf8");
const TELEMETRY_HEADER = `${FIRST_PULLED.split("\n")[0]}\n`;

describe("a recording", () => {
  const maze = carve({ width: 8, height: 8, seed: 3, contest: true });
  const recorder = new Recorder(maze, { seed: 2 });
  const recording = new Recording(maze, PRESETS.racer, true);
  for (let chunk = 0; chunk < 1000 && !recording.result; chunk++) recording.append(recorder.next(777));

  test("is of the very contest that runs unwatched", () => {
    const result = simulate(maze, { seed: 2 });
    expect(recording.result).toEqual(result);
    expect(latest(recording.changes.maps, Infinity)?.value).toEqual(result.map);
    expect(recording.endSeconds).toBeCloseTo(result.simulatedSeconds, 4);
  });

  test("shows only floods: no distance beyond the maze's cells, and no target but the goal's or the start", () => {
    const targets = [String(maze.goals), "0"];
    const floods = recording.changes.floods.map(({ value }) => [...value]);
    expect(floods.length).toBeGreaterThan(5);
    for (const flood of floods) {
      expect(flood.filter((moves) => moves >= 64 && moves !== 0xffff)).toEqual([]);
      expect(targets).toContain(String([...flood.keys()].filter((cell) => !flood[cell])));
    }
  });

  test("has a plan under the mouse whenever it follows one, in the search and in the runs", () => {
    const activities = new Set();
    for (let row = 0; row < recording.rowCount; row += 7) {
      const [seconds, x, y] = [Column.Seconds, Column.X, Column.Y].map((column) => recording.read(row, column));
      if (!recording.read(row, Column.PlannedSpeed)) continue;
      const plan = latest(recording.changes.plans, seconds)!.value!;
      let nearestMm = Infinity;
      for (let knot = plan.firstKnot; knot < lastKnotOf(plan); knot += 1 / 16) {
        const spot = spotOn(plan, Math.floor(knot), knot % 1);
        nearestMm = Math.min(nearestMm, Math.hypot(spot[0] - x, spot[1] - y));
      }
      expect(nearestMm).toBeLessThan(Math.abs(recording.read(row, Column.CrossError)) + 6);
      activities.add(latest(recording.changes.activities, seconds)?.value);
    }
    expect([...activities]).toEqual(["search", "race", "return"]);
  });
});

describe("telemetry", () => {
  const rows = [
    "0,90,90.25,1.571,0,0,0,0,0.5,0.5,10,20,300,310,1",
    "0.02,90,95.5,1.57,250,400,-0.1,0.02,2,2.1,11,21,301,311,1",
  ];
  const clean = `${TELEMETRY_HEADER}${rows.join("\n")}\n`;

  test("lands in its columns", () => {
    const second = rowsFor(parseTelemetry(clean), PRESETS.racer).subarray(Column.Count);
    expect([Column.Y, Column.PlannedSpeed, Column.LeftVolts, Column.Ir + 3].map((at) => second[at])).toEqual([
      95.5, 400, 2, 311,
    ]);
  });

  test("gives each of a robot's sensors the column of its name", () => {
    const robot = PRESETS["ukmarsbot-basic"];
    const text = `${telemetryHeader(robot)}0,90,90,0,0,0,0,0,0,0,11,22,33,1\n`;
    const reversed = { ...robot, sensors: robot.sensors!.toReversed() };
    expect([...rowsFor(parseTelemetry(text), reversed).subarray(Column.Ir, Column.Ir + 3)]).toEqual([33, 22, 11]);
  });

  test.each(
    Object.entries({
      "CRLF and a BOM": `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
      "a title and empty rows": `Run 3, after lunch\n\n${clean},,,\n\n`,
      "semicolons and decimal commas": clean.replaceAll(",", ";").replaceAll(".", ","),
      "tabs and decimal commas": clean.replaceAll(",", "\t").replaceAll(".", ","),
      "commas and quoted decimal commas": clean.replace(/-?\d+\.\d+/g, (number) => `"${number.replace(".", ",")}"`),
      "two kinds of line end": clean.replace("\n", "\r\n"),
      "a title that names a column and opens a quote": `"planned_speed; after lunch\n${clean}`,
      "a row of units, a code fence and a note": `~~~csv\n${clean.replace("\n", "\ns,mm,mm,rad\n")}~~~\nRun 3 crashed\n`,
      "names as words": clean.replaceAll("_", " "),
      "typeset minus signs": clean.replaceAll("-", "\u2212"),
      "quotes and capitals": clean.toUpperCase().replace(/[^,\n]+/g, '"$&"'),
      "columns in another order": clean.replace(/.+/g, (line) => line.split(",").reverse().join(", ")),
    }),
  )("reads the same with %s", (_, text) => {
    expect(parseTelemetry(text)).toEqual(parseTelemetry(clean));
  });

  test.each([
    ["", /the file is empty/],
    ["lap,s\n1,9\n", /not telemetry/],
    ["t,x,y,heading,carried\n0,1,2,3,0\n", /line 1: the header lacks speed/],
    [TELEMETRY_HEADER, /no rows/],
    [clean.replace("95.5", "#N/A"), /line 3: y is "#N\/A"/],
    [clean.replace(",250,", ',"1,250",'), /line 3: speed is "1,250", but line 2 has "90.25".*thousands/],
    [
      clean.replaceAll(",", ";").replaceAll(".", ",").replace(";250;", ";1.250;"),
      /line 3: speed is "1.250".*thousands/,
    ],
    [clean.slice(0, -12), /line 3: the line is cut short/],
    [clean.replace("95.5", '"95.5'), /line 3: a quote is not closed/],
    [clean.replace("version", "speed"), /line 1: two columns are called speed/],
    [Buffer.from(clean, "utf16le").toString(), /save it as UTF-8/],
    [clean.replace("95.5", "95,5"), /line 3: more values/],
    [clean.replace(/1\n$/, "2\n"), /line 3: .*version 1/],
    [`${clean}${rows[0]}`, /line 4: the time goes backwards/],
  ])("is refused with its cause (%#)", (text, cause) => {
    expect(() => parseTelemetry(text)).toThrow(cause);
  });
});
