// Solvers that yield their steps, so that the terminal and the page animate the same code.
import { shortestRoute } from "./bfs";
import { goalCells, HEADINGS, isBlocked, neighbour, type Heading, type Maze } from "./maze";

export interface SolveStep {
  /** `clear` wipes what earlier steps drew, and its cells mean nothing. */
  kind: "visit" | "backtrack" | "unreached" | "clear" | "solution";
  cell: number;
  /** The neighbour that joins `cell` to what is already drawn, or `cell` itself. */
  from: number;
  /** Of a visit: the moves from where the solver began. */
  distance: number;
}

/** Returns the route's cells, both ends included, or null if there is none. */
export type Solving = Generator<SolveStep, number[] | null>;

export const SOLVERS = { bfs: bfsSteps, dfs: dfsSteps, flood: floodSteps } as const;
export type Algorithm = keyof typeof SOLVERS;

export function solveSteps(maze: Maze, algorithm: Algorithm, start = 0, goals = goalCells(maze)): Solving {
  return SOLVERS[algorithm](maze, start, goals);
}

/** Runs a carver or a solver to its end. */
export function finish<Step, Result>(steps: Generator<Step, Result>, onStep?: (step: Step) => void): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
    onStep?.(next.value);
  }
}

const step = (kind: SolveStep["kind"], cell: number, from = cell, distance = 0): SolveStep => ({
  kind,
  cell,
  from,
  distance,
});

/** Spreads from the start until it meets a goal, then traces the shortest route back from there. */
function* bfsSteps(maze: Maze, start: number, goals: readonly number[]): Solving {
  const isGoal = new Set(goals);
  const cameFrom = new Int32Array(maze.walls.length);
  for (const visit of spread(maze, [start])) {
    yield visit;
    cameFrom[visit.cell] = visit.from;
    if (!isGoal.has(visit.cell)) continue;
    const route = [visit.cell];
    for (let cell = visit.cell; cell !== start; route.push(cell)) cell = cameFrom[cell];
    yield* trace(route);
    return route.reverse();
  }
  return null;
}

/** Goes on while it can and backs out of dead ends, then replays its route, which need not be the shortest. */
function* dfsSteps(maze: Maze, start: number, goals: readonly number[]): Solving {
  const isGoal = new Set(goals);
  /** 0 before a cell is entered, then one more than the headings tried from it. */
  const tried = new Uint8Array(maze.walls.length);
  const route = [start];
  tried[start] = 1;
  yield step("visit", start);
  while (route.length) {
    const cell = route[route.length - 1];
    if (isGoal.has(cell)) {
      yield step("clear", cell);
      yield* trace(route);
      return route;
    }
    if (tried[cell] > 4) {
      route.pop();
      yield step("backtrack", cell, route.at(-1));
      continue;
    }
    const heading = (tried[cell]++ - 1) as Heading;
    const next = neighbour(maze, cell, heading);
    if (isBlocked(maze, cell, heading) || tried[next]) continue;
    tried[next] = 1;
    yield step("visit", next, cell, route.push(next) - 1);
  }
  return null;
}

/** Fills the whole maze from the goals, as a mouse does, then runs downhill from the start. */
function* floodSteps(maze: Maze, start: number, goals: readonly number[]): Solving {
  const reached = yield* spread(maze, goals);
  for (let cell = 0; cell < reached.length; cell++) if (!reached[cell]) yield step("unreached", cell);
  const route = shortestRoute(maze, start, goals);
  if (route) yield* trace(route);
  return route;
}

/** Visits cells, nearest first. Returns a flag for each cell that it reached. */
function* spread(maze: Maze, sources: readonly number[]): Generator<SolveStep, Uint8Array> {
  const reached = new Uint8Array(maze.walls.length);
  let front = sources.map((cell) => step("visit", cell));
  for (const cell of sources) reached[cell] = 1;
  while (front.length) {
    const nextFront: SolveStep[] = [];
    for (const visit of front) {
      yield visit;
      for (const heading of HEADINGS) {
        if (isBlocked(maze, visit.cell, heading)) continue;
        const next = neighbour(maze, visit.cell, heading);
        if (!reached[next]) nextFront.push(step("visit", next, visit.cell, visit.distance + 1));
        reached[next] = 1;
      }
    }
    front = nextFront;
  }
  return reached;
}

function* trace(route: number[]): Generator<SolveStep> {
  for (let at = 0; at < route.length; at++) yield step("solution", route[at], route[at - 1]);
}
