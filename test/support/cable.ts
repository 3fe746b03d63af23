// The page's session with a robot, with no browser, and on the robot's own clock.
import { expect, onTestFinished, vi } from "vitest";
import type { RobotFile } from "../../robot/schema";
import type { Port } from "../../sim/web/robot/port";
import { Session } from "../../sim/web/robot/session";
import { SimulatedPort } from "../../sim/web/robot/simulated-port";

const SLICE_MS = 5;

export interface FarEnd {
  type(text: string): void;
  /** Runs for so long, and returns what it has printed since the last call. */
  run(ms: number): string;
  setBaud?(baud: number): void;
  info?: ReturnType<Port["getInfo"]>;
}

export class Cable {
  readonly port = new SimulatedPort((text) => this.isCut || (this.sent.push(text), this.far.type(text)));
  readonly sent: string[] = [];
  readonly printed: string[] = [];
  readonly losses: string[] = [];
  heardBytes = 0;
  /** As when a Bluetooth module is out of reach: the port stays, and nothing passes. */
  isCut = false;

  constructor(private readonly far: FarEnd) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const port: Port = this.port;
    const open = port.open.bind(port);
    port.open = (options) => (far.setBaud?.(options.baudRate), open(options));
    port.getInfo = () => far.info ?? {};
  }

  get bytes() {
    return this.heardBytes + this.sent.join("").length;
  }

  /** Returns whether it is done. */
  async run(seconds: number, done = (): unknown => false) {
    for (let ms = 0; ms < 1000 * seconds && !done(); ms += SLICE_MS) {
      const text = this.far.run(SLICE_MS);
      this.heardBytes += text.length;
      if (text && !this.isCut) this.port.receive(text);
      await vi.advanceTimersByTimeAsync(SLICE_MS);
    }
    return !!done();
  }

  async until(done: () => unknown, seconds = 60) {
    expect(await this.run(seconds, done), `${done}\n${[...this.printed, ...this.losses].join("\n")}`).toBe(true);
  }

  async settled<T>(work: Promise<T>, seconds?: number) {
    let isSettled = false;
    work.catch(() => {}).finally(() => (isSettled = true));
    await this.until(() => isSettled, seconds);
    return work;
  }

  async connect(known?: RobotFile) {
    const listener = {
      onPrint: (line: string) => void this.printed.push(line),
      onLost: ({ message }: Error) => void this.losses.push(message),
    };
    const session = new Session({ name: "port", port: this.port }, 9600, listener, known);
    await this.settled(session.open());
    return session;
  }

  ask<T>(session: Session, expression: string) {
    return this.settled(session.perform((link) => link.ask<T>(expression)));
  }
}
