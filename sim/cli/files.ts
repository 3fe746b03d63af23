import { readFileSync, statSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { parseText } from "../maze/formats/text";
import { InputError } from "../maze/input-error";
import type { Maze } from "../maze/maze";

/** About twice the text of the largest maze. */
const MAX_FILE_MB = 64;

/** Turns a refusal, or the system's own error, into an InputError that names the file. */
export function aboutFile<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const systemCause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    const cause = error instanceof InputError ? error.message : systemCause;
    throw cause ? new InputError(`${path}: ${cause}`) : error;
  }
}

export function readMaze(path: string): Maze {
  return aboutFile(path, () => {
    const file = statSync(path);
    if (file.isDirectory()) throw new InputError("this is a folder: name the maze files in it");
    if (file.size > MAX_FILE_MB * 1e6) throw new InputError(`a maze file has at most ${MAX_FILE_MB} MB`);
    return parseText(readFileSync(path, "utf8"));
  });
}

export function writeOutput(path: string, content: string): void {
  aboutFile(path, () => writeFileSync(path, content));
}

/** Whether two paths lead to one existing file, through links or not. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    aboutFile(path, () => statSync(path, { bigint: true, throwIfNoEntry: false })),
  );
  return !!first && !!second && first.dev === second.dev && first.ino === second.ino;
}
