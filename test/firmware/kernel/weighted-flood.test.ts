import fc from "fast-check";
import { expect, test } from "vitest";
import weightedFlood from "../../../examples/weighted-flood";
import { Wall } from "../../../firmware/abi";
import type { MouseView, Targets } from "../../../firmware/app/mouse-view";
import { PRESETS } from "../../../robot/presets";
import { openPlanner } from "../../../sim/contest/ideal-search";
import { planFor } from "../../../sim/contest/strategy/choice";
import { carve } from "../../../sim/maze/carve";
import { measureIdeal } from "../../../tools/bench/measure";

interface Chart {
  width: number;
  height: number;
  /** Each cell's north and east wall. */
  walls: Wall[];
}

const STEPS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const quarterTurns = (from: number, to: number) => Math.min((from - to) & 3, (to - from) & 3);

/** The cell that way and the wall before it, or nothing at the edge. */
function step({ width, height, walls }: Chart, cell: number, way: number) {
  const [x, y] = [(cell % width) + STEPS[way][0], Math.floor(cell / width) + STEPS[way][1]];
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  const next = y * width + x;
  return { next, wall: walls[2 * (way < 2 ? cell : next) + (way % 2)] };
}

/** Forwards from the mouse, where the kernel goes backwards from the targets. All costs are in hundredths. */
function dijkstra(chart: Chart, from: [number, number], targets: number[], turn: number, unknown: number, first = -1) {
  const settled = new Set<number>();
  const open = [{ cell: from[0], heading: from[1], cost: 0 }];
  while (open.length) {
    const { cell, heading, cost } = open.sort((a, b) => b.cost - a.cost).pop()!;
    if (cost === Infinity || targets.includes(cell)) return cost;
    if (settled.has(4 * cell + heading)) continue;
    if (cost || first < 0) settled.add(4 * cell + heading);
    for (const way of cost || first < 0 ? [0, 1, 2, 3] : [first]) {
      const move = step(chart, cell, way);
      if (!move || move.wall === Wall.Closed) continue;
      const more = 100 + turn * quarterTurns(heading, way) + (move.wall === Wall.Unknown ? unknown : 0);
      open.push({ cell: move.next, heading: way, cost: cost + more });
    }
  }
  return Infinity;
}

/** Asks a strategy once, with the mouse entering this cell. */
function ask(chart: Chart, [cell, heading]: [number, number], strategy: (mouse: MouseView) => unknown) {
  const core = openPlanner(PRESETS.racer, chart, [chart.width * chart.height - 1]);
  chart.walls.forEach((wall, at) => core.calls.setWall(at >> 1, at & 1, wall));
  const search = planFor(strategy as () => null).user!(core);
  return { choice: search.choose(cell, heading), mistake: search.mistake };
}

const arbitraryCost = fc.oneof(fc.integer({ min: 0, max: 300 }), fc.constantFrom(0, 10_000));
const arbitraryCase = fc
  .tuple(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 1, max: 9 }))
  .chain(([width, height]) => {
    const cells = width * height;
    const wall = fc.constantFrom(Wall.Open, Wall.Open, Wall.Unknown, Wall.Unknown, Wall.Closed);
    const cell = fc.nat(cells - 1);
    const walls = fc.array(wall, { minLength: 2 * cells, maxLength: 2 * cells });
    return fc.record({
      chart: walls.map((walls) => ({ width, height, walls })),
      from: fc.tuple(cell, fc.nat(3)),
      other: fc.tuple(cell, fc.nat(3)),
      floods: fc.array(
        fc.record({
          to: fc.oneof(
            fc.constantFrom<Targets>("goal", "start"),
            cell,
            fc.array(cell, { maxLength: Math.min(4, cells) }),
          ),
          turn: arbitraryCost,
          unknown: fc.oneof(arbitraryCost, fc.constant(Infinity)),
        }),
        { minLength: 1, maxLength: 3 },
      ),
    });
  });

test("the heading and the costs are Dijkstra's on random maps, flood after flood", () => {
  const seen = { ways: 0, none: 0 };
  const property = fc.property(arbitraryCase, ({ chart, from, other, floods }) => {
    const results: { way: number | null; costs: number[] }[] = [];
    const { mistake } = ask(chart, from, (mouse) => {
      for (const { to, turn, unknown } of floods) {
        const way = mouse.headingTo(to, turn / 100, unknown / 100);
        results.push({ way, costs: [mouse.costFrom(...from), mouse.costFrom(...other)] });
      }
      return null;
    });
    expect(mistake).toBeUndefined();
    floods.forEach(({ to, turn, unknown }, index) => {
      const targets = to === "goal" ? [chart.width * chart.height - 1] : to === "start" ? [0] : [to as number].flat();
      const costs = [from, other].map((start) => dijkstra(chart, start, targets, turn, unknown));
      // Among equals it goes ahead, then right, then left.
      const ways = [0, 1, 3, 2].map((turning) => (from[1] + turning) & 3);
      const best = ways.find((way) => dijkstra(chart, from, targets, turn, unknown, way) === costs[0]);
      const way = costs[0] % Infinity ? best : null;
      expect(results[index]).toEqual({ way, costs: costs.map((cost) => cost / 100) });
      seen[way === null ? "none" : "ways"]++;
    });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(Math.min(seen.ways, seen.none)).toBeGreaterThan(100);
});

const UNKNOWN = { width: 3, height: 3, walls: [] };
const CELLS = 'headingTo needs "goal", "start" or cells, not';
const COSTS = "headingTo needs costs from 0 to 100, not";

test.each([
  [["gaol"], `${CELLS} gaol`],
  [[], `${CELLS} undefined`],
  [[9], `${CELLS} 9`],
  [[[1, -1]], `${CELLS} 1,-1`],
  [[[1.5]], `${CELLS} 1.5`],
  [[[4, null]], `${CELLS} 4,`],
  [[{ length: 1 }], `${CELLS} [object Object]`],
  [[Array(10).fill(1)], `${CELLS} 1,1,1,1,1,1,1,1,1,1`],
  [["goal", -1], `${COSTS} -1`],
  [["goal", NaN], `${COSTS} NaN`],
  [["goal", Infinity], `${COSTS} Infinity`],
  [["goal", 1, 101], `${COSTS} 101`],
  [["goal", 1, true], `${COSTS} true`],
])("headingTo(...%o) is a mistake, even after a good call", (values, message) => {
  const { choice, mistake } = ask(UNKNOWN, [0, 0], (mouse) => {
    mouse.headingTo("goal", 1);
    return mouse.headingTo(...(values as [Targets]));
  });
  expect([choice < 0, mistake]).toEqual([true, `strategy at 0,0: Error: ${message}`]);
});

test("costFrom needs a flood and a cell, and a flood excuses no other answer", () => {
  expect(ask(UNKNOWN, [0, 0], (mouse) => mouse.costFrom(0, 0)).mistake).toMatch("costFrom needs headingTo first");
  expect(ask(UNKNOWN, [0, 0], (mouse) => (mouse.headingTo(4), mouse.costFrom(9, 0))).mistake).toMatch("cell 9");
  expect(ask(UNKNOWN, [0, 0], (mouse) => (mouse.headingTo(4), 2)).mistake).toMatch("through a wall");
  expect(ask(UNKNOWN, [0, 0], (mouse) => (mouse.headingTo([]), -2)).mistake).toMatch("no heading -2");
});

test("the example goes to the goal and home in contest mazes", () => {
  for (let seed = 0; seed < 10; seed++) {
    const maze = carve({ width: 16, height: 16, seed, contest: true });
    expect(measureIdeal(maze, { strategy: weightedFlood })).toMatchObject({
      outcome: "finished",
      strategyError: undefined,
    });
  }
});
