import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { Strategy } from "../../../firmware/abi";
import { shortestRoute } from "../../../sim/maze/bfs";
import { carve } from "../../../sim/maze/carve";
import { createMaze, goalCells, isBlocked, type Heading } from "../../../sim/maze/maze";
import { legsOf } from "../../../tools/mms/legs";
import { playMms } from "../../../tools/mms/mouse";
import { kernelChoice, openPlanner } from "../../../sim/contest/ideal-search";
import { PRESETS } from "../../../robot/presets";
import { cliWith } from "../../support/cli";
import { MmsSimulator } from "../../support/mms-simulator";

const contestMaze = (seed: number) => carve({ width: 12, height: 10, seed, contest: true });
const NEEDS_1_2 = /45|Half/;

function play(maze = contestMaze(1), strategy = Strategy.Shortest, resetAfter = Infinity) {
  const mms = Object.assign(new MmsSimulator(maze), { resetAfter });
  const goals = goalCells(maze);
  const core = openPlanner(PRESETS.racer, maze, goals);
  const link = {
    tell: (command: string) => expect(mms.answer(command)).toBeNull(),
    ask: (command: string) => mms.answer(command)!,
  };
  const choose = kernelChoice(core.calls, strategy);
  playMms(link, { core, size: maze, goals, choose, fastest: strategy === Strategy.Fastest });
  return mms;
}

async function playCommand(mms: MmsSimulator, ...args: string[]) {
  const mouse = spawn(process.execPath, ["dist/micromouse.js", "mms", ...args]);
  const closed = once(mouse, "close");
  for await (const line of createInterface({ input: mouse.stdout })) {
    const reply = mms.answer(line);
    if (reply !== null) mouse.stdin.write(`${reply}\r\n`);
  }
  return (await closed)[0];
}

test("flood and shortest use only mms 1.1, and shortest ends on a shortest route", () => {
  for (let seed = 0; seed < 5; seed++) {
    const maze = contestMaze(seed);
    const [flood, shortest] = [play(maze, Strategy.Flood), play(maze, Strategy.Shortest)];
    expect([flood.inGoal, shortest.inGoal]).toEqual([true, true]);
    expect([...flood.commands, ...shortest.commands].join()).not.toMatch(NEEDS_1_2);
    expect(shortest.runCells).toBe(shortestRoute(maze)!.length - 1);
  }
});

test("fastest ends on diagonals", () => {
  const games = [0, 1, 2, 3, 4].map((seed) => play(contestMaze(seed), Strategy.Fastest));
  expect(games.every((mms) => mms.inGoal)).toBe(true);
  expect(games.flatMap((mms) => mms.commands).join()).toMatch(NEEDS_1_2);
});

test("a staircase is one diagonal, and a lone corner stays square", () => {
  const legs = (route: Heading[]) => legsOf(route, true).map(({ eighths, halfSteps }) => `${eighths}×${halfSteps}`);
  expect(legs([0, 1, 0, 1])).toEqual(["0×1", "1×3", "2×1"]);
  expect(legs([0, 0, 1])).toEqual(["0×4", "2×2"]);
});

test("it draws only true walls, its distances and its route", () => {
  const { commands, maze } = play();
  const drawn = (name: string) => commands.filter((line) => line.startsWith(name)).map((line) => line.split(" "));
  expect(drawn("setWall").length).toBeGreaterThan(2 * (12 + 10));
  for (const [, x, y, side] of drawn("setWall")) {
    expect(isBlocked(maze, +y * 12 + +x, "nesw".indexOf(side) as Heading)).toBe(true);
  }
  expect(drawn("setText 0 0 ").at(-1)![3]).toBe(`${shortestRoute(maze)!.length - 1}`);
  expect(drawn("setColor 0 0 ").at(-1)![3]).toBe("y");
});

test.each([Strategy.Shortest, Strategy.Fastest])(
  "after a reset it goes on from the start with its map (%i)",
  (strategy) => {
    const moves = play(contestMaze(1), strategy).commands.filter((line) => line.startsWith("move")).length;
    for (const resetAfter of [1, 9, moves >> 1, moves - 2]) {
      const { commands, inGoal } = play(contestMaze(1), strategy, resetAfter);
      const walls = commands.filter((line) => line.startsWith("setWall"));
      expect([inGoal, commands.includes("ackReset"), new Set(walls).size]).toEqual([true, true, walls.length]);
    }
  },
);

test("the command writes only commands, and takes a goal", async () => {
  const mms = new MmsSimulator({ ...carve({ width: 7, height: 5, seed: 3 }), goals: [34] });
  expect(await playCommand(mms, "--goal", "6,4")).toBe(0);
  expect(mms.inGoal).toBe(true);
});

test("a strategy's file has the weighted flood", async () => {
  const mms = new MmsSimulator(contestMaze(2));
  expect(await playCommand(mms, "--strategy", "examples/weighted-flood.ts")).toBe(0);
  expect(mms.inGoal).toBe(true);
});

test("it exits 1 when walled in, and 2 for a maze or goal that it cannot hold", async () => {
  expect(await playCommand(new MmsSimulator(createMaze(5, 5, "closed")))).toBe(1);
  expect(await playCommand(new MmsSimulator(createMaze(65, 5)))).toBe(2);
  expect(await playCommand(new MmsSimulator(createMaze(5, 5)), "--goal", "5,0")).toBe(2);
});

const { micromouse } = cliWith();
test("it ends with one line when nobody answers", () => {
  expect(micromouse("mms")).toMatchObject({ status: 1, stderr: expect.stringMatching(/^micromouse: no answer.*\n$/) });
});
