import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { hindrance, runLine } from "../state/commands";
import { print, printed } from "../state/connection";
import { Log } from "./log";

/** It must fit Espruino's input buffer. */
const LONGEST_LINE = 500;

const history: string[] = [];

export function LiveConsole(): JSX.Element {
  const recalled = useRef(history.length);
  function onKeyDown({ key, currentTarget: input }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (key === "Enter" && input.value.trim()) {
      if (hindrance.value) return print(`Not sent: ${hindrance.value}`);
      recalled.current = history.push(input.value);
      void runLine(input.value);
    } else if (key === "ArrowUp") recalled.current = Math.max(0, recalled.current - 1);
    else if (key === "ArrowDown") recalled.current = Math.min(history.length, recalled.current + 1);
    else return;
    input.value = history[recalled.current] ?? "";
  }
  return (
    <div class="console">
      <Log label="The robot's console" lines={printed.value} />
      <input
        type="text"
        aria-label="Console"
        placeholder="mouse.help()"
        autocomplete="off"
        spellcheck={false}
        maxLength={LONGEST_LINE}
        data-typing
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
