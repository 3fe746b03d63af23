// The kernel's search with no physics: its moves against Bulebule's, and whether it ends with the best route.
//
//   npm run bench:search       (carved mazes, and with MAZE_DATA the contest ones too)
//
// The weights of the search were fitted on the even rows of the classic mazes.
import { carve } from "../sim/maze/carve";
import type { Maze } from "../sim/maze/maze";
import { STRATEGIES } from "../sim/contest/contest-types";
import { judgeSearch } from "../test/support/judge-search";
import { mean } from "../sim/fit/statistics";
import { contestMazes } from "./contest-mazes";

const classic = contestMazes("classic");
const sets: Record<string, { maze: Maze; row?: Record<string, string> }[]> = {
  classic,
  "classic, even": classic.filter((_, at) => at % 2 === 0),
  "classic, odd": classic.filter((_, at) => at % 2 === 1),
  "half-size": contestMazes("halfsize"),
  carved: Array.from({ length: 400 }, (_, seed) => ({ maze: carve({ width: 16, height: 16, seed, contest: true }) })),
};

const table = STRATEGIES.flatMap((name, strategy) =>
  Object.entries(sets)
    .filter(([, mazes]) => mazes.length)
    .map(([set, mazes]) => {
      const began = process.cpuUsage();
      const results = mazes.map(({ maze }) => judgeSearch(maze, strategy));
      const moves = mean(results.map((result) => result.moves));
      const worst = Math.max(...results.map((result) => result.overBest));
      if (name !== "flood" && !(worst <= 1.001)) process.exitCode = 1;
      return {
        strategy: name,
        set,
        mazes: mazes.length,
        moves: +moves.toFixed(1),
        "of Bulebule's": +(moves / mean(mazes.map(({ row }) => Number(row?.bulebule_moves)))).toFixed(3) || "",
        turns: +mean(results.map((result) => result.turns)).toFixed(1),
        "worst route / best": +worst.toFixed(4),
        "CPU s": +(process.cpuUsage(began).user / 1e6).toFixed(2),
      };
    }),
);
console.table(table);
