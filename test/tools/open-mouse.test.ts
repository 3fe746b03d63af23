import { expect, test } from "vitest";
import { PRESETS } from "../../robot/presets";
import { blankStore } from "../../sim/mouse/store";
import { World } from "../../sim/world/world";
import { type Hardware, InputError, type MouseOptions, openMouse, simulate } from "../../tools/library";
import { SMALL, smallMaze } from "../support/app-rig";

const ROBOT = { ...PRESETS.racer, ...SMALL };

/** Only the five methods reach the firmware. */
function open(options: MouseOptions = {}) {
  const world = new World(smallMaze(), ROBOT, 1);
  const hardware: Hardware = {
    encoderCounts: (side) => world.encoderCounts(side),
    gyroCounts: () => world.gyroCounts(),
    receiverCounts: (sensor, litSeconds) => world.receiverCounts(sensor, litSeconds),
    batteryCounts: () => world.batteryCounts(),
    setMotors: (left, right) => world.setMotors(left, right),
  };
  const lines: string[] = [];
  const mouse = openMouse(ROBOT, hardware, { print: (line) => lines.push(line), ...options });
  const run = (until = () => false) => {
    for (; mouse.busy && !until(); world.step(0.001)) mouse.tick();
  };
  return { world, hardware, mouse, lines, run };
}

test("it is busy from go() to the end of the contest, and a store outlasts it", () => {
  const store = blankStore();
  const first = open({ store });
  expect([first.mouse.busy, first.mouse.console.go(2), first.mouse.busy]).toEqual([false, "ok", true]);
  first.run();
  expect([first.lines, first.mouse.fault, first.world.crashed]).toEqual([["runs: 5"], undefined, false]);
  const second = open({ store });
  second.mouse.console.go(5);
  second.run();
  expect(smallMaze().goals).toContain(second.world.cell);
});

test("the fault that ended a job is named until the next job", () => {
  const { mouse, world, run } = open();
  mouse.console.go(2);
  run(() => world.cell !== 0);
  mouse.console.stop();
  run();
  expect([mouse.fault, world.leftDuty]).toEqual(["button", 0]);
  mouse.console.spin(90);
  expect(mouse.fault).toBeUndefined();
});

test("it takes scattered goal cells and a strategy", () => {
  const seen = new Set<string>();
  const { mouse, world, run } = open({
    goals: [5, 30],
    strategy: (view) => {
      seen.add(view.goals.join());
      const moves = view.flood("goal");
      const closer = (way: number) =>
        view.wall(view.cell, way) !== "closed" && moves[view.neighbour(view.cell, way)] < moves[view.cell];
      return [0, 1, 2, 3].find(closer) ?? null;
    },
  });
  mouse.console.set("clearanceMm", 8);
  mouse.console.go(2);
  run();
  expect([...seen]).toEqual(["5,30"]);
  expect([5, 30]).toContain(world.cell);
});

test("a new size of maze restarts it, as on the board", () => {
  const { mouse } = open();
  mouse.console.set({ mazeWidth: 32, mazeHeight: 20 });
  expect([...mouse.console.raw().map().subarray(0, 2)]).toEqual([32, 20]);
});

test.each([
  [() => openMouse(ROBOT, {} as Hardware), /hardware.encoderCounts must be a function/],
  [() => openMouse({ ...ROBOT, gripG: 9 }, open().hardware), /gripG is 9/],
  [() => openMouse(PRESETS.breakout, open().hardware), /hardware.rangeMm must be a function/],
  [() => open({ goals: [36] }), /options.goals.0/],
  [() => simulate(smallMaze(), { trueRobot: PRESETS.six }), /true robot has 6 sensors, but the firmware is told of 4/],
])("bad arguments are refused: %#", (call, cause) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(cause);
});
