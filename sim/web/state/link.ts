// Keeps the address bar and the page in step.
import { batch, computed, effect, signal } from "@preact/signals";
import { InputError } from "../../../robot/input-error";
import { formatAddress, parseAddress } from "./address";
import { board, replaceBoard } from "./board";
import type { Case } from "./case";
import { change } from "./history";
import { attempt, notice, tell } from "./notice";
import { show } from "./player";
import { restoreShelf, shelfToKeep } from "./reload";
import { look, tuning } from "./settings";
import { entry, entryOf, shelve } from "./shelf";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 150;

const shownCase = computed((): Case => ({ board: board.value, tuning: tuning.value, look: look.value }));
/** What was on show when an address was refused. That address stays, to be corrected, until something changes. */
const shownAtRefusal = signal<Case | null>(null);

/** With `first`, there is nothing earlier to go back to. */
function openAddress(hash: string, first: boolean): Promise<boolean> {
  return attempt("This address cannot be used", () => {
    const found = parseAddress(hash);
    const differs = (part: Partial<Case>): boolean =>
      formatAddress({ ...shownCase.value, ...part }) !== formatAddress(shownCase.value);
    batch(() => {
      if (first || entry.value.replay.value) shelve([entryOf(found.board)]);
      else if (differs({ board: found.board })) replaceBoard(found.board);
      if (differs({ look: found.look })) change(look, found.look, first);
      if (differs({ tuning: found.tuning })) change(tuning, found.tuning, first);
      show(found.board.carving ? "carve" : "contest", true);
    });
  });
}

/** Opens the address in the bar, or else `usual`, which is what the command line was given. */
export async function followAddress(usual: string): Promise<void> {
  const follow = async (first: boolean): Promise<void> => {
    notice.value = null;
    const worked = await openAddress(location.hash || usual, first);
    if (!worked && first) await openAddress(usual, first);
    if (first) restoreShelf(history.state);
    shownAtRefusal.value = worked ? null : shownCase.value;
    if (!worked) tell("The case on show is not the one in the address.");
  };
  await follow(true);
  addEventListener("hashchange", ({ newURL }) => {
    // The delayed write below may have come between the change and its event.
    history.replaceState(null, "", newURL);
    void follow(false).then(() => history.replaceState(shelfToKeep(), ""));
  });
  effect(() => {
    const [shown, kept] = [shownCase.value, shelfToKeep()];
    const isRefused = shown === shownAtRefusal.value;
    const write = (): void => history.replaceState(kept, "", isRefused ? null : formatAddress(shown));
    const timer = setTimeout(write, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
}

export async function copyLink(): Promise<void> {
  notice.value = null;
  await attempt("The link was not copied", async () => {
    if (!isSecureContext) throw new InputError("a page over plain http may not copy: take it from the address bar");
    await navigator.clipboard.writeText(location.origin + location.pathname + formatAddress(shownCase.value));
    tell("Link copied. It holds the maze, seed and settings, and opens wherever this page is served.");
    if (entry.value.replay.value) tell("It does not hold the replay: send its files for that.");
    else if (tuning.value.strategy === "own") tell("It does not hold your strategy: send its file too.");
  });
}
