// `calibrate --from`: reads a pulled folder, and says what its races teach.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatRobot } from "../../robot/file";
import type { Robot } from "../../robot/robot";
import { ROBOT_FIELDS, SETTINGS } from "../../robot/settings";
import { alignTable } from "../bench/tables";
import { isLogFile, readPulled } from "../board/pulled-folder";
import { learnFromRaces, type Lesson } from "../calibrate/races";
import { checkOutput } from "./check-output";
import { aboutFile, writeOutput } from "./files";
import { note, print } from "./messages";
import { quote } from "./replay";

const JSON_VERSION = 1;

function settingsTable(before: Robot, after: Robot): string[][] {
  const changed = ROBOT_FIELDS.filter((name) => before[name] !== after[name]);
  const rows = changed.map((name) => [name, `${before[name]}`, `${after[name]}`, SETTINGS[name].unit]);
  return [["Setting", "Was", "Is", "Unit"], ...rows];
}

function runsTable({ runs }: Lesson): string[][] {
  const show = (seconds: number | null, real: number | null = null): string => {
    if (seconds === null) return "failed";
    const percent = real && 100 * (seconds / real - 1);
    return seconds.toFixed(3) + (percent === null ? "" : ` (${percent > 0 ? "+" : ""}${percent.toFixed(1)}%)`);
  };
  return [
    ["Run", "Pace", "Real (s)", "Predicted before", "Predicted after"],
    ...runs.map(({ file, pace, real, before, after }) => [
      file,
      `${pace}`,
      show(real),
      show(before, real),
      show(after, real),
    ]),
  ];
}

export function calibrateFromRaces(folder: string, output: string, json?: boolean): void {
  const names = aboutFile(folder, () => readdirSync(folder)).filter(isLogFile);
  const paths = names.map((name) => join(folder, name));
  checkOutput(output, paths, "robot file");
  const texts = paths.map((path) => aboutFile(path, () => readFileSync(path, "utf8")));
  const log = aboutFile(folder, () => readPulled(Object.fromEntries(names.map((name, at) => [name, texts[at]]))));
  const lesson = aboutFile(folder, () => learnFromRaces(log));
  const grip = `${lesson.shownGripG.toFixed(2)} g`;
  const heading = [
    lesson.slid
      ? `Learned from ${folder}: the tyres slid at ${grip}.`
      : `Learned from ${folder}: the tyres gave ${grip} and held, so gripG and the pace stay as they were.`,
    `Next: npx micromouse flash --robot ${quote(output)}`,
  ];
  for (const line of heading) (json ? note : print)(line);
  if (json) print(JSON.stringify({ version: JSON_VERSION, output, ...lesson }));
  else for (const rows of [settingsTable(log.robot, lesson.robot), runsTable(lesson)]) print(`\n${alignTable(rows)}`);
  writeOutput(output, formatRobot(lesson.robot));
  note(`wrote ${output}`);
}
