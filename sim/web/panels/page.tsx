import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { openDropped } from "../state/drop";
import { stage } from "../state/player";
import { measuresFolded } from "../state/preferences";
import { Header } from "./header";
import { LiveMenu } from "./live-menu";
import { LivePanel } from "./live-panel";
import { Plots } from "./plots";
import { ProgramLog } from "./program-log";
import { Results } from "./results";
import { Settings } from "./settings";
import { StageView } from "./stage";
import { Transport } from "./transport";

const Measures = (): JSX.Element => (
  <>
    <Results />
    <ProgramLog />
    <Plots />
  </>
);

export function Page(): JSX.Element {
  const isLive = stage.value === "live";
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
      <aside class="measures" hidden={!!measuresFolded.value}>
        {isLive ? <LivePanel /> : <Measures />}
      </aside>
      {isLive ? <LiveMenu /> : <Transport />}
      {dropping.value && <div class="drop">Drop mazes, a folder, a robot file or telemetry</div>}
    </div>
  );
}
