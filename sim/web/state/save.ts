import { encodeMaze, type MazeFormat } from "../../maze/formats/write";
import { formatRobot } from "../../../robot/file";
import { describeMaze } from "../../../robot/maze-settings";
import { board, maze } from "./board";
import { attempt, notice, tell } from "./notice";
import { MAZE_EXTENSION } from "./read-files";
import { isSetFor } from "./robot-maze";
import { tunedRobot, tuning } from "./settings";
import { entry } from "./shelf";

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export async function saveMaze(format: MazeFormat): Promise<void> {
  const name = `${board.value.name.replace(MAZE_EXTENSION, "")}.${format}`;
  notice.value = null;
  await attempt(name, () => {
    const { bytes, warnings } = encodeMaze(maze.value, format);
    download(name, bytes.slice());
    // A format that left something out has not saved it.
    if (!warnings.length) entry.value.saved.value = board.value;
    for (const warning of warnings) tell(`${name}: ${warning}`);
  });
}

/** Says where the file differs from the screen. `refused` has the value in force of each field that shows another. */
export function saveRobot(refused: { name: string; value: number }[]): void {
  const { robot, strategy } = tuning.value;
  download("robot.json", formatRobot(tunedRobot.value));
  notice.value = null;
  const warn = (text: string): void => tell(`robot.json ${text}.`, true);
  for (const { name, value } of refused) warn(`has ${name} ${value}, not the refused value in its field`);
  if (!isSetFor(robot, maze.value))
    warn(`is for a ${describeMaze(robot)}, not for the maze on show. To change that, see Maze in the Robot tab`);
  if (strategy === "own") warn("cannot hold your own strategy: give its file to run and flash with --strategy");
}
