// The two wires of an I2C bus, and the parts' side of each transfer, a byte at a time.

/** A part whose first byte in a write is the register that the rest go to, and that a read begins at. */
export interface I2cPart {
  /** Undefined while it does not answer. */
  address(): number | undefined;
  read(register: number): number;
  write(register: number, value: number): void;
}

export class I2cWires {
  private chosen: I2cPart[] = [];
  private expectsRegister = false;
  private readonly pointers = new Map<I2cPart, number>();
  /** Whether a part has begun to send a byte. */
  private sending = false;
  /** The clocks that a part which was cut off in mid-byte wants before it lets go of SDA. */
  private owedClocks = 0;

  /** `shorted` gives the line that something holds low for good. */
  constructor(
    private readonly parts: () => I2cPart[],
    private readonly shorted: () => "scl" | "sda" | undefined,
  ) {}

  isLow(line: "scl" | "sda"): boolean {
    return this.shorted() === line || (line === "sda" && this.owedClocks > 0);
  }

  /** The next three return whether the byte was acknowledged, or the byte that came back. */
  address(byte: number): boolean {
    this.chosen = this.parts().filter((part) => part.address() === byte >> 1);
    this.expectsRegister = !(byte & 1);
    this.sending = !!(byte & 1) && this.chosen.length > 0;
    return this.chosen.length > 0;
  }

  send(byte: number): boolean {
    for (const part of this.stillThere()) {
      if (this.expectsRegister) this.pointers.set(part, byte);
      else part.write(this.nextRegister(part), byte);
    }
    this.expectsRegister = false;
    return this.chosen.length > 0;
  }

  receive(acknowledged: boolean): number {
    const senders = this.sending ? this.stillThere() : [];
    this.sending &&= acknowledged;
    return senders.reduce((byte, part) => byte & part.read(this.nextRegister(part)), 255);
  }

  /** The master has stopped, started again or gone away. At worst a part that is sending has a byte of zeros left. */
  endTransfer(): void {
    if (this.sending) this.owedClocks = 8;
    this.sending = false;
    this.chosen = [];
  }

  pulseClock(): void {
    if (!this.isLow("scl")) this.owedClocks = Math.max(0, this.owedClocks - 1);
  }

  private stillThere(): I2cPart[] {
    const parts = this.parts();
    return (this.chosen = this.chosen.filter((part) => parts.includes(part) && part.address() !== undefined));
  }

  private nextRegister(part: I2cPart): number {
    const register = this.pointers.get(part) ?? 0;
    this.pointers.set(part, (register + 1) & 255);
    return register;
  }
}
