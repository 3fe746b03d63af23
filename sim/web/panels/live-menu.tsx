// The robot's own menu, in the timeline's place.
import type { JSX } from "preact";
import { percentOf } from "../../../firmware/app/menu";
import { Item } from "../../../firmware/app/panel";
import { canCommand, openLastRun, startItem, startsByHand } from "../state/commands";
import { session, SIMULATED } from "../state/connection";

const RUNS = Array.from({ length: Item.Forget - Item.Run }, (_, at) => Item.Run + at);

export function LiveMenu(): JSX.Element {
  const disabled = !canCommand.value;
  const hasHand = session.value?.choice.name !== SIMULATED;
  const start = (item: Item, label: string, title: string): JSX.Element => (
    <button {...{ disabled, title }} onClick={() => startItem(item, hasHand && startsByHand.value)}>
      {label}
    </button>
  );
  const forget = (): unknown => confirm("Erase the map that the robot has saved?") && startItem(Item.Forget, false);
  return (
    <footer class="menu">
      {start(Item.Calibrate, "Calibrate", "Turns in the start cell, to learn the walls' brightness")}
      {start(Item.SearchOnly, "Search", "Maps the maze, with no fast run after it")}
      {start(Item.Search, "Contest", "A search and its fast runs, or the rest of a contest that was stopped")}
      <span>Fast run</span>
      {RUNS.map((item) => start(item, `${percentOf(item)}%`, "One fast run, at this share of its full pace"))}
      {hasHand && (
        <label title="It waits for its button and a hand, so you can unplug it first">
          <input
            type="checkbox"
            checked={startsByHand.value}
            onChange={({ currentTarget }) => (startsByHand.value = currentTarget.checked)}
          />
          Start by hand
        </label>
      )}
      <button disabled={disabled} onClick={forget}>
        Forget map
      </button>
      <button class="primary" disabled={disabled} title="Reads the black box" onClick={openLastRun}>
        Open last run
      </button>
    </footer>
  );
}
