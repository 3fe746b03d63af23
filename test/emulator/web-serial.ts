// Offers the board's console to a page, through a stand-in for `navigator.serial`.
import { setImmediate, setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Mcu } from "./mcu";

const SLICE_SECONDS = 0.02;

interface StandIn {
  toBoard(bytes: number[]): void;
  fromBoard(text: string): void;
  plug(isIn: boolean): void;
}

/** Runs in the page. As in Chromium, a board that is plugged in again is a new port, which needs no new consent. */
function standIn([usbVendorId, usbProductId]: number[]) {
  const own = window as unknown as StandIn;
  const serial = new EventTarget();
  let isGranted = false;
  const newPort = () => ({
    readable: null as ReadableStream | null,
    writable: null as WritableStream | null,
    source: undefined as ReadableStreamDefaultController | undefined,
    getInfo: () => ({ usbVendorId, usbProductId }),
    async open() {
      if (this.readable) throw new DOMException("The port is already open.", "InvalidStateError");
      if (this !== port) throw new DOMException("Failed to open serial port.", "NetworkError");
      this.readable = new ReadableStream({
        start: (source) => void (this.source = source),
        cancel: () => (this.source = undefined),
      });
      this.writable = new WritableStream({ write: (bytes) => void (this === port && own.toBoard([...bytes])) });
    },
    async close() {
      if (this.readable?.locked || this.writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      this.readable = this.writable = null;
    },
  });
  let port: ReturnType<typeof newPort> | undefined = newPort();
  own.fromBoard = (text) => port?.source?.enqueue(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
  own.plug = (isIn) => {
    port?.source?.error(new DOMException("The device has been lost.", "NetworkError"));
    if (port) port.readable = port.writable = null;
    port = isIn ? newPort() : undefined;
    serial.dispatchEvent(new Event(isIn ? "connect" : "disconnect"));
  };
  const getPorts = async () => (isGranted && port ? [port] : []);
  async function requestPort() {
    if (!navigator.userActivation.isActive) throw new DOMException("Must be handling a user gesture.", "SecurityError");
    isGranted = true;
    return port;
  }
  Object.defineProperty(navigator, "serial", { value: Object.assign(serial, { getPorts, requestPort }) });
}

/** Reloads the page, and runs the board, no faster than real time, until `use` is done. */
export async function withWebSerial(
  mcu: Mcu,
  page: Page,
  use: (plug: (isIn: boolean) => Promise<void>) => Promise<void>,
) {
  await page.exposeFunction("toBoard", (bytes: number[]) => mcu.type(Uint8Array.from(bytes)));
  const ids = mcu.board.usbIds[0].split(":").map((id) => parseInt(id, 16));
  await page.addInitScript(standIn, ids);
  await page.reload();
  let done = false;
  const result = use((isIn) => page.evaluate((isIn) => (window as unknown as StandIn).plug(isIn), isIn));
  result.catch(() => {}).finally(() => (done = true));
  for (let sent = mcu.output.length; !done;) {
    const began = performance.now();
    mcu.run(SLICE_SECONDS);
    const text = mcu.output.slice(sent, (sent = mcu.output.length));
    if (text) await page.evaluate((text) => (window as unknown as StandIn).fromBoard(text), text);
    const spareMs = 1000 * SLICE_SECONDS - (performance.now() - began);
    await (spareMs > 1 ? setTimeout(spareMs) : setImmediate());
  }
  return result;
}
