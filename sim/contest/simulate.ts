// One contest: the firmware in the world, a referee, and a handler who carries the robot back when it fails.
import { Fault } from "../../firmware/abi";
import { type Contest, Phase } from "../../firmware/app/contest";
import type { Core } from "../../firmware/app/core";
import { FAULT_NAMES } from "../../firmware/app/faults";
import { Item } from "../../firmware/app/panel";
import { type Rules, rulesOf } from "../../firmware/app/rules";
import { Status } from "../../robot/generated/indices";
import { PRESETS } from "../../robot/presets";
import type { Robot } from "../../robot/robot";
import { checkAlike } from "../../robot/sensors";
import { goalCells, type Maze, wallState } from "../maze/maze";
import { TICK_MICROS } from "../mouse/desktop-hal";
import { DesktopMouse } from "../mouse/desktop-mouse";
import { inMaze, readMap } from "../mouse/kernel";
import { loomOf } from "../mouse/loom";
import { memoryStore } from "../mouse/store";
import { World } from "../world/world";
import type { ContestOptions, ContestResult, Outcome } from "./contest-types";
import { Referee } from "./referee";
import { diagnoseStops, type Stop } from "./stops";
import { planFor } from "./strategy/choice";
import { Stopwatch } from "./strategy/stopwatch";

const TICKS_PER_SECOND = 1e6 / TICK_MICROS;
const TRACE_TICKS = 4;
/** The handler presses the button this long after a crash, if the mouse has not stopped by itself. */
const HANDLER_TICKS = 1000;
const CARRY_TICKS = 5000;
/** Far more than a board has, as if the handler emptied it between runs. */
const BLACK_BOX_BYTES = 1 << 19;

export class Simulation {
  readonly world: World;
  readonly mouse: DesktopMouse;
  readonly core: Core;
  contest: Contest;
  readonly referee: Referee;
  ticks = 0;
  readonly rules: Rules;
  readonly stopwatch: Stopwatch = new Stopwatch(() => this.mouse.hal);
  private readonly stops: Stop[] = [];
  private readonly told: Robot;
  private readonly blackBox = new Uint8Array(BLACK_BOX_BYTES).fill(255);
  private crashes = 0;
  private searchTicks = 0;
  private crashedTicks = 0;
  private carriedTicks = 0;

  constructor(
    private readonly maze: Maze,
    private readonly options: ContestOptions = {},
  ) {
    const { robot = PRESETS.racer, seed = 1, strategy = "fastest", rules = "japan" } = options;
    this.rules = rulesOf(rules, robot);
    const { trueRobot = robot } = options;
    checkAlike(robot, trueRobot);
    const goals = goalCells(maze);
    const world = (this.world = new World(maze, trueRobot, seed, options));
    this.told = inMaze(robot, maze, goals);
    this.mouse = new DesktopMouse({ ...this.told, rules }, world, {
      ...loomOf(robot, trueRobot),
      goals,
      log: memoryStore(this.blackBox),
      plan: planFor(strategy, seed, this.stopwatch),
      reactionSeconds: Math.max(world.flaws.reactionSeconds, world.faults.lateSeconds),
    });
    this.core = this.mouse.app.state.core;
    this.referee = new Referee(maze, this.rules);
    this.contest = this.start();
  }

  /** Starts the menu's search, which after a fault goes on with the same contest. */
  private start(): Contest {
    this.mouse.console.go(Item.Search);
    return this.mouse.app.state.contest!;
  }

  /** Advances one millisecond. Returns false once the contest is over. */
  step(): boolean {
    const { world, contest } = this;
    if (this.options.onTrace && this.ticks % TRACE_TICKS === 0) {
      const { xMm: x, yMm: y, headingRad: heading } = world.body;
      this.options.onTrace({ t: this.ticks / TICKS_PER_SECOND, x, y, heading, carried: world.lifted });
    }
    const phase = contest.phase;
    this.mouse.tick();
    world.step(TICK_MICROS / 1e6);
    this.ticks++;
    if (phase === Phase.Search) this.searchTicks++;
    const fault: Fault = this.core.status[Status.Fault];
    if (contest.phase !== phase && fault)
      this.stops.push({ fault: FAULT_NAMES[fault], seconds: this.ticks / TICKS_PER_SECOND });
    if (contest.phase === Phase.Stopped) this.carry();
    else this.referee.watch(world.cell, this.ticks / TICKS_PER_SECOND, phase === Phase.Search);
    if (world.crashed && this.crashedTicks++ === 0) {
      this.crashes++;
      this.referee.noteCrash();
    }
    world.button = this.crashedTicks > HANDLER_TICKS && this.mouse.busy;
    // No handler would put a mouse back that says it cannot go on.
    const isFinal = fault === Fault.FlatBattery || fault === Fault.Placing || phase === Phase.Survey;
    const hopeless = contest.phase === Phase.Stopped && isFinal;
    return contest.phase < Phase.Over && !hopeless && !this.timeIsUp();
  }

  private timeIsUp(): boolean {
    return this.ticks >= this.rules.seconds * TICKS_PER_SECOND;
  }

  private carry(): void {
    const { body, robot } = this.world;
    this.world.lifted = true;
    const share = 1 / (CARRY_TICKS - this.carriedTicks++);
    const towardsStart = (mm: number): number => mm + share * (robot.cellMm / 2 - mm);
    body.moveTo(towardsStart(body.xMm), towardsStart(body.yMm), body.headingRad);
    if (this.carriedTicks < CARRY_TICKS) return;
    this.carriedTicks = this.crashedTicks = 0;
    this.world.putDown();
    this.referee.restart();
    this.contest = this.start();
  }

  private outcome(): Outcome {
    if (this.referee.route.length) return "finished";
    if (this.contest.phase === Phase.NoRoute) return "no-route";
    return this.timeIsUp() || !this.stops.length ? "out-of-time" : "crashed";
  }

  result(): ContestResult {
    const { referee, world, maze } = this;
    const map = readMap(this.core.calls, maze);
    let wrongWalls = 0;
    for (let cell = 0; cell < map.walls.length; cell++) {
      for (const heading of [0, 1] as const) {
        const believed = wallState(map, cell, heading);
        if (believed !== "unknown" && (believed === "open") !== (wallState(maze, cell, heading) === "open"))
          wrongWalls++;
      }
    }
    return {
      outcome: this.outcome(),
      searchSeconds: this.searchTicks / TICKS_PER_SECOND,
      searchMoves: referee.searchMoves,
      routeMoves: referee.route.length ? referee.route.length - 1 : null,
      bestRunSeconds: referee.best("seconds"),
      score: referee.best("score"),
      runs: referee.runs,
      crashes: this.crashes,
      stops: this.stops.map(({ fault }) => fault),
      diagnoses: diagnoseStops(this.stops, this.blackBox, this.told, map),
      strategyError: this.contest.user?.mistake ?? this.contest.user?.surrender,
      ...this.stopwatch.times(),
      wrongWalls,
      simulatedSeconds: this.ticks / TICKS_PER_SECOND,
      minClearanceMm: Math.round(10 * world.minClearanceMm) / 10,
      motorsOff: world.leftDuty === 0 && world.rightDuty === 0 && world.fan.duty === 0,
      map,
      visited: [...referee.visited],
      route: referee.route,
    };
  }
}

/** Runs a whole contest. The same maze and options always give the same result. */
export function simulate(maze: Maze, options?: ContestOptions): ContestResult {
  const simulation = new Simulation(maze, options);
  while (simulation.step());
  return simulation.result();
}
