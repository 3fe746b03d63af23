// Whether the mouse's firmware is running.
import { BoardError, type Link } from "./link";

/** Of `mouse.raw()`: today's, and the oldest whose telemetry is laid out as today's is. */
const RAW_VERSION = 5;
const OLDEST_READ = 3;

async function rawVersion(link: Link): Promise<number> {
  const version = await link.ask<number>("global.mouse&&mouse.raw?mouse.raw().version:0");
  if (version > RAW_VERSION) throw new BoardError("the board's firmware needs a newer micromouse");
  return version;
}

export const hasMouse = async (link: Link): Promise<boolean> => !!(await rawVersion(link));

/** Returns the version of `mouse.raw()`. */
export async function needMouse(link: Link): Promise<number> {
  const version = await rawVersion(link);
  if (!version) throw new BoardError("the mouse's firmware is not running: power it up again, or flash");
  if (version < OLDEST_READ)
    throw new BoardError(
      "the board runs the first release: flash it first, which keeps its map, settings and calibration",
    );
  return version;
}

export class MouseBusy extends BoardError {}

/** For long answers, which hold up the app. The board refuses each once a job has begun, as one may by the button. */
export const whileStanding = (link: Link): Link => ({
  ...link,
  async ask<T>(expression: string) {
    const answer = await link.ask<[T] | 0>(`mouse.raw().busy?0:[${expression}]`);
    if (!answer) throw new MouseBusy("the mouse is busy: stop it first");
    return answer[0];
  },
});
