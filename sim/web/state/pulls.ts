// Joins telemetry to the map and the robot file that lie beside it.
import type { RobotFile } from "../../../robot/schema";
import { isTakeFile } from "../../log/black-box";
import { rowsFor, takeOf } from "../record/telemetry";
import type { Found, Read } from "./read-files";
import { blankMap, type Replay } from "./replay";

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The file with the name that `pull` gives, or else, if the telemetry was read, the only one that can be meant. */
function beside<T>(log: Read<unknown>, files: Read<T>[], name: string): Read<T> | undefined {
  const folder = folderOf(log.path);
  const usable = files.filter(({ path, content }) => content && folderOf(path) === folder);
  return (
    files.find(({ path }) => path === folder + name) ?? (log.content && usable.length === 1 ? usable[0] : undefined)
  );
}

/** `parts` are the files that belong to some telemetry. They are not to be opened without it, even if it is refused. */
export function findPulls(found: Found, usualRobot: RobotFile): { replays: Replay[]; parts: Set<Read<unknown>> } {
  const replays: Replay[] = [];
  const parts = new Set<Read<unknown>>();
  for (const log of found.logs) {
    const [map, robotFile] = [beside(log, found.mazes, "maze.map"), beside(log, found.robots, "robot.json")];
    for (const part of [log, map, robotFile]) if (part) parts.add(part);
    if (!log.content) continue;
    const robot = robotFile?.content ?? usualRobot;
    const rows = rowsFor(log.content, robot);
    // The ring repeats the end of the black box, and loose files may be of other robots.
    const sibling = replays.find(({ path }) => isTakeFile(path) && folderOf(path) === folderOf(log.path));
    const takes = (isTakeFile(log.path) && sibling?.takes) || [];
    replays.push({
      path: log.path,
      rows,
      takes,
      at: takes.push(takeOf(log.path, log.content.percent, rows)) - 1,
      map: map?.content ?? blankMap(robot),
      robot,
      percent: log.content.percent,
      mapPath: map?.content && map.path,
      robotPath: robotFile?.content && robotFile.path,
    });
  }
  return { replays, parts };
}
