// The simulated robot's end of a cable.
import { InputError } from "../../../robot/input-error";
import { fromLatin1, toLatin1 } from "../../../tools/board/bytes";
import type { Port } from "./port";
import type { Build } from "./simulated-robot";

export class SimulatedPort implements Port {
  readable: Port["readable"] = null;
  writable: Port["writable"] = null;
  private fromRobot?: ReadableStreamDefaultController<Uint8Array>;

  constructor(private readonly send: (text: string) => void) {}

  /** What comes while the port is closed is lost. */
  receive(text: string): void {
    this.fromRobot?.enqueue(fromLatin1(text));
  }

  getInfo(): ReturnType<Port["getInfo"]> {
    return {};
  }

  async open(): Promise<void> {
    this.readable = new ReadableStream({
      start: (controller) => void (this.fromRobot = controller),
      cancel: () => (this.fromRobot = undefined),
    });
    this.writable = new WritableStream({ write: (bytes) => this.send(toLatin1(bytes)) });
  }

  async close(): Promise<void> {
    this.readable = this.writable = null;
    this.fromRobot = undefined;
  }

  pullCable(): void {
    this.fromRobot?.error(new DOMException("The device has been lost.", "NetworkError"));
    void this.close();
  }
}

export interface SwitchedOn {
  port: SimulatedPort;
  switchOff(): void;
}

/** The robot runs until it is switched off, whether its port is open or not. */
export async function switchOn(build: Build): Promise<SwitchedOn> {
  const worker = new Worker("robot-worker.js", { type: "module" });
  const switchOff = (): void => worker.terminate();
  worker.postMessage(build);
  const refusal = await new Promise<string>((resolve) => {
    worker.onerror = (): void => resolve("the simulator did not load");
    worker.onmessage = ({ data }: MessageEvent<string>): void => resolve(data);
  });
  if (refusal) {
    switchOff();
    throw new InputError(refusal);
  }
  const port = new SimulatedPort((text) => worker.postMessage(text));
  worker.onmessage = ({ data }: MessageEvent<string>): void => port.receive(data);
  return { port, switchOff };
}
