// A serial port of the browser's, or the simulated robot's, as a conversation with Espruino.
import { fromLatin1, toLatin1 } from "../../../tools/board/bytes";
import { Conversation } from "../../../tools/board/conversation";
import { BoardError } from "../../../tools/board/link";

/** As much of Web Serial's `SerialPort` as the page uses. */
export interface Port {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; bufferSize: number }): Promise<void>;
  close(): Promise<void>;
  getInfo(): { usbVendorId?: number; usbProductId?: number; bluetoothServiceClassId?: string };
}

export interface Listener {
  /** Of either direction. */
  onBytes(count: number, isFromBoard: boolean): void;
  onChatter(line: string): void;
  onLost(cause: BoardError): void;
}

export interface OpenPort {
  conversation: Conversation;
  close(): Promise<void>;
}

/** Enough for a page that is busy drawing. */
const BUFFER_BYTES = 65_536;

export async function openPort(port: Port, name: string, baudRate: number, listener: Listener): Promise<OpenPort> {
  await port.open({ baudRate, bufferSize: BUFFER_BYTES }).catch(() => {
    const holders = "Close the Web IDE, any terminal and any other tab on it, and check that you may use it";
    throw new BoardError(`${name} cannot be opened. ${holders}`);
  });
  const writer = port.writable!.getWriter();
  const conversation = new Conversation(name, (text) => {
    listener.onBytes(text.length, false);
    // The reader reports a port that has gone.
    writer.write(fromLatin1(text)).catch(() => {});
  });
  conversation.onChatter = listener.onChatter;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let closing: Promise<void> | undefined;

  // After noise on the line the port has a new stream, and after a pulled cable it has none.
  async function listen(): Promise<void> {
    while (port.readable && !closing) {
      reader = port.readable.getReader();
      const read = (): Promise<Partial<ReadableStreamReadResult<Uint8Array>>> => reader!.read().catch(() => ({}));
      let result = await read();
      for (; result.value; result = await read()) {
        listener.onBytes(result.value.length, true);
        conversation.hear(toLatin1(result.value));
      }
      reader.releaseLock();
      if (result.done) break;
    }
    const cause = new BoardError(`${name}: the connection was lost`);
    conversation.end(cause);
    if (!closing) listener.onLost(cause);
  }

  const listening = listen();
  async function close(): Promise<void> {
    // Each of these fails on a port that has gone. The writer is closed, not dropped, so that a Stop still goes out.
    await Promise.allSettled([reader?.cancel(), writer.close(), listening]);
    writer.releaseLock();
    await port.close().catch(() => {});
  }
  return { conversation, close: () => (closing ??= close()) };
}
