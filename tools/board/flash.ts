// Replaces the board's kernel and program, and carries its records over into an otherwise empty Storage.
import { LOG_OFFSET } from "../../firmware/calibrate/format";
import type { Board } from "../../hal/board";
import { boardOf } from "../../hal/boards";
import { FileName } from "../../hal/espruino/board-file";
import { type Image, OwnCode, spareBytes, type StorageFile } from "../../hal/espruino/host/image";
import { InputError } from "../../robot/input-error";
import { describeMaze } from "../../robot/maze-settings";
import { FIRST_STRATEGY_MARK, OLD_KERNEL_FILE } from "../../robot/migrate/programs";
import { readSaved } from "../../robot/migrate/records";
import type { RobotFile } from "../../robot/schema";
import { withChanges } from "../../robot/sensors";
import { formatMap } from "../../sim/maze/formats/text";
import { readLog } from "../calibrate/log";
import { aboutFile } from "../cli/files";
import { Backups, fileOf, type Holdings } from "./backup";
import { readTakes, takeFiles } from "../../sim/log/black-box";
import { flashedRobot, keptRobot, mazeUnderPractice, reclaimRecords } from "./kept";
import { BoardError, inBulk, type Link } from "./link";
import { isPageFree, isUnreadCalibration, readLogPage, testPage, UNREAD_LOG, writeKernel } from "./log-page";
import { hasMouse } from "./mouse";
import { boardOn, startProgram, stopProgram } from "./program";
import { pullMap, readRobot } from "./pull";
import { chunksOf, readFile, STORAGE, verifyFile, writeFile } from "./storage";

export interface FlashJob {
  /** Without one, the board keeps the settings that it has. */
  robot?: RobotFile;
  /** Changes the settings that the board has. */
  change?(robot: RobotFile): RobotFile;
  filesFor(robot: RobotFile): Image;
  backupFolder: string;
  dryRun?: boolean;
  /** The builder's own code that `filesFor` includes. */
  ownCode?: OwnCode[];
  note(message: string): void;
  /** Returns the function to call as each chunk is written. */
  startProgress?(chunks: number): () => void;
}

const OLDEST = { name: "2v29", major: 2, minor: 29 };
const MOUSE_FILES: string[] = [FileName.Program, FileName.Robot, FileName.Records, OLD_KERNEL_FILE];

async function checkBoard(link: Link, robot?: RobotFile): Promise<Board> {
  const board = await boardOn(link);
  if (robot) checkSameBoard(robot, board);
  const version = await link.ask<string>("process.env.VERSION");
  const [major, minor] = version.split("v").map((part) => parseInt(part));
  if (!(major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor))) {
    throw new BoardError(`the board has Espruino ${version}: update it to ${OLDEST.name} or later`);
  }
  if (!(await link.ask(isPageFree(board))))
    throw new BoardError("this build of Espruino runs into the page that the kernel needs: install an official one");
  return board;
}

/** Another board's pins would be wrong, and its kernel could land on this one's Storage. */
function checkSameBoard(robot: RobotFile, board: Board): void {
  const wanted = boardOf(robot);
  if (wanted === board) return;
  const advice = `give --set board=${board.id}, or put "board": "${board.id}" in its file, and wire it as flash then lists`;
  throw new InputError(`the robot is for the ${wanted.name}, but this board is the ${board.name}: ${advice}`);
}

/** The settings of a mouse that does not start, as when the power failed while its black box was being emptied. */
function storedRobot(files: StorageFile[]): RobotFile | undefined {
  const flashed = flashedRobot(files);
  return flashed && withChanges(flashed, readSaved(fileOf(files, FileName.Records)).changes);
}

async function readHoldings(link: Link, running: boolean): Promise<Holdings> {
  const files: StorageFile[] = [];
  for (const name of await link.ask<string[]>(`${STORAGE}.list()`)) files.push(await readFile(link, name));
  const log = await readLogPage(link);
  const robot = running ? await readRobot(link) : storedRobot(files);
  return { files, robot, log: log.some((byte) => byte !== 255) ? log : undefined };
}

/** Whether `calibrate --read` has a log to read. One that it would refuse must not bar the way for good. */
function canBeRead({ log, robot }: Holdings): boolean {
  if (!log || !isUnreadCalibration(log)) return false;
  try {
    return !!readLog(log.subarray(LOG_OFFSET), robot!);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** What a builder must not be wrong about when the robot is put down. */
export const describeSetup = (robot: RobotFile): string =>
  `it is set for a ${describeMaze(robot)}, to search at ${robot.searchMmPerSecond} mm/s ` +
  `and race at ${Math.round(100 * robot.raceGripShare)}% of its grip`;

function noteLosses({ files, log }: Holdings, job: FlashJob): void {
  const program = fileOf(files, FileName.Program);
  for (const code of [OwnCode.Strategy, OwnCode.Hook]) {
    const isThere = program.includes(code) || (code === OwnCode.Strategy && program.includes(FIRST_STRATEGY_MARK));
    const [, name] = code.split(":");
    if (isThere && !job.ownCode?.includes(code))
      job.note(
        `drops your ${name} from the board, which goes to the backup with the old program: give --${name} to keep it`,
      );
  }
  if (log && isUnreadCalibration(log))
    job.note("erases a calibration's log that cannot be read now, which goes to the backup");
  else if (log) job.note("empties the black box, which goes to the backup");
  const ours = fileOf(files, FileName.Records).length ? MOUSE_FILES : [];
  const others = files.map(({ name }) => name).filter((name) => !ours.includes(name));
  if (others.length) job.note(`erases ${others.join(", ")} from Storage`);
}

async function install(link: Link, board: Board, { kernel, files }: Image, job: FlashJob): Promise<void> {
  const onChunk = job.startProgress?.([kernel, ...files.map(({ bytes }) => bytes)].flatMap(chunksOf).length);
  await inBulk(link, async () => {
    await writeKernel(link, board, kernel, onChunk);
    await link.ask(`${STORAGE}.eraseAll()`);
    for (const file of files) {
      await writeFile(link, file, onChunk);
      await verifyFile(link, file);
    }
  });
  await startProgram(link);
}

export async function flash(link: Link, job: FlashJob): Promise<void> {
  const board = await checkBoard(link, job.robot);
  const backups = new Backups(job.backupFolder, await link.ask("getSerial()"));
  const running = await hasMouse(link);
  if (running && (await link.ask("mouse.raw().busy"))) throw new BoardError("the mouse is busy: press its button");
  const interrupted = running ? undefined : backups.unfinished();
  if (interrupted) job.note("the last flash did not finish: taking the records and settings from its backup");
  const holdings = interrupted ?? (await inBulk(link, () => readHoldings(link, running)));
  if (running && canBeRead(holdings)) throw new BoardError(UNREAD_LOG);

  const given = job.robot ?? job.change?.(keptRobot(holdings));
  const robot = given ?? keptRobot(holdings);
  checkSameBoard(robot, board);
  const maze = job.robot ? undefined : mazeUnderPractice(holdings, robot);
  const { kernel, files } = job.filesFor({ ...robot, ...maze });
  const records = {
    name: FileName.Records,
    bytes: reclaimRecords(holdings, board, { ...job, robot: given, keepsMaze: !!maze }),
  };
  const storageBytes = await link.ask<number>(`${STORAGE}.getStats().totalBytes`);
  const spare = spareBytes({ ...board, storageBytes }, files);
  if (spare < 0)
    throw new BoardError(`the files need ${storageBytes - spare} bytes of Storage, and the board has ${storageBytes}`);
  job.note(describeSetup(robot));
  noteLosses(holdings, job);
  if (job.dryRun) return;

  if (!interrupted) {
    const takes = holdings.log ? takeFiles(holdings.robot ?? robot, readTakes(holdings.log)) : {};
    const names = Object.keys(takes).join(", ");
    // The page replays a run in the map that lies beside it.
    if (names && running) takes["maze.map"] = formatMap(await pullMap(link, holdings.robot!));
    const backup = aboutFile(job.backupFolder, () => backups.begin(holdings, takes));
    const saved = names && `, with the black box as ${names}`;
    job.note(`a copy of what the board held is in ${backup}${saved}`);
  }
  // The tick runs from the page, so it must stop before the erase.
  await stopProgram(link);
  if (!(await link.ask(testPage(board)))) {
    await link.ask("load()");
    if (!interrupted) backups.finish();
    throw new BoardError(
      `this ${board.name} has no sound page of flash for the kernel, so its Storage is left as it was`,
    );
  }
  await install(link, board, { kernel, files: [records, ...files] }, job);
  backups.finish();
}
