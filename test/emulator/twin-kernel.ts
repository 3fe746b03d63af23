// The committed Thumb kernel, run call for call beside the WebAssembly one, on what that one's drivers returned.
import { Block } from "../../firmware/abi";
import type { KernelCalls } from "../../firmware/kernel-calls";
import { Bytes } from "../../hal/pico/board-file";
import { Entry } from "../../hal/pico/generated/entries";
import { linkFor } from "../../hal/pico/host/optional";
import { wiresOf } from "../../hal/pico/host/wires";
import { encodeWiring } from "../../hal/pico/host/wiring";
import { Length, SensorField, Setting } from "../../robot/generated/indices";
import { groupsOf, sensorsOf } from "../../robot/sensors";
import type { ThumbKernel } from "../../scripts/build-kernel";
import { DesktopHal } from "../../sim/mouse/desktop-hal";
import { type Drivers, loadWasmKernel, type WasmKernel } from "../../sim/mouse/kernel";
import { memoryStore } from "../../sim/mouse/store";
import type { World } from "../../sim/world/world";
import { REFERENCE_CHANNEL } from "./adc";
import { Bus } from "./bus";
import { FLASH, FLASH_BYTES, HZ, RAM, REFERENCE_COUNTS, Register } from "./cpu";

const CODE = 0x4020;
const CLOCK = 0x40014824;
const ADC_CHANNEL = 0x40012034;
const ADC_DATA = 0x4001204c;
const SPI_CONTROL = 0x40003800;
const SPI_STATUS = 0x40003808;
const WIDE_FRAMES = 0x800;
const SPI_DATA = 0x4000380c;
const BUTTON = 0x40020810;
const ENCODERS = [0x40000024, 0x40000424];
const COMPARES = [0x4000083c, 0x40000840];
const DIRECTION_BITS = [8, 10];

export class TwinHal extends DesktopHal {
  /** For each call, how often it was made and the most cycles that it took. No waiting is counted. */
  readonly costs: Record<string, { calls: number; most: number; total: number }> = {};
  readonly bus: Bus;
  private readonly answers: Map<number, number[]>;
  private readonly duties: number[];
  private readonly backwards = [false, false];
  private readonly memory: Buffer;
  private memoryBytes = 0;

  constructor(
    world: World,
    private readonly thumb: ThumbKernel,
  ) {
    const answers = new Map([CLOCK, ADC_DATA, SPI_DATA, BUTTON, ...ENCODERS].map((at) => [at, [] as number[]]));
    const duties = [0, 0];
    const sensors = sensorsOf(world.robot);
    super({
      hardware: world,
      groups: groupsOf(sensors),
      store: memoryStore(),
      print: () => {},
      reactionSeconds: world.flaws.reactionSeconds,
      wrap: (drivers) => record(drivers, answers, duties),
    });
    [this.answers, this.duties] = [answers, duties];
    const flash = Buffer.alloc(FLASH_BYTES);
    flash.set(linkFor(thumb, world.robot, true), CODE);
    const bus = (this.bus = new Bus(flash));
    bus.cpu.set(Register.Sp, RAM + bus.cpu.ram.length);
    // The ADC and SPI are always ready. While the gyro starts, time flies and it has the right setting.
    bus.onRead(0x40012000, () => 2);
    bus.onRead(SPI_STATUS, () => 3);
    let clock = 0;
    bus.onRead(CLOCK, () => (clock += 0x4000));
    // A slow frame's second byte is the answer that it expects.
    let isFetching = false;
    const readSpi = (next: () => number) => (sent: number) => {
      const answer = isFetching ? next() : sent & 255;
      isFetching = false;
      return answer;
    };
    bus.onWrite(SPI_DATA, () => void (isFetching = !(bus.get(SPI_CONTROL) & WIDE_FRAMES)));
    bus.onRead(
      SPI_DATA,
      readSpi(() => 0),
    );
    bus.cpu.ram.set(encodeWiring(wiresOf(world.robot)), Bytes.Preamble);
    this.memory = bus.cpu.ram.subarray(this.enter(Entry.PowerUp, [RAM]));
    for (const [address, queue] of answers) bus.onRead(address, () => queue.shift() ?? fail("an extra driver call"));
    bus.onRead(
      SPI_DATA,
      readSpi(() => answers.get(SPI_DATA)!.shift() ?? fail("an extra byte from the gyro")),
    );
    const converted = answers.get(ADC_DATA)!;
    bus.onRead(ADC_DATA, () =>
      bus.get(ADC_CHANNEL) === REFERENCE_CHANNEL ? REFERENCE_COUNTS : (converted.shift() ?? fail("an extra reading")),
    );
    bus.onWrite(0x40020018, (bits) => {
      DIRECTION_BITS.forEach((bit, side) =>
        bits & (0x10001 << bit) ? (this.backwards[side] = !!(bits & (1 << bit))) : 0,
      );
    });
  }

  private enter(entry: number, values: number[]): number {
    const { cpu } = this.bus;
    const deadline = cpu.cycles + 10 * HZ;
    return cpu.call(FLASH + CODE + Bytes.Entry * entry, values, () => deadline) ?? fail("an endless call");
  }

  override loadKernel(width: number, height: number): WasmKernel {
    const wasm = super.loadKernel(width, height);
    const bytes = Buffer.from(wasm.memory);
    const spare = loadWasmKernel(width, height).calls;
    spare.useSensors(Length.MostSensors);
    this.memoryBytes = spare.layOut(width, height);
    this.enter(Entry.Reload, [this.memoryBytes]);
    const appWrites = [
      [wasm.calls.addressOf(Block.Settings), 4 * Setting.Count],
      [wasm.calls.addressOf(Block.Sensors), 4 * Length.MostSensors * SensorField.Count],
    ];
    const twin =
      (name: string, entry: number, call: (...values: number[]) => number | void) =>
      (...values: number[]) => {
        for (const [at, length] of appWrites) bytes.copy(this.memory, at, at, at + length);
        const expected = call(...values);
        const began = this.bus.cpu.cycles;
        const result = this.enter(entry, values);
        this.count(name, this.bus.cpu.cycles - began);
        if (expected !== undefined && expected !== result) fail(`${name} returning ${result}, not ${expected}`);
        this.compare(name, bytes);
        return expected;
      };
    const exported = wasm.calls as unknown as Record<string, () => number>;
    const entries = this.thumb.calls.map((name, at) => [name, twin(name, Entry.FirstCall + at, exported[name])]);
    const calls = Object.fromEntries(entries) as KernelCalls;
    calls.layOut(width, height);
    return (this.kernel = { ...wasm, calls, tick: twin("tick", Entry.Tick, wasm.tick) });
  }

  private count(name: string, cycles: number): void {
    const cost = (this.costs[name] ??= { calls: 0, most: 0, total: 0 });
    cost.calls++;
    cost.total += cycles;
    cost.most = Math.max(cost.most, cycles);
  }

  private compare(name: string, expected: Buffer): void {
    if (this.memory.compare(expected, Bytes.Globals, this.memoryBytes, Bytes.Globals, this.memoryBytes)) {
      fail(
        `byte ${expected.findIndex((byte, at) => at >= Bytes.Globals && byte !== this.memory[at])} of its memory after ${name}`,
      );
    }
    for (const queue of this.answers.values()) if (queue.length) fail(`a missing driver call in ${name}`);
    this.duties.forEach((duty, side) => {
      const same = this.bus.get(COMPARES[side]) === Math.abs(duty) >> 1 && this.backwards[side] === duty < 0;
      if (!same) fail(`a motor's duty after ${name}`);
    });
  }
}

function fail(what: string): never {
  throw new Error(`The Thumb kernel differs by ${what}`);
}

/** Queues each answer of the simulator's drivers, as the Pico's registers would give it. */
function record(drivers: Drivers, answers: Map<number, number[]>, duties: number[]): Drivers {
  const queued = (address: number, value: number | void, words = [value!]): number => {
    answers.get(address)!.push(...words);
    return value!;
  };
  const split = (rate: number): number => queued(SPI_DATA, rate, [0, (rate >> 8) & 255, rate & 255]);
  return {
    ...drivers,
    readClock: () => queued(CLOCK, drivers.readClock()),
    waitUntil: (count) => void (drivers.waitUntil(count), queued(CLOCK, drivers.readClock())),
    readEncoder: (side) => queued(ENCODERS[side], drivers.readEncoder(side)),
    readGyro: () => split(drivers.readGyro()!),
    readReceiver: (sensor) => queued(ADC_DATA, drivers.readReceiver(sensor)),
    readBattery: () => queued(ADC_DATA, drivers.readBattery()),
    readButton: () => queued(BUTTON, drivers.readButton(), [drivers.readButton()! << 13]),
    setMotors: (left, right) => void (drivers.setMotors(left, right), duties.splice(0, 2, left, right)),
  };
}
