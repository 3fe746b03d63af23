import { describe, expect, test } from "vitest";
import { speedUp, stepBack } from "../../../firmware/app/pace";
import { PRESETS } from "../../../robot/presets";
import type { TraceRow } from "../../../sim/contest/contest-types";
import { simulate, Simulation } from "../../../sim/contest/simulate";
import { carve } from "../../../sim/maze/carve";
import { createMaze, setWall } from "../../../sim/maze/maze";
import { Rig, smallMaze } from "../../support/app-rig";

const CLEAN = { outcome: "finished", crashes: 0, wrongWalls: 0, stops: [], motorsOff: true };
const small = (seed: number) => carve({ width: 8, height: 8, seed, contest: true });
const fastRuns = (contest: ReturnType<typeof simulate>) => contest.runs.filter(({ kind }) => kind === "fast");

describe.each(["racer", "ukmarsbot", "halfsize"] as const)("%s", (name) => {
  test("searches a contest maze, banks a safe run and then goes faster", () => {
    const contest = simulate(carve({ width: 16, height: 16, seed: 4, contest: true }), { robot: PRESETS[name] });
    expect(contest).toMatchObject(CLEAN);
    const times = fastRuns(contest).map(({ seconds }) => seconds!);
    expect(times.length).toBeGreaterThan(1);
    expect(times).toEqual(times.toSorted((a, b) => b - a));
    expect(contest.bestRunSeconds).toBe(times.at(-1));
  });

  // Its motors then stick at up to 2.2 times their friction, and it fails on two seeds in eight.
  (name === "halfsize" ? test.fails : test)("finishes with every imperfection doubled", () => {
    for (const seed of name === "halfsize" ? Array(16).keys() : [5])
      expect(simulate(small(1), { robot: PRESETS[name], seed, imperfection: 2 }).outcome).toBe("finished");
  });
});

test("the same seed gives the same contest, and another seed does not", () => {
  expect(simulate(small(1), { seed: 7 })).toEqual(simulate(small(1), { seed: 7 }));
  expect(simulate(small(1), { seed: 7 }).searchSeconds).not.toBe(simulate(small(1), { seed: 8 }).searchSeconds);
});

test("the search cruises through unseen cells without stopping", () => {
  const rows: TraceRow[] = [];
  simulate({ ...createMaze(1, 10), goals: [9] }, { onTrace: (row) => rows.push(row) });
  const passing = (yMm: number) => rows.find(({ y }) => y > yMm)!.t;
  for (let cell = 1; cell < 8; cell++)
    expect(180 / (passing(180 * (cell + 1)) - passing(180 * cell))).toBeGreaterThan(400);
});

test("it stands two seconds in the start cell before each fast run", () => {
  const rows: TraceRow[] = [];
  const contest = simulate(small(2), { onTrace: (row) => rows.push(row) });
  expect(fastRuns(contest).length).toBeGreaterThan(1);
  for (const { startedAtSeconds } of fastRuns(contest)) {
    const before = rows.filter(({ t }) => t > startedAtSeconds - 2.1 && t < startedAtSeconds - 0.6);
    // The trace has 250 rows a second.
    expect(before.length).toBeGreaterThan(370);
    expect(Math.max(...before.map(({ x, y }) => Math.hypot(x - before[0].x, y - before[0].y)))).toBeLessThan(1);
  }
});

test("a home-made maze with 200 mm cells needs only a setting", () => {
  expect(simulate(small(3), { robot: { ...PRESETS.ukmarsbot, cellMm: 200, wallMm: 16 } })).toMatchObject(CLEAN);
});

test("calibrating twice gives what once does", () => {
  const rig = new Rig({ maze: smallMaze(), robot: PRESETS.ukmarsbot });
  const gains = [0, 1].map(() => {
    rig.mouse.go(1);
    rig.finish();
    return rig.savedGains;
  });
  expect(Math.max(...gains[0].map(Math.abs))).toBeGreaterThan(0.1);
  gains[0].forEach((gain, sensor) => expect(Math.abs(gains[1][sensor] - gain)).toBeLessThan(0.04));
});

describe("on a bad day", () => {
  test("with each move 200 ms late, it brakes, waits and goes on", () => {
    const late = simulate(small(1), { faults: ["late-app"] });
    expect(late).toMatchObject(CLEAN);
    expect(late.searchSeconds).toBeGreaterThan(simulate(small(1)).searchSeconds);
  });

  test.each([1, 6])("dust stops it once at most in maze %i, and it slows for that place alone", (seed) => {
    const dusty = simulate(small(seed), { seed, faults: ["dust"] });
    expect([dusty.crashes, dusty.stops.slice(1)]).toEqual([0, []]);
    expect(dusty.bestRunSeconds! / simulate(small(seed), { seed }).bestRunSeconds!).toBeLessThan(1.3);
  });

  test("a flat battery stops it, with no crash", () => {
    expect(simulate(small(1), { faults: ["flat-battery"] })).toMatchObject({
      crashes: 0,
      stops: ["flat-battery"],
      motorsOff: true,
    });
  });

  test("an imagined wall across the only route is looked at again", () => {
    const simulation = new Simulation({ ...createMaze(1, 8), goals: [7] });
    simulation.core.calls.setWall(5, 0, 1);
    while (simulation.step());
    expect(simulation.result()).toMatchObject(CLEAN);
  });

  test("a missed wall is put right when it is seen again", () => {
    const maze = { ...createMaze(2, 6), goals: [10] };
    setWall(maze, 6, 0, "closed");
    const simulation = new Simulation(maze);
    simulation.core.calls.setWall(6, 0, -1);
    while (simulation.step());
    expect(simulation.result()).toMatchObject(CLEAN);
  });

  test("after a crash it is carried back, runs slower, and finishes", () => {
    const rows: TraceRow[] = [];
    const contest = simulate(small(1), {
      // Wider than its file says, which no run can tell it.
      trueRobot: { ...PRESETS.racer, halfWidthMm: 49 },
      onTrace: (row) => rows.push(row),
    });
    expect(contest.outcome).toBe("finished");
    expect(contest.crashes).toBeGreaterThan(0);
    expect(contest.runs.length).toBeLessThanOrEqual(5);
    const putDown = rows.find((row, at) => at && rows[at - 1].carried && !row.carried)!;
    expect(Math.hypot(putDown.x - 90, putDown.y - 90)).toBeLessThan(5);
  });
});

describe("contest sense", () => {
  test("the pace climbs, halves the gap to a failure, and stops when little is left", () => {
    const pace = { next: 75, banked: 0, failed: 0 };
    expect([speedUp(pace, false, 0), pace.next]).toEqual([true, 89]);
    expect([stepBack(pace), pace.next]).toEqual([true, 82]);
    expect([speedUp(pace, false, 0), pace.next]).toEqual([true, 85]);
    expect(speedUp(pace, false, 0)).toBe(false);
  });

  test("under APEC's rules time costs, so it makes fewer runs", () => {
    const [japan, apec] = (["japan", "apec"] as const).map((rules) => simulate(small(2), { rules }));
    expect(apec.runs.length).toBeLessThan(japan.runs.length);
    expect(apec.score).toBeCloseTo(Math.min(...apec.runs.map((run) => run.seconds! + run.startedAtSeconds / 30)), 2);
  });

  test("under APEC's rules it explores less, and makes its first fast run at a higher pace", () => {
    const maze = carve({ width: 16, height: 16, seed: 4, contest: true });
    const [japan, apec] = (["japan", "apec"] as const).map((rules) => simulate(maze, { rules }));
    expect(apec).toMatchObject(CLEAN);
    expect(fastRuns(apec)[0].startedAtSeconds).toBeLessThan(0.95 * fastRuns(japan)[0].startedAtSeconds);
    const perMove = (contest: typeof apec) => fastRuns(contest)[0].seconds! / fastRuns(contest)[0].moves;
    expect(perMove(apec)).toBeLessThan(0.93 * perMove(japan));
  });

  test("it takes three steps to full pace, and so uses all four runs that a search leaves", () => {
    const pace = { next: 75, banked: 0, failed: 0 };
    expect([0, 1, 2].map(() => speedUp(pace, false, 0) && pace.next)).toEqual([89, 95, 100]);
  });
});
