import { expect, test } from "vitest";
import { cliWith } from "../../support/cli";
import { MAZE_DATA, readIndex } from "../../support/maze-data";

const { micromouse } = cliWith();

// One contest in a hundred crashes, so a third of all seeds fail here. `bench:race` measures the rate.
test.skipIf(!MAZE_DATA)("every tenth classic maze is finished with no crash and no wrong wall", () => {
  const solvable = readIndex("mazes").filter((row) => row.path.startsWith("classic/") && +row.shortest_moves >= 0);
  const files = solvable.filter((_, at) => at % 10 === 0).map(({ file }) => file);
  expect(files.length).toBeGreaterThan(0);
  const lines = micromouse("run", "--json", "--seed", "3", ...files)
    .stdout.trim()
    .split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    files.map((maze) => ({ maze, outcome: "finished", crashes: 0, wrongWalls: 0 })),
  );
});
