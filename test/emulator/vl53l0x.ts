// A VL53L0X that ranges only after all that ST's API does at start-up. What the real chip does without is not known.
import { createHash } from "node:crypto";
import { type Cpu, HZ } from "./cpu";
import type { I2cPart } from "./i2c-wires";

const BOOT_CYCLES = 0.0012 * HZ;
const MEMORY_READ_CYCLES = 0.0005 * HZ;
const CALIBRATION_CYCLES = 0.02 * HZ;
/** The status of a good range, and of one with too little signal. */
const [RANGE_COMPLETE, WEAK_SIGNAL] = [11, 4];
const NO_TARGET_MM = 8190;
/** Of the 80 pairs of register and value in ST's vl53l0x_tuning.h, in order. */
const TUNING = {
  pairs: 80,
  lastRegister: 0x80,
  sha256: "d4db1ff4c7d06551b78b462900975e7d759bb20943add85046dfa99f89813dc9",
};

/** The high byte of each is its page. */
const AT = {
  ...{ START: 0x00, SEQUENCE: 0x01, INTERRUPT_CAUSE: 0x0a, INTERRUPT_CLEAR: 0x0b, INTERRUPT: 0x13, STATUS: 0x14 },
  ...{ RANGE: 0x1e, PAD: 0x89, ADDRESS: 0x8a, SPAD_MAP: 0xb0, MODEL: 0xc0, STOP_VARIABLE: 0x191 },
  ...{ MEMORY_ENABLE: 0x683, MEMORY_STROBE: 0x783, MEMORY_DATA: 0x792, MEMORY_ADDRESS: 0x794 },
};

export class Vl53l0x implements I2cPart {
  private readonly registers = new Uint8Array(0x800);
  private page = 0;
  private bootedAt = Infinity;
  private doneAt = Infinity;
  private ranging = false;
  private readonly done = new Set<string>();
  private written: number[] = [];
  /** These differ from chip to chip. */
  private readonly factory: { stopVariable: number; spadCount: number; aperture: boolean; goodSpads: number[] };

  /** `fetchMm` gives each new range once. */
  constructor(
    private readonly cpu: Cpu,
    serial: number,
    private readonly fetchMm: () => number | undefined,
  ) {
    const goodSpads = [...Array(44).keys()].filter((spad) => (spad + serial) % 5);
    this.factory = { stopVariable: 0x3c - 9 * serial, spadCount: 5 + serial, aperture: !(serial & 1), goodSpads };
    this.reset();
  }

  reset(): void {
    const { registers, factory } = this;
    registers.fill(0);
    registers.set([0xee, 0xaa, 0x10], AT.MODEL);
    registers[AT.ADDRESS] = 0x29;
    registers[AT.STOP_VARIABLE] = factory.stopVariable;
    for (const spad of factory.goodSpads) registers[AT.SPAD_MAP + (spad >> 3)] |= 1 << (spad & 7);
    [this.page, this.ranging, this.doneAt, this.written] = [0, false, Infinity, []];
    this.done.clear();
    this.bootedAt = this.cpu.cycles + BOOT_CYCLES;
  }

  setShutdown(isLow: boolean): void {
    if (isLow) this.bootedAt = Infinity;
    else if (this.bootedAt === Infinity) this.reset();
  }

  /** It stops measuring, but still answers. */
  freeze(): void {
    this.ranging = false;
  }

  address(): number | undefined {
    return this.cpu.cycles >= this.bootedAt ? this.registers[AT.ADDRESS] & 127 : undefined;
  }

  read(register: number): number {
    const at = (this.page << 8) | register;
    if (this.cpu.cycles >= this.doneAt) this.finishTask();
    if (at === AT.INTERRUPT && this.ranging) this.showRange(this.fetchMm());
    return this.registers[at];
  }

  write(register: number, value: number): void {
    const { registers } = this;
    const at = (this.page << 8) | register;
    if (!this.ranging) this.noteTuning(register, value);
    if (register === 0xff) return void (this.page = value & 7);
    registers[at] = value;
    if (at === AT.INTERRUPT_CLEAR && value & 1) registers[AT.INTERRUPT] = 0;
    if (at === AT.STOP_VARIABLE && value === this.factory.stopVariable) this.done.add("stop variable");
    if (at === AT.MEMORY_STROBE && !value && registers[AT.MEMORY_ENABLE] & 4) {
      this.doneAt = this.cpu.cycles + MEMORY_READ_CYCLES;
    }
    if (at !== AT.START) return;
    this.doneAt = value & 1 ? this.cpu.cycles + CALIBRATION_CYCLES : Infinity;
    this.ranging = value === 2;
    if (!this.ranging) return;
    this.checkStartUp();
    this.fetchMm();
  }

  private noteTuning(register: number, value: number): void {
    this.written = [...this.written, register, value].slice(-2 * TUNING.pairs);
    if (register !== TUNING.lastRegister) return;
    if (createHash("sha256").update(Buffer.from(this.written)).digest("hex") === TUNING.sha256) this.done.add("tuning");
  }

  private finishTask(): void {
    const { registers, factory } = this;
    this.doneAt = Infinity;
    if (registers[AT.START] & 1) {
      const [sequence, isVoltage] = [registers[AT.SEQUENCE], registers[AT.START] & 0x40];
      if (sequence === 1 && isVoltage && this.done.has("tuning")) this.done.add("voltage calibration");
      if (sequence === 2 && !isVoltage && this.done.has("voltage calibration")) this.done.add("phase calibration");
      registers[AT.INTERRUPT] = registers[AT.INTERRUPT_CAUSE];
    } else {
      registers[AT.MEMORY_STROBE] = 0x10;
      if (registers[AT.MEMORY_ADDRESS] === 0x6b)
        registers[AT.MEMORY_DATA] = (+factory.aperture << 7) | factory.spadCount;
    }
  }

  private showRange(mm: number | undefined): void {
    if (mm === undefined) return;
    const { registers } = this;
    registers[AT.INTERRUPT] = registers[AT.INTERRUPT_CAUSE];
    registers[AT.STATUS] = ((mm < NO_TARGET_MM ? RANGE_COMPLETE : WEAK_SIGNAL) << 3) | 1;
    // A bad range may look like a near one, so that only its status gives it away.
    new DataView(registers.buffer).setUint16(AT.RANGE, mm < NO_TARGET_MM ? Math.round(mm) : 20);
  }

  /** As ST's API works it out from the registers, for a sequence of 0xe8. */
  private budgetMicros(): number {
    const { registers } = this;
    const periods = (at: number): number => (registers[at + 1] << registers[at]) + 1;
    const micros = (count: number, pulseAt: number): number => count * 2 * (registers[pulseAt] + 1) * 2304 * 0.001655;
    const [spads, first] = [micros(registers[0x46] + 1, 0x50), micros(periods(0x51), 0x50)];
    return 1910 + 2 * (spads + 690) + first + 660 + micros(periods(0x71) - periods(0x51), 0x70) + 550 + 960;
  }

  private checkStartUp(): void {
    const { registers, factory } = this;
    const chosen = [...Array(48).keys()].filter((spad) => (registers[AT.SPAD_MAP + (spad >> 3)] >> (spad & 7)) & 1);
    const wanted = factory.goodSpads.filter((spad) => !factory.aperture || spad >= 12).slice(0, factory.spadCount);
    const checks = {
      "2V8 mode": registers[AT.PAD] & 1,
      "its reference SPADs": chosen.join() === wanted.join(),
      "a budget of 20 ms": registers[AT.SEQUENCE] === 0xe8 && Math.abs(this.budgetMicros() - 20_000) < 50,
      ...Object.fromEntries(
        ["tuning", "phase calibration", "stop variable"].map((name) => [name, this.done.has(name)]),
      ),
    };
    const missing = Object.entries(checks).flatMap(([name, holds]) => (holds ? [] : [name]));
    if (missing.length) throw new Error(`A VL53L0X was started without ${missing.join(", ")}`);
  }
}
