// The pointer on the canvas zooms and pans, and in the editor it draws.
import { type Heading, neighbour, wallState, type WallState } from "../../maze/maze";
import { hovered } from "../draw/scene";
import { editWall, maze, toggleGoal } from "../state/board";
import { cellsAt, panBy, zoomBy } from "../state/camera";
import { stage } from "../state/player";

/** Within this many cells of a wall, a click means the wall and not the cell. */
const WALL_REACH = 0.28;
const ZOOM_PER_WHEEL_PX = 0.002;

function targetAt(x: number, y: number): typeof hovered.value {
  const { width, height } = maze.value;
  if (x < 0 || y < 0 || x >= width || y >= height) return null;
  const [offX, offY] = [x, y].map((cells) => Math.abs(cells - Math.round(cells)));
  if (Math.min(offX, offY) > WALL_REACH) return { cell: Math.floor(y) * width + Math.floor(x) };
  const heading: Heading = offX < offY ? 1 : 0;
  const [column, row] = heading ? [Math.round(x) - 1, Math.floor(y)] : [Math.floor(x), Math.round(y) - 1];
  const cell = row * width + column;
  return column < 0 || row < 0 || neighbour(maze.value, cell, heading) < 0 ? null : { cell, heading };
}

export function listenToPointer(canvas: HTMLCanvasElement): void {
  /** A stroke keeps to the line of its first wall, and gives each wall along it the same state. */
  let stroke: { heading: Heading; state: WallState; from: { x: number; y: number } } | null = null;
  let last: PointerEvent | null = null;

  function extendStroke(to: { x: number; y: number }): void {
    if (!stroke) return;
    const { heading, state, from } = stroke;
    const [first, end] = (heading ? [from.y, to.y] : [from.x, to.x]).map(Math.floor).sort((a, b) => a - b);
    for (let along = first; along <= end; along++) {
      const wall = heading ? targetAt(Math.round(from.x), along + 0.5) : targetAt(along + 0.5, Math.round(from.y));
      if (wall) editWall(wall.cell, heading, state, true);
    }
  }

  canvas.onpointerdown = (event): void => {
    canvas.setPointerCapture(event.pointerId);
    const from = cellsAt(event.offsetX, event.offsetY);
    const target = stage.value === "edit" && event.button === 0 ? targetAt(from.x, from.y) : null;
    if (!target) last = event;
    else if (target.heading === undefined) toggleGoal(target.cell);
    else {
      const state = wallState(maze.value, target.cell, target.heading) === "closed" ? "open" : "closed";
      stroke = { heading: target.heading, state, from };
      editWall(target.cell, target.heading, state, false);
    }
  };
  canvas.onpointermove = (event): void => {
    const to = cellsAt(event.offsetX, event.offsetY);
    hovered.value = stage.value === "edit" && !stroke ? targetAt(to.x, to.y) : null;
    extendStroke(to);
    if (!last) return;
    panBy(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  canvas.onlostpointercapture = (): null => (stroke = last = null);
  canvas.onpointerleave = (): null => (hovered.value = null);
  canvas.oncontextmenu = (): boolean => stage.value !== "edit";
  canvas.onwheel = (event): void => {
    event.preventDefault();
    zoomBy(Math.exp(-ZOOM_PER_WHEEL_PX * event.deltaY), { xPx: event.offsetX, yPx: event.offsetY });
  };
}
