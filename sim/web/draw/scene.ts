// Two canvases: the one behind changes only when the map, the flood or the view does.
import { computed, effect, signal } from "@preact/signals";
import { distancesFrom, shortestRoute } from "../../maze/bfs";
import { createMaze, goalCells, type Heading } from "../../maze/maze";
import { Column, latest, type Recording } from "../record/recording";
import { maze } from "../state/board";
import { mazeInView, view, wallCells } from "../state/camera";
import { ghost, recording, shown } from "../state/contest";
import { liveFlood, liveMap, liveRecording } from "../state/live";
import { position, positions, stage } from "../state/player";
import { hiddenLayers, type Layer, look } from "../state/settings";
import { carving, puzzleEnds, solving } from "../state/steps";
import { drawDriven, drawPlan, drawTrail, topOfScale } from "./lines";
import { drawDust, drawEnds, drawExplored, drawFlood, drawFloor, drawWall, drawWalls } from "./maze";
import { drawBeams, drawCrashes, drawEstimate, drawFan, drawRobot } from "./mouse";
import { palette } from "./palette";
import { Pen } from "./pen";
import { drawCarving, drawEditing, drawSolving } from "./puzzle";
import { drawRulers } from "./rulers";
import { drawSketchedCells, drawSketchedWalls } from "./sketch";

/** What a click in the editor would change: a cell's north or east wall, or with no heading the cell itself. */
export const hovered = signal<{ cell: number; heading?: Heading } | null>(null);
export const editedRoute = computed(() => shortestRoute(maze.value));
export const speedScale = computed(() => (shown.value.recording ? topOfScale(shown.value.recording) : 0));
export const dustyCell = computed(() => shown.value.recording?.changes.dustyCells[0]?.value);

const shows = (layer: Layer): boolean => !hiddenLayers.value.includes(layer);
const stepsDone = computed(() => Math.floor(position.value));
const blankMap = computed(() => createMaze(mazeInView.value.width, mazeInView.value.height, "unknown"));

const believed = computed(() => {
  if (stage.value === "live") return liveMap.value ?? blankMap.value;
  const maps = shown.value.recording?.changes.maps ?? [];
  return latest(maps, positions.contest.value)?.value ?? blankMap.value;
});

/** Telemetry holds no flood, so a replay shows the moves to the goal over its map's open walls. */
const replayFlood = computed(() => distancesFrom(mazeInView.value, goalCells(mazeInView.value)));

const flood = computed(() => {
  if (!shows("flood")) return undefined;
  if (stage.value === "live") return liveFlood.value;
  const { recording } = shown.value;
  if (!recording) return undefined;
  return recording.simulated ? latest(recording.changes.floods, positions.contest.value)?.value : replayFlood.value;
});

export const sketch = computed(
  () => latest(shown.value.recording?.changes.sketches ?? [], positions.contest.value)?.value,
);

const plan = computed(() => latest(shown.value.recording?.changes.plans ?? [], positions.contest.value)?.value);
const planCanvas = document.createElement("canvas");

/** A racing line can have thousands of knots, and stays the same for hundreds of frames. */
const planPicture = computed(() => {
  if (!plan.value || !recording.value || !view.value.widthPx || !view.value.heightPx) return null;
  drawPlan(new Pen(planCanvas, view.value, palette.value), plan.value, recording.value.robot.cellMm, speedScale.value);
  return { canvas: planCanvas };
});

function drawBehind(pen: Pen): void {
  const puzzle = { maze: mazeInView.value, start: 0, goals: goalCells(mazeInView.value), wallCells: wallCells.value };
  if (stage.value === "carve") drawCarving(pen, { ...puzzle, ...puzzleEnds.value }, carving.value, stepsDone.value);
  else if (stage.value === "edit") drawEditing(pen, puzzle, editedRoute.value ?? []);
  else if (stage.value === "solve") {
    const steps = solving.value.slice(0, stepsDone.value);
    drawSolving(pen, { ...puzzle, ...puzzleEnds.value }, steps, look.value.algorithm === "flood");
  } else {
    drawFloor(pen, puzzle.maze, pen.colours.unexplored);
    drawExplored(pen, believed.value);
    pen.ink.globalAlpha = 0.25;
    drawEnds(pen, puzzle.maze, 0, puzzle.goals);
    pen.ink.globalAlpha = 1;
    const isLive = stage.value === "live";
    if (!isLive && dustyCell.value !== undefined) drawDust(pen, puzzle.maze, dustyCell.value);
    if (!isLive && sketch.value) {
      drawSketchedCells(pen, sketch.value);
      drawSketchedWalls(pen, sketch.value, puzzle.wallCells);
    } else if (flood.value) drawFlood(pen, puzzle.maze, flood.value);
    drawWalls(pen, isLive ? believed.value : puzzle.maze, puzzle.wallCells, believed.value);
  }
  drawRulers(pen, puzzle.maze, puzzle.wallCells);
}

function drawGhost(pen: Pen, seconds: number): void {
  const earlier = ghost.value;
  const then = earlier && recording.value?.sameMomentIn(earlier, seconds);
  if (earlier && then != null)
    drawRobot(pen, earlier.trueRobot, earlier.poseAt(then, Column.TrueX), pen.colours.ghost, 0.45);
}

function drawLive(pen: Pen, now: Recording): void {
  if (shows("beams")) drawBeams(pen, now, 0);
  drawRobot(pen, now.robot, now.poseAt(0, Column.X), pen.colours.robot, 0.85);
}

function drawInFront(pen: Pen): void {
  if (stage.value === "live" && liveRecording.value) drawLive(pen, liveRecording.value);
  if (stage.value === "edit" && hovered.value) {
    const { cell, heading } = hovered.value;
    pen.ink.fillStyle = `${pen.colours.robot}66`;
    if (heading === undefined) pen.link(maze.value, cell, cell, 0.6);
    else drawWall(pen, cell % maze.value.width, Math.floor(cell / maze.value.width), heading, 0.22);
  }
  if (stage.value !== "contest") return;
  const { recording } = shown.value;
  if (!recording?.rowCount) return;
  const seconds = positions.contest.value;
  if (shows("trail") && recording.simulated) drawTrail(pen, recording, seconds);
  if (shows("plan") && !recording.simulated) drawDriven(pen, recording, seconds, speedScale.value);
  else if (shows("plan") && planPicture.value) pen.ink.drawImage(planPicture.value.canvas, 0, 0);
  if (shows("ghost")) drawGhost(pen, seconds);
  if (shows("beams")) drawBeams(pen, recording, seconds);
  drawRobot(pen, recording.trueRobot, recording.poseAt(seconds, Column.TrueX), pen.colours.robot, 0.85);
  if (recording.simulated) drawFan(pen, recording, seconds);
  if (shows("estimate") && recording.simulated) drawEstimate(pen, recording, seconds);
  drawCrashes(pen, recording, seconds);
}

/** Keeps both canvases current. */
export function paintScene(behind: HTMLCanvasElement, inFront: HTMLCanvasElement): void {
  effect(() => drawBehind(new Pen(behind, view.value, palette.value)));
  effect(() => drawInFront(new Pen(inFront, view.value, palette.value)));
}
