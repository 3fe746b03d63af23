import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { openDropped } from "../state/files";
import { ContestPanel } from "./contest-panel";
import { Header } from "./header";
import { LookPanel } from "./look-panel";
import { MazePanel } from "./maze-panel";
import { Plots } from "./plots";
import { Results } from "./results";
import { RobotPanel } from "./robot-panel";
import { StageView } from "./stage";
import { Transport } from "./transport";

const PANELS = { Maze: MazePanel, Robot: RobotPanel, Contest: ContestPanel, Look: LookPanel };

function Settings(): JSX.Element {
  const chosen = useSignal<keyof typeof PANELS>("Maze");
  const Panel = PANELS[chosen.value];
  return (
    <aside class="settings">
      <div class="tabs" role="tablist">
        {(Object.keys(PANELS) as (keyof typeof PANELS)[]).map((name) => (
          <button role="tab" aria-selected={chosen.value === name} onClick={() => (chosen.value = name)}>
            {name}
          </button>
        ))}
      </div>
      <div class="panel" role="tabpanel" key={chosen.value}>
        <Panel />
      </div>
    </aside>
  );
}

export function Page(): JSX.Element {
  const dropping = useSignal(false);
  const hover = (event: DragEvent): void => {
    dropping.value = !!event.dataTransfer?.types.includes("Files");
    if (dropping.value) event.preventDefault();
  };
  const leave = ({ relatedTarget }: DragEvent): void => void (dropping.value &&= !!relatedTarget);
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    dropping.value = false;
    if (event.dataTransfer) void openDropped(event.dataTransfer);
  };
  return (
    <div class="page" onDragEnter={hover} onDragOver={hover} onDragLeave={leave} onDrop={drop}>
      <Header />
      <Settings />
      <StageView />
      <aside class="measures">
        <Results />
        <Plots />
      </aside>
      <Transport />
      {dropping.value && <div class="drop">Drop mazes, a folder, a robot file or telemetry</div>}
    </div>
  );
}
