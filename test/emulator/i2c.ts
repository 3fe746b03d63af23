// I2C1 as a master: its flags, what clears each, where it holds the clock, and the time of each byte.
import { type Bus, ClockBus } from "./bus";
import { HZ } from "./cpu";
import type { I2cWires } from "./i2c-wires";
import { type Interrupts, Irq } from "./interrupts";

const I2C1 = 0x40005400;
const [CR1, CR2, DR, SR1, SR2, CCR, TRISE] = [0, 4, 0x10, 0x14, 0x18, 0x1c, 0x20].map((offset) => I2C1 + offset);
const [PE, START, STOP, ACK, POS, SWRST] = [1, 0x100, 0x200, 0x400, 0x800, 0x8000];
const [ITEVTEN, ITBUFEN] = [0x200, 0x400];
const [SB, ADDR, BTF, RXNE, TXE, ARLO, AF] = [1, 2, 4, 0x40, 0x80, 0x200, 0x400];
const APB1_MHZ = 42;
const MOST_HZ = 400_000;

export class I2c {
  /** Software resets since power-up. A driver that is sound needs one at each start. */
  resets = 0;
  private flags = 0;
  /** The flags that SR1 showed when it was last read. */
  private seen = 0;
  private role?: "started" | "sending" | "receiving";
  /** What the shift register holds while the data register is full, and what waits in the data register. */
  private shifted = 0;
  private data = 0;
  /** The ACK bit as it was one byte earlier, which is what counts with POS. */
  private earlierAck = false;
  /** Only a reset lets it start again. */
  private lockedUp = false;
  private event?: { at: number; happen: () => void };
  private now = 0;

  /** `isWired` says whether both pins are I2C1's, and open drain. */
  constructor(
    private readonly bus: Bus,
    interrupts: Interrupts,
    private readonly wires: I2cWires,
    private readonly isWired: () => boolean,
  ) {
    const onRead = (at: number, read: () => number): void => bus.onRead(at, () => (this.catchUp(), read()));
    bus.gate(I2C1, ClockBus.Apb1, 21);
    bus.onWrite(CR1, (value, before) => (bus.set(CR1, before), this.catchUp(), this.control(value), bus.get(CR1)));
    bus.onWrite(DR, (byte) => (this.catchUp(), this.writeData(byte & 255)));
    bus.onWrite(SR1, (value) => void (this.flags &= value | ~(AF | ARLO)));
    // The clock can be set only while it is off.
    for (const at of [CCR, TRISE]) bus.onWrite(at, (value, before) => (bus.get(CR1) & PE ? before : value));
    onRead(CR1, () => bus.get(CR1));
    onRead(SR1, () => (this.seen = this.flags));
    onRead(SR2, () => this.readSecondStatus());
    onRead(DR, () => this.readData());
    interrupts.add({ irq: Irq.I2c1Event, dueAt: () => this.interruptAt() });
  }

  private interruptAt(): number {
    const enables = this.bus.get(CR2);
    if (!(enables & ITEVTEN)) return Infinity;
    this.catchUp();
    return this.flags & (SB | ADDR | BTF | (enables & ITBUFEN ? RXNE | TXE : 0)) ? 0 : (this.event?.at ?? Infinity);
  }

  private catchUp(): void {
    const { cycles } = this.bus.cpu;
    while (this.event && this.event.at <= cycles) {
      const { at, happen } = this.event;
      [this.event, this.now] = [undefined, at];
      // With the clock held low it waits for ever. With SDA low it takes another master to have won.
      if (this.wires.isLow("scl") || !this.isWired()) this.lockedUp = true;
      else if (this.wires.isLow("sda")) [this.flags, this.role, this.lockedUp] = [ARLO, undefined, true];
      else happen();
      this.proceed();
    }
    this.now = cycles;
  }

  private cyclesPerBit(): number {
    const setting = this.bus.get(CCR);
    const clocks = (setting & 0xfff) * (setting & 0x8000 ? (setting & 0x4000 ? 25 : 3) : 2);
    return (clocks * HZ) / (APB1_MHZ * 1e6);
  }

  private after(bits: number, happen: () => void): void {
    if (!this.lockedUp) this.event = { at: this.now + bits * this.cyclesPerBit(), happen };
  }

  private control(value: number): void {
    const { bus } = this;
    // A write while a start or a stop is pending can ask for a second one.
    this.lockedUp ||= !!(bus.get(CR1) & (START | STOP));
    bus.set(CR1, value);
    if (!(value & SWRST)) return this.proceed();
    this.resets++;
    for (const at of [CR2, CCR, TRISE]) bus.set(at, 0);
    [this.flags, this.role, this.event, this.lockedUp] = [0, undefined, undefined, false];
    this.wires.endTransfer();
  }

  /** Sends a stop or a start that has been asked for, or else receives on, unless it is busy or holds the clock. */
  private proceed(): void {
    const control = this.bus.get(CR1);
    if (this.event || !(control & PE) || this.flags & (SB | ADDR)) return;
    if (control & (STOP | START)) this.after(1, () => this.sendCondition(control & STOP || START));
    else if (this.role === "receiving" && !(this.flags & BTF)) this.after(9, () => this.receive());
  }

  private sendCondition(condition: number): void {
    this.wires.endTransfer();
    this.bus.set(CR1, this.bus.get(CR1) & ~condition);
    if (this.role === "sending") this.flags &= ~(BTF | TXE);
    this.role = condition === START ? "started" : undefined;
    if (condition === START) this.flags |= SB;
  }

  private sendAddress(byte: number): void {
    const { bus } = this;
    const isTimed = (bus.get(CR2) & 63) === APB1_MHZ && bus.get(TRISE) && HZ / this.cyclesPerBit() <= MOST_HZ;
    if (!isTimed || !this.wires.address(byte)) return void (this.flags |= AF);
    this.role = byte & 1 ? "receiving" : "sending";
    this.flags |= byte & 1 ? ADDR : ADDR | TXE;
    this.earlierAck = !!(bus.get(CR1) & ACK);
  }

  private send(byte: number): void {
    this.flags |= TXE;
    this.after(9, () => {
      if (!this.wires.send(byte)) this.flags |= AF;
      else if (this.flags & TXE) this.flags |= BTF;
      else this.send(this.data);
    });
  }

  private receive(): void {
    const control = this.bus.get(CR1);
    const byte = this.wires.receive(control & POS ? this.earlierAck : !!(control & ACK));
    this.earlierAck = !!(control & ACK);
    if (this.flags & RXNE) [this.shifted, this.flags] = [byte, this.flags | BTF];
    else [this.data, this.flags] = [byte, this.flags | RXNE];
  }

  private writeData(byte: number): void {
    if (this.flags & this.seen & SB) {
      this.flags &= ~SB;
      return this.after(9, () => this.sendAddress(byte));
    }
    if (this.role !== "sending" || this.flags & (ADDR | AF)) return;
    this.flags &= ~(TXE | (this.seen & BTF));
    this.data = byte;
    if (!this.event && !(this.flags & BTF)) this.send(byte);
  }

  private readData(): number {
    const byte = this.data;
    if (this.flags & RXNE && this.flags & BTF) this.data = this.shifted;
    else this.flags &= ~RXNE;
    this.flags &= ~(this.seen & BTF);
    this.proceed();
    return byte;
  }

  private readSecondStatus(): number {
    this.flags &= ~(this.seen & ADDR);
    this.proceed();
    const isBusy = this.role || this.wires.isLow("scl") || this.wires.isLow("sda");
    return (this.role ? 1 : 0) | (isBusy ? 2 : 0) | (this.role === "sending" ? 4 : 0);
  }
}
