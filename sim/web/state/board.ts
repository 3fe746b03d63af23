// The maze on show and its history. Opening or carving another is a step like any edit, so none loses work.
import { batch, computed, signal } from "@preact/signals";
import { goalCells, type Heading, type Maze, setWall, type WallState, wallState } from "../../maze/maze";
import { type Board, carvedBoard, DEFAULT_CARVING } from "./case";
import { notice, tell } from "./notice";

export const board = signal(carvedBoard(DEFAULT_CARVING));
export const maze = computed(() => board.value.maze);
export const past = signal<Board[]>([]);
export const future = signal<Board[]>([]);

/** With `continuing`, the change joins the last one, as the walls of one stroke do. */
export function replaceBoard(next: Board, continuing = false): void {
  batch(() => {
    if (!continuing) past.value = [...past.value, board.value];
    future.value = [];
    board.value = next;
  });
}

function travel(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, board.value];
    board.value = next;
  });
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export const editMaze = (edited: Maze, continuing = false): void =>
  replaceBoard({ name: board.value.name, maze: edited }, continuing);

export function editWall(cell: number, heading: Heading, state: WallState, continuing: boolean): void {
  if (wallState(maze.value, cell, heading) === state) return;
  const edited = { ...maze.value, walls: maze.value.walls.slice() };
  setWall(edited, cell, heading, state);
  editMaze(edited, continuing);
}

export function toggleGoal(cell: number): void {
  const before = goalCells(maze.value);
  const goals = before.includes(cell) ? before.filter((goal) => goal !== cell) : [...before, cell];
  notice.value = null;
  if (cell === 0) tell("The goal cannot hold the start.");
  else if (!goals.length) tell("A maze needs a goal: mark the new cell before you clear the last one.");
  else editMaze({ ...maze.value, goals: goals.sort((a, b) => a - b) });
}
