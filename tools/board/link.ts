// What the command line and the page can ask of a board, whatever carries the bytes.

/** The board, or the way to it, has failed. */
export class BoardError extends Error {}

export class NoAnswer extends BoardError {}

export interface Link {
  /** Evaluates one line of ASCII on the board, and returns its value through JSON. */
  ask<T>(expression: string): Promise<T>;
  close(): void | Promise<void>;
  /** Whether it is known to end at a board's own USB socket. */
  isCable?: boolean;
  /** Runs `work` at a higher baud rate, if the link has one. */
  hurry?<T>(work: () => Promise<T>): Promise<T>;
}

/** Espruino's, after every reset. */
export const CONSOLE_BAUD = 9600;

export const isOnUsb = async (link: Link): Promise<boolean> => (await link.ask("E.getConsole()")) === "USB";

/** For a long transfer. It must not call `reset()` or `load()`, which put the baud rate back. */
export const inBulk = <T>(link: Link, work: () => Promise<T>): Promise<T> => (link.hurry ? link.hurry(work) : work());

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
