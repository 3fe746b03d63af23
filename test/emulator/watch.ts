// A contest on the emulated board, watched from outside: by the referee, and by a probe on the kernel's status.
import { Block, Need } from "../../firmware/abi";
import { RULE_BOOKS } from "../../firmware/app/rules";
import { Status } from "../../robot/generated/indices";
import { Referee } from "../../sim/contest/referee";
import type { Maze } from "../../sim/maze/maze";
import { loadWasmKernel } from "../../sim/mouse/kernel";
import type { Mcu } from "./mcu";
import { startByHand } from "./rig";

const DIAGONAL_RAD = 0.15;
const BRAKING_TICKS = 80;

/** Reads the kernel's status straight from the chip's RAM. It holds until the next reset. */
export function probeStatus(mcu: Mcu, { width, height }: Maze): (index: Status) => number {
  const { calls } = loadWasmKernel(width, height);
  calls.useSensors(mcu.rig.pins.kinds.length);
  const telemetry = mcu.evaluate<number>("E.getAddressOf(mouse.raw().telemetry,true)");
  const status = telemetry - calls.addressOf(Block.Telemetry) + calls.addressOf(Block.Status);
  return (index) => mcu.float(status + 4 * index);
}

/** The time until the drive and the fan are cut for good. */
export function secondsToStop(mcu: Pick<Mcu, "rig" | "run">, seconds = 1.5): number {
  const { world } = mcu.rig;
  const began = world.seconds;
  let drivenAt = began;
  mcu.run(seconds, () => ((world.leftDuty || world.rightDuty || world.fan.duty) && (drivenAt = world.seconds), false));
  return drivenAt - began;
}

export class Watch {
  readonly referee: Referee;
  ticks = 0;
  worstTickCycles = 0;
  tickCycles = 0;
  /** The part of `tickCycles` that went on I2C interrupts. */
  busCycles = 0;
  /** For each move asked for: the ticks from the wall being seen until the move was queued, rounded up. */
  readonly reactionsMs: number[] = [];
  /** The app polls every 40 ms, so the longest that it is awake at a stretch is its planning and saving. */
  longestBusySeconds = 0;
  /** Counted by `runContest`. */
  readonly freeVariables: number[] = [];
  topMmPerSecond = 0;
  mostFanDuty = 0;
  /** The longest stretch at 45° to the walls. */
  diagonalMm = 0;

  constructor(
    readonly mcu: Mcu,
    readonly maze: Maze,
  ) {
    const { world } = mcu.rig;
    const status = probeStatus(mcu, maze);
    this.referee = new Referee(maze, RULE_BOOKS.japan);
    let asked: { tick: number; cell: number } | undefined;
    let last: { tick: number; cell: number; endTick: number; heading: number; sleepTick?: number } | undefined;
    let stretchMm = 0;
    let sleptAt = Infinity;
    mcu.onSleep = () => {
      this.longestBusySeconds = Math.max(this.longestBusySeconds, world.seconds - sleptAt);
      sleptAt = world.seconds;
      if (last) last.sleepTick ??= this.ticks;
    };
    mcu.onTick = (cycles, ofBus) => {
      this.ticks++;
      this.tickCycles += cycles;
      this.busCycles += ofBus;
      this.worstTickCycles = Math.max(this.worstTickCycles, cycles);
      const cell = status(Status.Need) === Need.Move ? status(Status.Cell) : undefined;
      if (asked && asked.cell !== cell) {
        this.reactionsMs.push(this.ticks - asked.tick);
        last = { tick: asked.tick, cell: asked.cell, endTick: this.ticks, heading: status(Status.Heading) };
        asked = undefined;
      }
      // The kernel does not ask while it brakes to wait for a late answer, but that answer is still one.
      const resumed = last && last.cell === cell && last.heading === status(Status.Heading);
      if (!asked && resumed && this.ticks - last!.endTick < BRAKING_TICKS) {
        this.reactionsMs.pop();
        // From when the app had answered and gone to sleep, it was only the brakes that were waited for.
        asked = { ...last!, tick: last!.tick + (last!.sleepTick ? this.ticks - last!.sleepTick : 0) };
      }
      if (cell !== undefined) asked ??= { tick: this.ticks, cell };

      this.referee.watch(world.cell, world.seconds, false);
      const { aheadMmPerSecond, headingRad } = world.body;
      this.topMmPerSecond = Math.max(this.topMmPerSecond, aheadMmPerSecond);
      this.mostFanDuty = Math.max(this.mostFanDuty, world.fan.duty);
      stretchMm = Math.abs(Math.cos(2 * headingRad)) < 2 * DIAGONAL_RAD ? stretchMm + aheadMmPerSecond / 1000 : 0;
      this.diagonalMm = Math.max(this.diagonalMm, stretchMm);
    };
  }
}

/** Starts the menu's item by hand, and watches it to its end. `ending` is the line that it then printed. */
export function runContest(mcu: Mcu, maze: Maze, seconds = 600): { watch: Watch; ending: string } {
  const { world } = mcu.rig;
  const watch = new Watch(mcu, maze);
  const { freeVariables, referee } = watch;
  const [from, endsAt] = [mcu.output.length, world.seconds + seconds];
  const ending = (): string | undefined => /(runs: |stopped: |no route).*(?=\r)/.exec(mcu.output.slice(from))?.[0];
  // Counting the free variables takes milliseconds, so it waits for the mouse to stand still at the start.
  const rests = (): boolean => referee.runs.length > freeVariables.length && !world.cell && !world.leftDuty;
  startByHand(mcu);
  while (!ending()) {
    if (!mcu.run(endsAt - world.seconds, () => rests() || !!ending())) {
      throw new Error(`The contest did not end:\n${mcu.output.slice(-800)}`);
    }
    mcu.run(0.5);
    freeVariables.push(mcu.evaluate("process.memory().free"));
  }
  mcu.onSleep = undefined;
  return { watch, ending: ending()! };
}
