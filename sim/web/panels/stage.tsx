// The middle of the page: the maze, with what it is doing above and its key below.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createMaze } from "../../maze/maze";
import { paintScene } from "../draw/scene";
import { board, editMaze, maze } from "../state/board";
import { canvasSize, fitView, following, toggleFollow, zoomIn, zoomOut } from "../state/camera";
import { notice } from "../state/notice";
import { show, type Stage, stage } from "../state/player";
import { measuresFolded } from "../state/preferences";
import { caption } from "./captions";
import { IconButton } from "./icons";
import { IncidentNote } from "./incident";
import { Legend } from "./legend";
import { listenToPointer } from "./pointer";

const STAGES: Record<Stage, string> = { carve: "Carve", solve: "Solve", contest: "Mouse", edit: "Edit", live: "Live" };

function choose(name: Stage): void {
  show(name);
  // That panel has the button that connects.
  if (name === "live") measuresFolded.value = null;
}

function Canvases(): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [behind, inFront] = frame.current!.querySelectorAll("canvas");
    const measure = (): void =>
      void (canvasSize.value = { widthPx: behind.clientWidth, heightPx: behind.clientHeight });
    new ResizeObserver(measure).observe(behind);
    measure();
    listenToPointer(inFront);
    paintScene(behind, inFront);
  }, []);
  return (
    <div class={`canvases ${stage.value}`} ref={frame} role="img" aria-label="The maze">
      <canvas />
      <canvas />
    </div>
  );
}

function Tools(): JSX.Element {
  const clear = (): void => editMaze({ ...maze.value, walls: createMaze(maze.value.width, maze.value.height).walls });
  return (
    <>
      {stage.value === "edit" && <button onClick={clear}>Clear</button>}
      {(stage.value === "contest" || stage.value === "live") && (
        <IconButton icon="follow" label="Follow the mouse" keys="F" pressed={following.value} onClick={toggleFollow} />
      )}
      <IconButton icon="minus" label="Zoom out" keys="−" onClick={zoomOut} />
      <IconButton icon="plus" label="Zoom in" keys="+" onClick={zoomIn} />
      <IconButton icon="fit" label="Fit the maze" keys="0" onClick={fitView} />
    </>
  );
}

function Notice(): JSX.Element | null {
  if (!notice.value) return null;
  const { text, isError } = notice.value;
  return (
    <div class={isError ? "notice error" : "notice"} role={isError ? "alert" : "status"}>
      <p>{text}</p>
      <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = null)} />
    </div>
  );
}

export function StageView(): JSX.Element {
  return (
    <main>
      <div class="toolbar">
        <nav class="segments" aria-label="View">
          {(Object.keys(STAGES) as Stage[]).map((name) => (
            <button
              aria-pressed={stage.value === name}
              disabled={name === "carve" && !board.value.carving}
              onClick={() => choose(name)}
            >
              {STAGES[name]}
            </button>
          ))}
        </nav>
        <p class="caption">{caption}</p>
        <Tools />
      </div>
      <Canvases />
      <div class="messages">
        <Notice />
        <IncidentNote />
      </div>
      <Legend />
    </main>
  );
}
