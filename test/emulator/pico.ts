// An Espruino Pico on a robot: the real Espruino firmware on an emulated STM32F401.
import { Bus } from "./bus";
import { type Cpu, HardFault, HZ, RAM, Register } from "./cpu";
import { flashFromElf } from "./elf";
import { addFlash, LOG_END, LOG_START, STORAGE_END, STORAGE_START } from "./flash";
import { Harness, type Rig } from "./harness";
import { Interrupts, Irq } from "./interrupts";
import { Pads } from "./pads";
import { addSerial } from "./serial";
import { addClocks, addSlowCrystal, addWatchdogs } from "./system";

const LONGEST_RUN_CYCLES = HZ / 1000;

/** How one board differs from the next. */
export interface Chip {
  /** What Storage and the page for logs hold; blank by default. */
  storage?: Uint8Array;
  log?: Uint8Array;
  /** Without the page for logs, its addresses read as blank and keep nothing. */
  hasLogPage?: boolean;
  /** Whether a 32 kHz crystal is fitted. */
  hasCrystal?: boolean;
}

export class Pico {
  button = false;
  /** All that the console has printed. */
  output = "";
  watchdogResets = 0;
  flashChanges = { program: 0, erase: 0 };
  onFlashChange?: () => void;
  /** Called after each of the kernel's ticks. The cycles are its own and those of the I2C interrupts since the last. */
  onTick?: (cycles: number, ofBus: number) => void;
  /** Called when Espruino has nothing to do. */
  onSleep?: () => void;
  cpu!: Cpu;
  harness!: Harness;
  private readonly flash: Buffer;
  private readonly typed: number[] = [];
  private pads!: Pads;
  private interrupts!: Interrupts;
  private resetAt!: () => number;
  private lockedUp = false;
  private busCycles = 0;

  constructor(
    elfPath: string,
    readonly rig: Rig,
    private readonly chip: Chip = {},
  ) {
    this.flash = flashFromElf(elfPath);
    this.flash.set(chip.storage ?? [], STORAGE_START);
    this.flash.set(chip.log ?? [], LOG_START);
    this.powerCycle();
  }

  /** A copy of the Storage pages. */
  storage(): Buffer {
    return Buffer.from(this.flash.subarray(STORAGE_START, STORAGE_END));
  }

  /** A copy of the page for logs. */
  log(): Buffer {
    return Buffer.from(this.flash.subarray(LOG_START, LOG_END));
  }

  powerCycle(byWatchdog = false): void {
    const bus = new Bus(this.flash);
    this.cpu = bus.cpu;
    this.typed.length = 0;
    this.lockedUp = false;
    this.interrupts = new Interrupts(bus);
    this.pads = new Pads(bus, () => this.button);
    this.harness = new Harness(bus, this.pads, this.interrupts, this.rig);
    this.resetAt = addWatchdogs(bus);
    addClocks(bus, byWatchdog);
    addSlowCrystal(bus, !!this.chip.hasCrystal);
    addFlash(bus, this.chip.hasLogPage ?? true, (kind) => (this.flashChanges[kind]++, this.onFlashChange?.()));
    addSerial(bus, this.interrupts, this.typed, (byte) => (this.output += String.fromCharCode(byte)));
    // The bootloader is left out. Espruino's vector table follows Storage.
    this.cpu.set(Register.Sp, this.cpu.word(STORAGE_END));
    this.cpu.pc = this.cpu.word(STORAGE_END + 4);
  }

  /** Bit 0 is the red LED, bit 1 the green one. */
  leds(): number {
    return (this.pads.level("B2") ?? 0) + 2 * (this.pads.level("B12") ?? 0);
  }

  type(text: string | Uint8Array): void {
    for (const byte of Buffer.from(text)) this.typed.push(byte);
  }

  /** The word at an address in RAM, as a float. */
  float(address: number): number {
    return this.cpu.ram.readFloatLE(address - RAM);
  }

  /** Runs for this long, or until `done`, which it asks every millisecond. Returns whether it is done. */
  run(seconds: number, done = (): boolean => false): boolean {
    const { world } = this.rig;
    for (const end = world.seconds + seconds; world.seconds < end;) {
      if (done()) return true;
      const until = this.cpu.cycles + LONGEST_RUN_CYCLES;
      while (this.cpu.cycles < Math.min(until, this.resetAt())) this.advance(Math.min(until, this.resetAt()));
      this.harness.catchUp();
      if (this.cpu.cycles < this.resetAt()) continue;
      this.watchdogResets++;
      this.powerCycle(true);
    }
    return done();
  }

  private advance(until: number): void {
    const { cpu } = this;
    if (this.lockedUp) return cpu.stallUntil(until);
    try {
      const [began, dueAt] = [cpu.cycles, this.interrupts.nextAt()];
      if (dueAt > began) {
        if (cpu.asleep) cpu.stallUntil(Math.min(until, dueAt));
        else cpu.runUntil(Math.min(until, dueAt));
        if (cpu.asleep) this.onSleep?.();
        return;
      }
      const irq = this.interrupts.take(() => Math.min(this.resetAt(), began + HZ));
      if (irq === undefined) cpu.runUntil(until, true);
      if (irq === Irq.I2c1Event) this.busCycles += cpu.cycles - began;
      if (irq !== Irq.Tim10) return;
      this.onTick?.(cpu.cycles - began + this.busCycles, this.busCycles);
      this.busCycles = 0;
    } catch (error) {
      // Espruino's fault handler loops for ever, with the outputs as they were.
      if (!(error instanceof HardFault)) throw error;
      this.output += `\n[hard fault: ${error.message}]\n`;
      this.lockedUp = true;
    }
  }

  /** Evaluates an expression at the console, and returns its value by way of JSON. */
  evaluate<T = unknown>(expression: string, seconds = 10): T {
    const from = this.output.length;
    const answer = (): RegExpExecArray | null => /<<(.*)>>\r\n/.exec(this.output.slice(from));
    // The first byte turns the echo off for this line.
    this.type(`\x10print("<"+"<"+JSON.stringify([${expression}])+">>")\n`);
    if (!this.run(seconds, () => !!answer()))
      throw new Error(`No answer to ${expression}:\n${this.output.slice(-800)}`);
    return JSON.parse(answer()![1])[0];
  }
}
