// The files that `pull` writes. docs/formats.md describes them.
import { rulesOf, scoreOf } from "../../firmware/app/rules";
import { formatRobot } from "../../robot/file";
import { formatMap } from "../../sim/maze/formats/text";
import { decodeTake, nameTakes, takeFiles } from "../../sim/log/black-box";
import type { Pulled } from "./pull";
import type { PulledLog } from "./pulled-folder";
import { telemetryFormatter, telemetryHeader } from "../../sim/log/telemetry";

const RUNS_VERSION = 2;

function formatRuns({ robot, runs }: Pulled): string {
  const rules = rulesOf(robot.rules ?? "japan", robot);
  const lines = runs.map(([ms, startMs, percent, touched, fault]) => {
    const [seconds, score] = ms ? [ms / 1000, scoreOf(rules, ms / 1000, startMs / 1000, !!touched).toFixed(3)] : [];
    return `${[percent ? "fast" : "search", seconds, startMs / 1000, percent, touched, score, RUNS_VERSION, fault]}\n`;
  });
  return `kind,seconds,started_at,pace,touched,score,version,fault\n${lines.join("")}`;
}

/** The text of each file, by its name. */
export function pullFiles(pulled: Pulled): Record<string, string> {
  const { robot, map, telemetry, runs, takes } = pulled;
  return {
    "maze.map": formatMap(map),
    "robot.json": formatRobot(robot),
    "telemetry.csv": telemetryHeader(robot) + telemetryFormatter(robot)(telemetry),
    ...(runs.length && { "runs.csv": formatRuns(pulled) }),
    ...takeFiles(robot, takes),
  };
}

/** What `readPulled` makes of those files, even of settings that a robot file may not have. */
export const logOf = ({ robot, map, takes }: Pulled): PulledLog => ({
  robot,
  map,
  takes: nameTakes(robot, takes).map(([file, take]) => ({ file, ...decodeTake(take, robot) })),
});
