import { fitView, panBy, toggleFollow, zoomIn, zoomOut } from "./state/camera";
import { stopRobot } from "./state/connection";
import { turnTo } from "./state/files";
import { goToNextIncident } from "./state/incidents";
import { changeRate, seek, step, stopAnimation, togglePlay } from "./state/player";
import { shelf } from "./state/shelf";
import { redo, undo } from "./state/undo";

const PAN_PX = 60;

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
  c: () => goToNextIncident(),
  w: () => panBy(0, PAN_PX),
  a: () => panBy(PAN_PX, 0),
  s: () => panBy(0, -PAN_PX),
  d: () => panBy(-PAN_PX, 0),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  "0": fitView,
  pageup: () => turnTo(shelf.value.at - 1),
  pagedown: () => turnTo(shelf.value.at + 1),
};

const WITH_CONTROL: typeof KEYS = { z: (shift) => (shift ? redo() : undo()), y: redo };

export function listenForKeys(): void {
  // Before any field can take the key for itself.
  addEventListener("keydown", ({ key }) => key === "Escape" && stopRobot(), { capture: true });
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    const control = event.ctrlKey || event.metaKey;
    // While a value is being typed, Ctrl+Z belongs to its text.
    if (target.matches(control ? "[data-typing=true]" : "input[type=text], select"))
      return key === "escape" ? target.blur() : undefined;
    if (event.defaultPrevented) return;
    if (key === " " && target.matches("button, summary, input:not([type=range])")) return;
    const action = (control ? WITH_CONTROL : event.altKey ? {} : KEYS)[key];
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
