import { signal } from "@preact/signals";
import { InputError } from "../../maze/input-error";

/** The message above the maze. It stays until it is dismissed or the next action replaces it. */
export const notice = signal<{ text: string; isError: boolean } | null>(null);

export function tell(text: string, isError = false): void {
  notice.value = {
    text: notice.peek() ? `${notice.peek()?.text}\n${text}` : text,
    isError: isError || !!notice.peek()?.isError,
  };
}

/** Runs an action on the user's input, and shows the cause if it is refused. Returns whether it worked. */
export async function attempt(subject: string, action: () => void | Promise<void>): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    // The browser reports an unreadable file as a DOMException.
    if (!(error instanceof InputError || error instanceof DOMException)) throw error;
    tell(`${subject}: ${error.message}`, true);
    return false;
  }
}
