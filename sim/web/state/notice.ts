import { effect, signal } from "@preact/signals";
import { InputError } from "../../../robot/input-error";
import { BoardError } from "../../../tools/board/link";

const NOTE_MS = 8000;

/** The message above the maze. An error stays until it is dismissed or the next action replaces it. */
export const notice = signal<{ text: string; isError: boolean } | null>(null);

effect(() => {
  if (!notice.value || notice.value.isError) return;
  const timer = setTimeout(() => (notice.value = null), NOTE_MS);
  return () => clearTimeout(timer);
});

/** Adds a line, since one action may have several things to say. */
export function tell(text: string, isError = false): void {
  const earlier = notice.peek();
  notice.value = earlier
    ? { text: `${earlier.text}\n${text}`, isError: isError || earlier.isError }
    : { text, isError };
}

/** The browser reports an unreadable file as a DOMException. */
export const isRefusal = (error: unknown): error is Error =>
  error instanceof InputError || error instanceof BoardError || error instanceof DOMException;

/** Runs an action on the user's input, and shows the cause if it is refused. Returns whether it worked. */
export async function attempt(subject: string, action: () => void | Promise<void>): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    tell(`${subject}: ${error.message}`, true);
    return false;
  }
}
