// Which part of the maze the canvas shows. Lengths in the maze are in cells, with y north.
import { batch, computed, signal } from "@preact/signals";
import { Column } from "../record/recording";
import { maze } from "./board";
import { recording, shown } from "./contest";
import { liveMap, liveRecording, liveRobot } from "./live";
import { positions, stage } from "./player";
import { look } from "./settings";

const ZOOM_STEP = 1.4;
const CELL_PX = { least: 2, most: 900 };
const FOLLOW_CELLS = 6;
const CLOSE_UP_CELLS = 3;
const LINE_WALL_CELLS = 0.09;
/** The room for the numbers of the rows and the columns. */
export const RULER_PX = 18;

export interface View {
  widthPx: number;
  heightPx: number;
  cellPx: number;
  /** Where the south-west post is. */
  originXPx: number;
  originYPx: number;
}

export const canvasSize = signal({ widthPx: 0, heightPx: 0 });
export const following = signal(false);
const zoom = signal(1);
const pan = signal({ x: 0, y: 0 });

/** A replay may be on another map than the board's. */
export const mazeInView = computed(
  () => (stage.value === "live" ? liveMap.value : stage.value === "contest" && recording.value?.maze) || maze.value,
);

export const wallCells = computed(() => {
  const robot =
    stage.value === "live" ? liveRobot.value : stage.value === "contest" && shown.value.recording?.trueRobot;
  return robot ? robot.wallMm / robot.cellMm : look.value.blocks && stage.value !== "edit" ? 0.5 : LINE_WALL_CELLS;
});

const baseCellPx = computed(() => {
  const { widthPx, heightPx } = canvasSize.value;
  const { cellPx, marginPx } = look.value;
  const fit = (px: number, cells: number): number => (px - 2 * marginPx - RULER_PX) / (cells + wallCells.value);
  const fitted = Math.min(fit(widthPx, mazeInView.value.width), fit(heightPx, mazeInView.value.height));
  // Whole pixels keep every wall equally thick.
  return cellPx || Math.max(1, fitted > 8 ? Math.floor(fitted) : fitted);
});

/** Where the mouse is, if there is one on show. */
const mouseAt = computed(() => {
  const recording = stage.value === "live" ? liveRecording.value : stage.value === "contest" && shown.value.recording;
  if (!recording || !recording.rowCount) return null;
  const { x, y } = recording.poseAt(positions[stage.value].value, Column.TrueX);
  return { x: x / recording.trueRobot.cellMm, y: y / recording.trueRobot.cellMm };
});

const centre = computed(() => {
  const { width, height } = mazeInView.value;
  return (following.value && mouseAt.value) || { x: width / 2 + pan.value.x, y: height / 2 + pan.value.y };
});

export const view = computed((): View => {
  const { widthPx, heightPx } = canvasSize.value;
  const cellPx = baseCellPx.value * zoom.value;
  const originXPx = Math.round((widthPx + RULER_PX) / 2 - centre.value.x * cellPx);
  const originYPx = Math.round((heightPx - RULER_PX) / 2 + centre.value.y * cellPx);
  return { widthPx, heightPx, cellPx, originXPx, originYPx };
});

export function cellsAt(xPx: number, yPx: number): { x: number; y: number } {
  const { cellPx, originXPx, originYPx } = view.value;
  return { x: (xPx - originXPx) / cellPx, y: (originYPx - yPx) / cellPx };
}

/** Drags the maze, which ends any following. Some of it always stays in view. */
export function panBy(xPx: number, yPx: number): void {
  const { width, height } = mazeInView.value;
  const { cellPx } = view.value;
  const within = (cells: number, side: number): number => Math.max(0, Math.min(side, cells)) - side / 2;
  const { x, y } = centre.value;
  batch(() => {
    pan.value = { x: within(x - xPx / cellPx, width), y: within(y + yPx / cellPx, height) };
    following.value = false;
  });
}

/** Zooms about a point of the canvas, or about its middle. */
export function zoomBy(factor: number, about?: { xPx: number; yPx: number }): void {
  const { cellPx, widthPx, heightPx } = view.value;
  const [middleXPx, middleYPx] = [(widthPx + RULER_PX) / 2, (heightPx - RULER_PX) / 2];
  const allowed = Math.max(CELL_PX.least, Math.min(cellPx * factor, CELL_PX.most)) / cellPx;
  batch(() => {
    zoom.value *= allowed;
    if (about && !following.value)
      panBy((1 - allowed) * (about.xPx - middleXPx), (1 - allowed) * (about.yPx - middleYPx));
  });
}

export function fitView(): void {
  batch(() => {
    zoom.value = 1;
    pan.value = { x: 0, y: 0 };
    following.value = false;
  });
}

/** It goes to the mouse, unless the view has been moved somewhere else. */
export function zoomIn(): void {
  if (mouseAt.value && !pan.value.x && !pan.value.y) following.value = true;
  zoomBy(ZOOM_STEP);
}

/** On its way out it stops at the whole maze. */
export function zoomOut(): void {
  if (zoom.value > 1 && zoom.value < 1.01 * ZOOM_STEP) fitView();
  else zoomBy(1 / ZOOM_STEP);
}

// A maze of another size could otherwise lie outside the view.
const sides = computed(() => `${mazeInView.value.width}×${mazeInView.value.height}`);
sides.subscribe(() => following.value || fitView());

// Only the editor has a use for the Mouse view's close-up, and only for one that stays with the maze.
let lastStage = stage.peek();
stage.subscribe((next) => {
  if ((lastStage === "contest" || lastStage === "live") && (next !== "edit" || following.value)) fitView();
  lastStage = next;
});

/** Follows the mouse, with at most so many cells from top to bottom. */
function follow(cells: number): void {
  following.value = true;
  zoomBy(Math.max(1, canvasSize.value.heightPx / cells / view.value.cellPx));
}

export const toggleFollow = (): void => (following.value ? fitView() : follow(FOLLOW_CELLS));
export const closeUp = (): void => follow(CLOSE_UP_CELLS);
