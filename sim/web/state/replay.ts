// A real robot's run. It holds its own map and robot, so nothing that is opened or changed later can alter it.
import { diagnose } from "../../diagnosis/diagnose";
import type { Diagnosis } from "../../diagnosis/diagnosis";
import type { LoggedTake } from "../../diagnosis/moments";
import { createMaze } from "../../maze/maze";
import type { RobotFile } from "../../../robot/schema";
import type { Board } from "./case";

export interface Replay {
  path: string;
  rows: Float32Array<ArrayBuffer>;
  map: Board;
  robot: RobotFile;
  /** The pace of a fast run, or 0. */
  percent: number;
  /** All that its folder holds, and which of them it is. */
  takes: LoggedTake[];
  at: number;
  /** Absent if the telemetry came without that file, and something stands in for it. */
  mapPath?: string;
  robotPath?: string;
}

export const blankMap = ({ mazeWidth, mazeHeight }: RobotFile): Board => ({
  name: "no map",
  maze: createMaze(mazeWidth, mazeHeight, "unknown"),
});

/** If a fault ended it. Another robot's settings would get the blame, so it needs its own. */
export const diagnoseReplay = ({ robot, robotPath, map, takes, at }: Replay): Diagnosis | undefined =>
  robotPath && takes[at].fault ? diagnose({ robot, map: map.maze, takes }, at) : undefined;
