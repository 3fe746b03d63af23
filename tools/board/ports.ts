// Which serial port the board is on.
import { existsSync, realpathSync } from "node:fs";
import type { Board } from "../../hal/board";
import { boardWithUsbId } from "../../hal/boards";
import { BoardError } from "./link";

export interface ListedPort {
  path: string;
  vendorId?: string;
  productId?: string;
}

export interface Port {
  path: string;
  /** The board whose own USB socket this is, if it is one. */
  board?: Board;
}

const boardAt = ({ vendorId, productId }: ListedPort): Board | undefined => boardWithUsbId(`${vendorId}:${productId}`);

/** Left to itself the espruino tool would take the first port, whatever is on it. */
export function choosePort(listed: ListedPort[]): string {
  // Linux lists dozens of these, fitted or not.
  const ports = listed.filter(({ path }) => !/^\/dev\/ttyS\d+$/.test(path));
  const likely = ports.filter(boardAt);
  if (likely.length === 1) return likely[0].path;
  const cause = likely.length ? "more than one port could be the board" : "no board is plugged in";
  const others = ports.length ? `: choose from ${ports.map(({ path }) => path).join(", ")} with --port` : "";
  throw new BoardError(cause + others);
}

function refuseToLoad(error: Error): never {
  throw new BoardError(
    process.platform === "win32" && process.arch === "arm64"
      ? "serialport has no binary for ARM64 Node on Windows: install the x64 build of Node, and then this package again"
      : `the serialport package cannot be loaded: ${error.message.split("\n")[0]}`,
  );
}

/** The port that was given, or else the board's. */
export async function findPort(given?: string): Promise<Port> {
  // The espruino tool needs it too, and without it says that the port does not exist.
  const { SerialPort } = await import("serialport").catch(refuseToLoad);
  const listed = await SerialPort.list().catch((error: Error) => {
    if (given !== undefined) return [];
    throw new BoardError(`the serial ports cannot be listed: ${error.message}`);
  });
  const path = listedName(given ?? choosePort(listed));
  const port = listed.find((one) => listedName(one.path) === path);
  return { path, board: port && boardAt(port) };
}

/** The espruino tool opens a port only by the name that the system lists it under. */
export function listedName(port: string): string {
  if (/\/serial\/by-(id|path)\//.test(port) && existsSync(port)) return realpathSync(port);
  return port.replace(/^\/dev\/cu\./, "/dev/tty.");
}
