import { InputError } from "../input-error";

export const splitLines = (text: string): string[] => text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

/** `line` counts from 1. */
export const refuse = (line: number, cause: string): InputError => new InputError(`line ${line}: ${cause}`);

export const unexpected = (line: number, expected: string, found: string): InputError =>
  refuse(line, `expected ${expected}, found ${JSON.stringify(found.slice(0, 40))}`);
