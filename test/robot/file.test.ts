import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkRobot, findRobotProblems, formatRobot, parseRobot, parseWrittenRobot } from "../../robot/file";
import { InputError } from "../../robot/input-error";
import { PRESETS } from "../../robot/presets";
import { asWritten } from "../../robot/shorthand";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
// Never edit this file: a new setting gets `whenAbsent` in robot/settings.ts.
const SAVED = read("../support/fixtures/robot-v1.json");
const edited = (changes: object) => JSON.stringify({ ...JSON.parse(SAVED), ...changes }, null, 2);

test.each(Object.entries(PRESETS))("%s is written and read back unchanged", (_, robot) => {
  expect(parseRobot(formatRobot(robot))).toEqual(robot);
});

test("a file saved by the first release opens with its values", () => {
  const { version, ...values } = JSON.parse(SAVED);
  expect(parseWrittenRobot(SAVED)).toMatchObject(values);
  expect(asWritten(parseRobot(SAVED))).toMatchObject(values);
});

test("a file leaves out the settings of parts that the robot lacks, unless one was changed", () => {
  const has = (robot: typeof PRESETS.racer) =>
    formatRobot(robot).match(/fanVolts|downforceG|gyroDelayMs|gyroCounts|accelCounts|skidGain|irSettle|boostVolts/g);
  expect(has(PRESETS.ukmarsbot)).toEqual(["irSettle"]);
  expect(has(PRESETS.breakout)).toEqual(["gyroCounts", "gyroDelayMs", "accelCounts", "skidGain"]);
  expect(has({ ...PRESETS.ukmarsbot, fanVolts: 6 })).toEqual(["fanVolts", "irSettle"]);
});

test("a byte order mark, CRLF, comments and a trailing comma change nothing", () => {
  const untidy = `\ufeff// Mine\n${SAVED.replace(/\n}/, ", /* done */\n}")}`.replaceAll("\n", "\r\n");
  expect(parseRobot(untidy)).toEqual(parseRobot(SAVED));
});

test.each([
  [edited({ trackMm: 7.7 }), /^line 16: trackMm is 7.7, but must be a number from 10 to 400 mm$/],
  [edited({ trackMm: "77,4" }), /trackMm is "77,4", but must be a number/],
  [edited({ trackMm: undefined }), /^trackMm is missing, but must be a number from 10 to 400 mm$/],
  [edited({ mazeWidth: 15.5 }), /mazeWidth is 15.5, but must be a whole number from 1 to 64 cells/],
  [SAVED.replace("trackMm", "trakMM"), /^line 16: no field is called "trakMM" \(did you mean trackMm\?\)/],
  [SAVED.replace("clearanceMm", "clear"), /did you mean clearanceMm/],
  [edited({ colour: 1 }), /no field is called "colour"$/],
  [SAVED.replace('"gripG"', '"trackMm": 70, "gripG"'), /line 17: trackMm is given twice/],
  [SAVED.replace("77.4,", "77.4"), /line 17: this is not JSON: comma expected/],
  [edited({ version: 2, wings: 2 }), /version 2: it needs a newer micromouse/],
  [edited({ version: undefined }), /version is missing/],
  [edited({ sideIrXMm: 90 }), /^line \d+: sideIrXMm puts its sensors outside the robot's outline$/],
  [edited({ irCounts: undefined }), /^irCounts is missing/],
  [edited({ mazeWidth: 8 }), /goalX is 7 cells, but must be at most 6/],
  [edited({ goalX: 0, goalY: 0 }), /cannot hold the start/],
  [edited({ cellMm: 90 }), /cellMm is 90 mm, but .* needs 143 to turn round$/],
  [edited({ clearanceMm: 50 }), /clearanceMm is 50 mm, but must be at most 43.5/],
  [edited({ flatVolts: 7.2 }), /flatVolts is 7.2 V, but must be below batteryLowVolts/],
  [edited({ batteryVoltsPerCount: 0.001 }), /batteryHighVolts .* ADC/],
  [edited({ downforceG: 1, batteryVoltsPerCount: 0 }), /a fan needs a battery divider/],
  [edited({ accelCountsPerG: 2048 }), /there is no gyro chip to read it from/],
  [edited({ skidGain: 100 }), /accelCountsPerG is 0, so no skid can be felt/],
  ["{", /not JSON: close brace expected at the end/],
  ["[]", /one JSON object/],
  ["null", /one JSON object/],
  ["[".repeat(50_000), /too big/],
])("refusal %#", (text, cause) => {
  expect(() => parseRobot(text)).toThrow(cause);
});

test("problems come by field for a form", () => {
  const robot = { ...PRESETS.racer, gripG: NaN, steerGain: 0 };
  expect(findRobotProblems(robot).map(({ path }) => path)).toEqual([["gripG"], ["steerGain"]]);
  expect(() => checkRobot(robot)).toThrow(/gripG is NaN/);
  expect(findRobotProblems(PRESETS.racer)).toEqual([]);
});

test("a mutated file gives a robot or a refusal", () => {
  const mutation = fc.tuple(fc.nat(SAVED.length), fc.nat(12), fc.string({ maxLength: 4 }));
  const property = fc.property(mutation, ([at, cut, insert]) => {
    try {
      parseRobot(SAVED.slice(0, at) + insert + SAVED.slice(at + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
