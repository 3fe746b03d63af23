// SPI2 as a master, with a gyro on it.
import { type Bus, ClockBus } from "./bus";
import { HZ } from "./cpu";
import type { Gyro } from "./gyros";

const SPI2 = 0x40003800;
const ENABLED = 0x40;
const WIDE_FRAMES = 0x800;

export class Spi {
  private selected = false;
  private command?: { reading: boolean; register: number };

  /** `reached` gives the gyro, if the wires reach it. */
  constructor(bus: Bus, reached: () => Gyro | undefined) {
    let doneAt: number | undefined;
    let answer = 0;
    bus.gate(SPI2, ClockBus.Apb1, 14);
    // The length of a frame can change only while it is off.
    bus.onWrite(SPI2, (value, before) => (before & ENABLED ? (value & ~WIDE_FRAMES) | (before & WIDE_FRAMES) : value));
    bus.onWrite(SPI2 + 0x0c, (frame) => {
      const control = bus.get(SPI2);
      if ((control & 0x344) !== 0x344) return;
      const cyclesPerBit = 4 << ((control >> 3) & 7);
      const bytes = control & WIDE_FRAMES ? [(frame >> 8) & 255, frame & 255] : [frame & 255];
      const gyro = [0, 3].includes(control & 0x83) && this.selected ? reached() : undefined;
      const answers = bytes.map((byte) => (gyro?.answers ? this.exchange(gyro, byte, HZ / cyclesPerBit) : 255));
      // After an overrun the earlier frame stays.
      if (doneAt === undefined) answer = answers.reduce((word, byte) => (word << 8) | byte);
      doneAt = bus.cpu.cycles + 8 * bytes.length * cyclesPerBit;
    });
    bus.onRead(SPI2 + 8, () => (doneAt === undefined ? 2 : (bus.cpu.stallUntil(doneAt), 3)));
    bus.onRead(SPI2 + 0x0c, () => ((doneAt = undefined), answer));
  }

  select(selected: boolean): void {
    this.selected = selected;
    if (!selected) this.command = undefined;
  }

  private exchange(gyro: Gyro, byte: number, hz: number): number {
    if (!this.command) return ((this.command = { reading: byte > 127, register: byte & 127 }), 0);
    const { reading, register } = this.command;
    this.command.register = gyro.after(register);
    if (hz > gyro.mostSpiHz(register, reading)) return 255;
    return reading ? gyro.read(register) : (gyro.write(register, byte), 0);
  }
}
