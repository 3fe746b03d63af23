// The carver's and the solver's steps, listed so that the timeline can stand anywhere among them.
import { computed } from "@preact/signals";
import { carveSteps } from "../../maze/carve";
import { goalCells } from "../../maze/maze";
import { solveSteps } from "../../maze/solve";
import { board, maze } from "./board";
import { look } from "./settings";

const algorithm = computed(() => look.value.algorithm);
const corners = computed(() => look.value.corners);

export const puzzleEnds = computed(() => {
  const { width, height } = maze.value;
  return corners.value
    ? { start: (height - 1) * width, goals: [width - 1] }
    : { start: 0, goals: goalCells(maze.value) };
});

export const carving = computed(() => (board.value.carving ? [...carveSteps(board.value.carving)] : []));

export const solving = computed(() => [
  ...solveSteps(maze.value, algorithm.value, puzzleEnds.value.start, puzzleEnds.value.goals),
]);
