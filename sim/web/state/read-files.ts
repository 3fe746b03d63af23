// Works out what a set of files holds. Nothing is uploaded: the browser reads them itself.
import { parseRobot } from "../../../robot/file";
import { InputError } from "../../../robot/input-error";
import type { RobotFile } from "../../../robot/schema";
import { decodeMaze, mayBeMaze } from "../../maze/formats/read";
import { FORMATS } from "../../maze/formats/write";
import { NO_ROWS, parseTelemetry, type Telemetry } from "../record/telemetry";
import { type Board, checkFitsPage } from "./case";
import { isRefusal } from "./notice";

/** An hour of telemetry at 50 rows a second is about 15 MB. */
const MAX_FILE_MB = 32;
const HEAD_BYTES = 1000;
export const MAZE_EXTENSION = new RegExp(`\\.(${Object.keys(FORMATS).join("|")}|h)$`, "i");

export interface Picked {
  /** With the folders that were opened. */
  path: string;
  file: File;
}

/** Whether its name, or a folder's below the one that was opened, starts with a dot. A Mac leaves `._NAME` beside each file. */
export const isHidden = (path: string): boolean => /\/\.|^\._/.test(path);

/** A file has its content, or else the cause of its refusal. */
export interface Read<T> {
  path: string;
  content?: T;
  refusal?: string;
}

export interface Found {
  mazes: Read<Board>[];
  robots: Read<RobotFile>[];
  logs: Read<Telemetry>[];
}

async function read<T>({ path, file }: Picked, parse: (bytes: Uint8Array, name: string) => T): Promise<Read<T>> {
  try {
    if (file.size > MAX_FILE_MB * 1e6) throw new InputError(`the page opens files of at most ${MAX_FILE_MB} MB`);
    return { path, content: parse(new Uint8Array(await file.arrayBuffer()), file.name) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { path, refusal: `${path}: ${error.message}` };
  }
}

const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function parseBoard(bytes: Uint8Array, name: string): Board {
  const notes: string[] = [];
  const maze = decodeMaze(bytes, { onNote: (note) => notes.push(note) });
  checkFitsPage(maze);
  if (!maze.goals.length) notes.push("no goal is marked, so the centre is assumed");
  return { name, maze, notes };
}

/** A live log has whatever name it was given, and a CSV may be telemetry, a maze or some other table. */
async function kindOf(file: File, inFolder: boolean): Promise<keyof Found | undefined> {
  if (/\.jsonc?$/i.test(file.name)) return "robots";
  if (file.name === "telemetry.csv") return "logs";
  const isCsv = /\.csv$/i.test(file.name);
  if (inFolder && !isCsv) return MAZE_EXTENSION.test(file.name) ? "mazes" : undefined;
  // An unreadable file is reported when it is opened.
  const head = new Uint8Array(
    await file
      .slice(0, HEAD_BYTES)
      .arrayBuffer()
      .catch(() => []),
  );
  if (/planned[ _]speed/i.test(textOf(head))) return "logs";
  if (!isCsv || mayBeMaze(head)) return "mazes";
  return inFolder ? undefined : "logs";
}

/** Of a folder, it leaves out the files that are plainly something else. */
export async function readFiles(files: Picked[], inFolder: boolean): Promise<Found> {
  const found: Found = { mazes: [], robots: [], logs: [] };
  const { compare } = new Intl.Collator("en", { numeric: true });
  const isPull = files.some(({ file }) => file.name === "telemetry.csv");
  for (const picked of files.toSorted((a, b) => compare(a.path, b.path))) {
    // Whoever picks all the files of a pull gets its table of times too.
    if (isPull && picked.file.name === "runs.csv") continue;
    const kind = await kindOf(picked.file, inFolder);
    if (kind === "robots") found.robots.push(await read(picked, (bytes) => parseRobot(textOf(bytes))));
    if (kind === "logs") found.logs.push(await read(picked, (bytes) => parseTelemetry(textOf(bytes))));
    if (kind === "mazes") found.mazes.push(await read(picked, parseBoard));
  }
  // A robot that has not moved since power-up has an empty ring, and the rest of its pull is none the worse.
  if (files.length > 1)
    found.logs = found.logs.filter(({ refusal }) => !refusal?.endsWith(`telemetry.csv: ${NO_ROWS}`));
  return found;
}
