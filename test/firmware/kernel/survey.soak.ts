// BUILDS=404 takes a robot to every classic maze.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Phase } from "../../../firmware/app/contest";
import { PRESETS } from "../../../robot/presets";
import { Simulation } from "../../../sim/contest/simulate";
import { decodeMaze } from "../../../sim/maze/formats/read";
import { MAZE_DATA, readIndex } from "../../support/maze-data";

const mazes = readIndex("mazes")
  .filter((row) => row.path.startsWith("classic/") && +row.shortest_moves >= 0)
  .map(({ file }) => decodeMaze(readFileSync(file)));
const builds = Number(process.env.BUILDS ?? 100);
const robots = (["racer", "ukmarsbot", "breakout"] as const).flatMap((name) => [
  [name, false] as const,
  [name, true] as const,
]);

test.skipIf(!MAZE_DATA).each(robots)("the survey refuses no sound %s, with asBuilt %s", (name, asBuilt) => {
  const refusals = mazes.slice(0, builds).flatMap((maze, at) => {
    const simulation = new Simulation(maze, { robot: PRESETS[name], asBuilt, seed: at + 1 });
    while (simulation.step() && simulation.contest.phase === Phase.Survey);
    return simulation.result().stops.map((stop) => `seed ${at + 1}: ${stop}`);
  });
  expect([mazes.length, refusals]).toEqual([404, []]);
});
