// The second HAL: the same firmware, with a `Hardware` where a board's pins would be.
import { NoRange } from "../../firmware/abi";
import { FAULT_NAMES } from "../../firmware/app/faults";
import type { KernelCalls } from "../../firmware/kernel-calls";
import type { Board } from "../../hal/board";
import { DEFAULT_BOARD, mostCellsOf } from "../../hal/boards";
import type { Hal, Store } from "../../hal/hal";
import type { Hardware } from "../../hal/hardware";
import { toCounts } from "../world/counts";
import { type Drivers, LARGEST_SIDE, loadWasmKernel, type WasmKernel } from "./kernel";

export const TICK_MICROS = 1000;
const POLL_MICROS = 50_000;
const FULL_DUTY = 4096;
const FULL_SCALE_COUNTS = 4095;

export interface Surroundings {
  hardware: Hardware;
  /** Each sensor's emitter group. */
  groups: number[];
  store: Store;
  log: Store;
  print(line: string): void;
  /** Whose speeds the app has. */
  board?: Board;
  /** In place of the board's. */
  reactionSeconds?: number;
  /** Can watch or change what passes between the kernel and the drivers. */
  wrap?: (drivers: Drivers) => Drivers;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
export class DesktopHal implements Hal {
  readonly mostCells = LARGEST_SIDE * LARGEST_SIDE;
  /** A `Hardware` has both, whatever its board. */
  readonly ledCount = 2;
  readonly board: Board;
  readonly store: Store;
  readonly log: Store;
  /** As after an endless loop in the app: the tick goes on alone. */
  appHung = false;
  restartWanted = false;
  /** In the poll that ends a `think`. */
  hasThought = false;
  kernel!: WasmKernel;
  private reactionMicros = 0;
  private poll?: () => void = undefined;
  private micros = 0;
  private tickAtMicros = 0;
  private pollAtMicros = 0;
  private busyUntilMicros = 0;
  private lateOrder?: () => void = undefined;
  private thinking = false;
  private woken = false;
  private litGroups = 0;
  private litAtMicros = 0;

  constructor(private readonly around: Surroundings) {
    this.board = around.board ?? DEFAULT_BOARD;
    this.store = around.store;
    this.log = around.log;
  }

  loadKernel(width: number, height: number): WasmKernel {
    const { speeds, rooms } = this.board;
    const moreCells = clamp(width * height, rooms[0].cells, mostCellsOf(this.board)) - rooms[0].cells;
    this.reactionMicros =
      1e6 * (this.around.reactionSeconds ?? speeds.reactionSeconds) + speeds.reactionMicrosPerCell * moreCells;
    this.poll = undefined;
    const drivers = this.drivers();
    return (this.kernel = loadWasmKernel(width, height, this.around.wrap?.(drivers) ?? drivers));
  }

  start(poll: () => void): void {
    this.poll = poll;
    this.chargePlanning(this.kernel.calls);
    const { steer } = this.kernel.calls;
    this.kernel.calls.steer = (...values) => (this.thinking ? 0 : steer(...values));
  }

  /**
   * The move that the app is choosing takes this long from the kernel's request. If that is more than the reaction time,
   * which has passed, the move is refused now, and the app stands still until it is polled to give it again.
   */
  think(micros: number): void {
    const moreMicros = micros - this.reactionMicros;
    this.thinking = moreMicros > 0;
    if (this.thinking) this.busyUntilMicros = this.tickAtMicros + moreMicros;
  }

  /** On the board the app stands still while it plans a line, and so does an order that it gives next. */
  private chargePlanning(calls: KernelCalls): void {
    const { planLine, launch } = calls;
    calls.planLine = (...values) => {
      const moves = planLine(...values);
      this.busyUntilMicros = this.tickAtMicros + this.board.speeds.planningMicrosPerMove * Math.max(1, moves);
      return moves;
    };
    calls.launch = () => (this.tickAtMicros < this.busyUntilMicros ? void (this.lateOrder = launch) : launch());
  }

  seconds(): number {
    return Math.max(this.tickAtMicros, this.busyUntilMicros) / 1e6;
  }

  buttonDown(): boolean {
    return this.around.hardware.buttonDown?.() ?? false;
  }

  setLeds(lit: number): void {
    this.around.hardware.setLeds?.(lit);
  }

  print(line: string): void {
    this.around.print(line);
  }

  restart(): void {
    this.restartWanted = true;
  }

  /** One millisecond: the kernel's tick, then the app if it is due. */
  tick(): void {
    this.micros = this.tickAtMicros;
    if (this.poll) {
      this.kernel.tick();
      const free = this.tickAtMicros >= this.busyUntilMicros && !this.appHung;
      if (free && this.lateOrder) {
        this.lateOrder();
        this.lateOrder = undefined;
      } else if (free && (this.thinking || this.tickAtMicros >= this.pollAtMicros)) {
        this.hasThought = this.thinking;
        this.thinking = false;
        this.woken = false;
        this.pollAtMicros = this.tickAtMicros + POLL_MICROS;
        this.poll();
      }
    }
    this.tickAtMicros += TICK_MICROS;
  }

  private drivers(): Drivers {
    const { hardware, groups } = this.around;
    const nothing = (): void => {};
    return {
      readClock: () => this.micros | 0,
      waitUntil: (count) => void (this.micros += Math.max(0, (count - this.micros) | 0)),
      readEncoder: (side) => Math.floor(hardware.encoderCounts(side as 0 | 1)) & 0xffff,
      readGyro: () => toCounts(hardware.gyroCounts(), -32768, 32767),
      readAccelerometer: (axis) => toCounts(hardware.accelerometerCounts!(axis as 0 | 1), -32768, 32767),
      readPartFault: hardware.partFault ? () => FAULT_NAMES.indexOf(hardware.partFault!() ?? "none") : () => 0,
      readRange: (sensor) => {
        const mm = hardware.rangeMm!(sensor);
        return mm === undefined ? NoRange.Yet : mm < NoRange.Valid ? Math.max(0, Math.round(mm)) : NoRange.Valid;
      },
      setFan: (duty) => hardware.setFan!(clamp(duty / FULL_DUTY, 0, 1)),
      setEmitters: (lit) => {
        this.litGroups = lit;
        this.litAtMicros = this.micros;
      },
      readReceiver: (sensor) => {
        const litMicros = this.litGroups & (1 << groups[sensor]) ? this.micros - this.litAtMicros : 0;
        return toCounts(hardware.receiverCounts(sensor, litMicros / 1e6), 0, FULL_SCALE_COUNTS);
      },
      readBattery: () => toCounts(hardware.batteryCounts(), 0, FULL_SCALE_COUNTS),
      readButton: () => +this.buttonDown(),
      setMotors: (left, right) => hardware.setMotors(clamp(left / FULL_DUTY, -1, 1), clamp(right / FULL_DUTY, -1, 1)),
      holdTick: nothing,
      releaseTick: nothing,
      // The app answers a whole reaction time later, even if it was about to poll anyway.
      wakeApp: () => {
        if (!this.woken) this.pollAtMicros = this.tickAtMicros + this.reactionMicros;
        this.woken = true;
      },
      kickWatchdog: nothing,
    };
  }
}
