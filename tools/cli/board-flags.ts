// What `flash` and `pull` share.
import type { Command } from "commander";
import { openAdapterLink, type OpenAt } from "../board/adapter-link";
import { openLink } from "../board/cli-link";
import { BoardError, CONSOLE_BAUD, type Link } from "../board/link";
import { findPort } from "../board/ports";
import { wholeNumber } from "./flags";
import { ExitStatus, note, raiseExitStatus } from "./messages";

export interface BoardFlags {
  port?: string;
  baud: number;
}

export const addBoardOptions = (command: Command): Command =>
  command
    .option("-p, --port <port>", "the board's serial port (default: the one board that is plugged in)")
    .option("--baud <rate>", "for a serial adapter or a Bluetooth module", wholeNumber(1200, 2_000_000), CONSOLE_BAUD);

/** Runs `action` on an open link, and reports any failure of the board. */
export async function withBoard(
  flags: BoardFlags & { interrupt?: boolean },
  action: (link: Link) => Promise<void>,
): Promise<void> {
  let link: Link | undefined;
  try {
    const { path, board } = await findPort(flags.port);
    const open: OpenAt = (options) => openLink(path, { ...flags, onBusy: note, ...options });
    link = await (board?.transferBaud ? openAdapterLink(open, board, flags.baud) : open({ baud: flags.baud }));
    await action({ ...link, isCable: !!board });
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    note(error.message);
    raiseExitStatus(ExitStatus.NotFinished);
  } finally {
    await link?.close();
  }
}
