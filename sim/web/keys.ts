import { redo, undo } from "./state/board";
import { fitView, toggleFollow, zoomBy } from "./state/camera";
import { openFromShelf, shelf } from "./state/files";
import { changeRate, seek, step, stopAnimation, togglePlay } from "./state/player";

export const ZOOM_STEP = 1.4;

const KEYS: Record<string, ((shift: boolean) => void) | undefined> = {
  " ": togglePlay,
  arrowleft: (shift) => step(-1, shift),
  arrowright: (shift) => step(1, shift),
  arrowup: () => changeRate(1),
  arrowdown: () => changeRate(-1),
  home: () => seek(0),
  end: () => seek(Infinity),
  escape: stopAnimation,
  q: stopAnimation,
  f: toggleFollow,
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  "0": fitView,
  pageup: () => openFromShelf(shelf.value.at - 1),
  pagedown: () => openFromShelf(shelf.value.at + 1),
};

const WITH_CONTROL: typeof KEYS = { z: (shift) => (shift ? redo() : undo()), y: redo };

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    if (target.matches("input[type=number], select")) return key === "escape" ? target.blur() : undefined;
    if (key === " " && target.matches("button, summary, input:not([type=range])")) return;
    const action = (event.ctrlKey || event.metaKey ? WITH_CONTROL : event.altKey ? {} : KEYS)[key];
    if (!action) return;
    if (key !== "escape") event.preventDefault();
    action(event.shiftKey);
  });

  // A control keeps the focus only if the keyboard gave it, so that Space still plays after a click.
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", () => (pointing = false));
  const release = (selector: string) => (): void => {
    const focused = document.activeElement as HTMLElement | null;
    if (pointing && focused?.matches(selector)) focused.blur();
  };
  addEventListener("click", release("button, summary, input[type=checkbox]"));
  addEventListener("change", release("select"));
}
