// Watches a simulation. It only ever reads the kernel, so the contest goes exactly as it does unwatched.
import { Block, Size } from "../../../firmware/abi";
import { Phase } from "../../../firmware/app/contest";
import { FAULT_NAMES } from "../../../firmware/app/faults";
import { Status } from "../../../robot/generated/indices";
import type { Robot } from "../../../robot/robot";
import type { ContestOptions } from "../../contest/contest-types";
import { ProgramDriver } from "../../contest/mms/drive";
import type { Line } from "../../contest/mms/line";
import { Simulation } from "../../contest/simulate";
import type { Maze } from "../../maze/maze";
import { readMap } from "../../mouse/kernel";
import { RAD_PER_DEG } from "../../world/trig";
import type { World } from "../../world/world";
import { activityOf, type Chunk, Column, noChanges, type Plan } from "./recording";

const ROW_TICKS = 5;
const BELIEF_TICKS = 20;
/** Where a racing line starts. */
const FIRST_KNOT = 2;

/** With each sensor aimed where its beam truly goes. */
function trueRobotOf({ robot, sensors }: World): Robot {
  const aimsDeg = sensors.map(({ aimSin, aimCos }) => Math.atan2(aimSin, aimCos) / RAD_PER_DEG);
  return { ...robot, sensors: robot.sensors.map((sensor, at) => ({ ...sensor, aimDeg: aimsDeg[at] })) };
}

export class Recorder {
  private readonly simulation: Simulation;
  private readonly program?: ProgramDriver;
  private strokes = 0;
  private readonly walls: Int8Array;
  private changes = noChanges();
  private flood: Uint16Array;
  private phase?: Phase;
  private lastKnot = -1;
  private crashed = false;
  private fault = 0;

  constructor(
    private readonly maze: Maze,
    options: ContestOptions,
    line?: Line,
  ) {
    this.program = line && new ProgramDriver(line, maze, (text) => this.changes.logs.push(this.timed(text)));
    this.simulation = new Simulation(maze, { ...options, strategy: this.program?.strategy ?? options.strategy });
    this.walls = new Int8Array(2 * maze.walls.length);
    this.flood = this.simulation.core.distances.slice();
    const { dustyCell } = this.simulation.world.faults;
    if (dustyCell >= 0) this.changes.dustyCells.push(this.timed(dustyCell));
  }

  /** Simulates up to so many more rows. The last chunk has the result. */
  next(rowCount: number): Chunk {
    const { simulation } = this;
    const rows = new Float32Array(rowCount * Column.Count);
    let used = 0;
    let going = true;
    while (going && used < rows.length) {
      going = simulation.step();
      this.watchEvents();
      if (!going || simulation.ticks % BELIEF_TICKS === 1) this.watchBeliefs();
      if (going && simulation.ticks > 1 && simulation.ticks % ROW_TICKS) continue;
      this.fillRow(rows.subarray(used, (used += Column.Count)));
    }
    if (!going) this.changes.activities.push(this.timed("over"));
    const { changes } = this;
    this.changes = noChanges();
    const result = going ? undefined : (this.program?.withComplaint(simulation.result()) ?? simulation.result());
    const { referee, world } = simulation;
    return { rows: rows.slice(0, used), changes, runs: referee.runs, result, trueRobot: trueRobotOf(world) };
  }

  private timed<T>(value: T): { seconds: number; value: T } {
    return { seconds: Math.fround(this.simulation.ticks / 1000), value };
  }

  private fillRow(row: Float32Array): void {
    const { core, world, ticks } = this.simulation;
    const { xMm, yMm, headingRad, aheadMmPerSecond } = world.body;
    row[Column.Seconds] = ticks / 1000;
    row.set(core.status.subarray(Status.XMm, Status.Ir + world.sensors.length), Column.X);
    const errorMm = world.lifted ? NaN : Math.hypot(row[Column.X] - xMm, row[Column.Y] - yMm);
    row.set([xMm, yMm, headingRad, aheadMmPerSecond, errorMm, world.fan.downforceG], Column.TrueX);
    world.sensors.forEach((sensor, index) => (row[Column.Range + index] = world.lifted ? 0 : sensor.rangeMm));
  }

  private watchEvents(): void {
    const { core, world, contest } = this.simulation;
    const { changes } = this;
    const { xMm: x, yMm: y, headingRad: heading } = world.body;
    if (world.crashed && !this.crashed) changes.crashes.push(this.timed({ x, y, heading }));
    this.crashed = world.crashed;
    const fault = core.status[Status.Fault];
    if (fault && fault !== this.fault) changes.stops.push(this.timed(FAULT_NAMES[fault]));
    this.fault = fault;

    const { phase } = contest;
    if (phase !== this.phase) {
      changes.activities.push(this.timed(activityOf(phase)));
      const onLine = phase === Phase.Pause || phase === Phase.Run || phase === Phase.Return;
      changes.plans.push(this.timed(onLine ? this.readPlan(FIRST_KNOT, -1) : null));
      this.phase = phase;
    }
    if (phase !== Phase.Search) return;
    // Each new stretch of a search counts its knots from the beginning again, so a stop forgets the last.
    const lastKnot = core.status[Status.PlannedMmPerSecond] ? core.calls.pathKnot(1) : -1;
    if (lastKnot === this.lastKnot) return;
    this.lastKnot = lastKnot;
    changes.plans.push(this.timed(lastKnot < 0 ? null : this.readPlan(core.calls.pathKnot(0), Size.SearchRing - 1)));
  }

  private readPlan(firstKnot: number, ringMask: number): Plan {
    const { calls, memory } = this.simulation.mouse.hal.kernel;
    const positions = new Float32Array(memory, calls.addressOf(Block.PathPoints));
    const speeds = new Uint16Array(memory, calls.addressOf(Block.PathSpeeds));
    const points = new Float32Array(3 * Math.max(0, calls.pathKnot(1) - firstKnot + 3));
    for (let at = 0, knot = firstKnot - 1; at < points.length; at += 3, knot++) {
      const index = knot & ringMask;
      points.set([positions[2 * index], positions[2 * index + 1], speeds[index]], at);
    }
    return { firstKnot, points };
  }

  private watchBeliefs(): void {
    const { calls, distances } = this.simulation.core;
    const { walls, flood, changes } = this;
    let mapChanged = false;
    let floodChanged = false;
    for (let slot = 0; slot < walls.length; slot++) {
      const wall = calls.wallAt(slot >> 1, slot & 1);
      mapChanged ||= wall !== walls[slot];
      floodChanged ||= distances[slot >> 1] !== flood[slot >> 1];
      walls[slot] = wall;
    }
    if (mapChanged) changes.maps.push(this.timed(readMap(calls, this.maze)));
    if (floodChanged) changes.floods.push(this.timed((this.flood = distances.slice())));
    if (this.program && this.program.strokes !== this.strokes) {
      this.strokes = this.program.strokes;
      changes.sketches.push(this.timed(structuredClone(this.program.sketch)));
    }
  }
}
