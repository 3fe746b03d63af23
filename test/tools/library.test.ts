import { expect, test } from "vitest";
import * as library from "../../tools/library";

const { carve, decodeMaze, encodeMaze, goalCells, InputError, parseRobot, presetRobot, simulate, solve, wallState } =
  library;

test("every export that was released is still there", () => {
  const released =
    "InputError carve decodeMaze diagnose encodeMaze goalCells openMouse parseRobot presetRobot sensorsOf simulate solve wallState";
  expect(Object.keys(library).sort()).toEqual(released.split(" "));
});

test("a maze is carved, saved, read, solved and raced", () => {
  const maze = decodeMaze(encodeMaze(carve({ width: 4, height: 3, seed: 0 }), "txt").bytes);
  const route = solve(maze)!;
  expect(wallState(maze, 0, route[1] === 1 ? 1 : 0)).toBe("open");
  expect(solve(maze, { algorithm: "dfs", from: route.at(-1), to: [0] })).toEqual(route.toReversed());
  expect(simulate(maze, { robot: presetRobot("ukmarsbot") })).toMatchObject({ outcome: "finished", route });
});

test("changing a preset's copy leaves the preset alone", () => {
  presetRobot("racer").trackMm = 1;
  expect(presetRobot("racer").trackMm).toBe(65);
});

test("a program changes the pairs by their shorthand, and gets back every setting by name", () => {
  const aims = library.sensorsOf({ ...presetRobot("racer"), sideIrDeg: 60 }).map(({ aimDeg }) => aimDeg);
  expect(aims).toEqual([5, -5, 60, -60]);
  const { fanVolts, gyroCountsPerDps, ...rest } = presetRobot("ukmarsbot");
  expect(parseRobot(JSON.stringify({ version: 1, ...rest }))).toEqual(presetRobot("ukmarsbot"));
  expect(presetRobot("six")).toMatchObject({ irCounts: 1700, fanVolts: 3, sensors: { length: 6 } });
  const listed = { ...presetRobot("racer"), sensors: library.sensorsOf(presetRobot("racer")) };
  expect(parseRobot(JSON.stringify({ version: 1, ...listed }))).toEqual(listed);
});

test("a robot without a list of sensors has two mirrored pairs", () => {
  const places = library.sensorsOf(presetRobot("ukmarsbot")).map(({ xMm, yMm, aimDeg }) => `${xMm} ${yMm} ${aimDeg}`);
  expect(places).toEqual(["39 31 10", "39 -31 -10", "53 12 60", "53 -12 -60"]);
  expect(library.sensorsOf(presetRobot("six"))).toEqual(presetRobot("six").sensors);
});

const small = carve({ width: 5, height: 5 });

test.each([
  [() => carve({ seed: -1 }), /options.seed/],
  [() => carve({ width: 0 }), /1 to \d+ cells/],
  [() => solve(carve(), { to: [256] }), /options.to.0/],
  [() => simulate(carve(), { strategy: "best" as never }), /options.strategy: .*fastest/],
  [() => simulate(carve(), { sead: 2 } as never), /sead/],
  [() => simulate(carve(), { robot: { ...presetRobot("racer"), gripG: 9 } }), /gripG is 9/],
  [() => carve(null as never), /^options: /],
  [() => wallState(small, 99, 0), /^cell: .*0 to 24, found 99/],
  [() => wallState(small, 1.5, 0), /^cell: /],
  [() => wallState(small, 0, "north" as never), /^heading: .*0 to 3/],
  [() => encodeMaze(small, "svg" as never), /^format: .*txt/],
  [() => decodeMaze(undefined as never), /^file: .*bytes or text/],
  [() => parseRobot({} as never), /^text: /],
  [() => library.sensorsOf("racer" as never), /^robot: /],
  [() => presetRobot("mine" as never), /no preset/],
  [() => goalCells({ ...small, goals: [25] }), /^maze.goals.0: .*0 to 24/],
  [() => solve("maze.txt" as never), /^maze: expected/],
  [() => solve(JSON.parse(JSON.stringify(small))), /^maze.walls: expected 25 bytes/],
  [() => encodeMaze({ ...small, width: 6 }, "txt"), /^maze.walls: expected 30 bytes/],
  [() => simulate({ ...small, walls: new Uint8Array(25) }), /^maze.walls.0: the outer wall has a gap/],
  [() => simulate({ ...small, goals: [0] }), /goal cannot hold the start/],
])("bad arguments are refused: %#", (call, cause) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(cause);
});
