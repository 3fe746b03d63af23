// Cycles of the committed Thumb kernel on an emulated Cortex-M4. Waits for the hardware are not in them.
//
//   npm run bench:kernel -- [MAZE...]
import { readFileSync } from "node:fs";
import { Mark, Strategy, Wall } from "../firmware/abi";
import { readKernel } from "../scripts/build-kernel";
import { carve } from "../sim/maze/carve";
import { decodeMaze } from "../sim/maze/formats/read";
import { createMaze, goalCells, type Maze, setWall, wallState } from "../sim/maze/maze";
import { idealSearch, kernelChoice } from "../sim/contest/ideal-search";
import { openCoreFor } from "../sim/mouse/kernel";
import { PRESETS } from "../robot/presets";
import { World } from "../sim/world/world";
import { runTwinContest } from "../test/emulator/twin-contest";
import { TwinHal } from "../test/emulator/twin-kernel";

const SIDE = 16;
const thumb = await readKernel();
const files = process.argv.slice(2);
const mazes = files.length
  ? files.map((file) => decodeMaze(readFileSync(file)))
  : [1, 2, 3, 4, 5].map((seed) => carve({ width: SIDE, height: SIDE, seed, contest: true }));

function open(maze: Maze): [TwinHal, ReturnType<typeof openCoreFor>["calls"]] {
  const hal = new TwinHal(new World(maze, PRESETS.racer, 1), thumb);
  return [hal, openCoreFor(hal, PRESETS.racer, maze, goalCells(maze)).calls];
}

/** One corridor through every cell, up and down the columns. */
function longestRoute(): Maze {
  const maze = { ...createMaze(SIDE, SIDE, "closed"), goals: [SIDE - 1] };
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)];
    if (y < SIDE - 1) setWall(maze, cell, 0, "open");
    if (x < SIDE - 1 && y === (x % 2 ? 0 : SIDE - 1)) setWall(maze, cell, 1, "open");
  }
  return maze;
}

function planCost(maze: Maze): number {
  const [hal, calls] = open(maze);
  for (let cell = 0; cell < maze.width * maze.height; cell++) {
    for (const heading of [0, 1] as const) {
      calls.setWall(cell, heading, wallState(maze, cell, heading) === "open" ? Wall.Open : Wall.Closed);
    }
  }
  // A plan counts on what the tick knows of the battery and the tyres.
  hal.kernel.tick();
  calls.planLine(Mark.Goal, 0, 100);
  return hal.costs.planLine.most;
}

function floodCost(): number {
  const [hal, calls] = open(createMaze(SIDE, SIDE, "open"));
  calls.flood(Mark.Goal, 1);
  return hal.costs.flood.most;
}

function choiceCost(maze: Maze, strategy: Strategy): number {
  const [hal, calls] = open(maze);
  idealSearch(calls, maze, kernelChoice(calls, strategy));
  return hal.costs.chooseMove.most;
}

const show = (name: string, count: number): void =>
  console.log(name.padEnd(40) + Math.round(count).toLocaleString("en").padStart(12));

show("flood of an open 16×16", floodCost());
for (const [name, strategy] of Object.entries({ flood: 0, shortest: 1, fastest: 2 })) {
  show(`worst chooseMove, ${name}`, Math.max(...mazes.map((maze) => choiceCost(maze, strategy))));
}
show("worst planLine", Math.max(...mazes.map(planCost)));
show("planLine through all 256 cells", planCost(longestRoute()));
for (const name of ["racer", "ukmarsbot", "six", "breakout", "champion"] as const) {
  // A gyro that is wired but unused would be polled on the board alone.
  const robot = PRESETS[name].gyroCountsPerDps ? PRESETS[name] : { ...PRESETS[name], pins: { gyro: null } };
  const { tick } = runTwinContest(thumb, mazes[0], robot, Strategy.Fastest).hal.costs;
  show(`worst tick, ${name}`, tick.most);
  show(`mean tick, ${name}`, tick.total / tick.calls);
}
