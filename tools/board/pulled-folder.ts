// Reads back the files that `pull` writes.
import { parseRobot } from "../../robot/file";
import { InputError } from "../../robot/input-error";
import type { RobotFile } from "../../robot/schema";
import { diagnoseEach, type Log } from "../../sim/diagnosis/diagnose";
import type { Diagnosis } from "../../sim/diagnosis/diagnosis";
import type { LoggedTake } from "../../sim/diagnosis/moments";
import { isTakeFile } from "../../sim/log/black-box";
import { decodeMaze } from "../../sim/maze/formats/read";
import { parseTelemetry, rowsFor, takeOf } from "../../sim/web/record/telemetry";

export interface PulledLog extends Log {
  robot: RobotFile;
  takes: (LoggedTake & { file: string })[];
}

export const isLogFile = (name: string): boolean => ["robot.json", "maze.map"].includes(name) || isTakeFile(name);

/** `files` has the text of each, by its name. */
export function readPulled(files: Record<string, string>): PulledLog {
  function read<T>(name: string, parse: (text: string) => T): T {
    if (!Object.hasOwn(files, name)) throw new InputError(`${name} is missing: give all that \`pull\` wrote`);
    try {
      return parse(files[name]);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
    }
  }
  const robot = read("robot.json", parseRobot);
  const names = Object.keys(files)
    .filter(isTakeFile)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const takes = names.map((file) => {
    const telemetry = read(file, parseTelemetry);
    return { file, ...takeOf(file, telemetry.percent, rowsFor(telemetry, robot)) };
  });
  return { robot, map: read("maze.map", decodeMaze), takes };
}

/** Of each stop in the black box, with the file that it is in. */
export const diagnosePulled = (log: PulledLog): (Diagnosis & { file: string })[] =>
  diagnoseEach(log).flatMap((diagnosis, at) => (diagnosis ? { file: log.takes[at].file, ...diagnosis } : []));
