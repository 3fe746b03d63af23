// A link to a board through the espruino CLI's terminal. The CLI's own uploads report no failure and its
// downloads spoil bytes, so every step here is an expression whose answer comes back and is checked.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { Conversation } from "./conversation";
import { BoardError, CONSOLE_BAUD, type Link, sleep } from "./link";

class BusyPort extends BoardError {}

export interface LinkOptions {
  baud?: number;
  /** Sends Ctrl-C first, to break a program that is stuck in a loop. */
  interrupt?: boolean;
  /** How long the board may be silent while an answer is due. */
  patienceSeconds?: number;
  /** The same, for its first answer. */
  greetingSeconds?: number;
  /** How long another program may keep the port. `onBusy` is told once, as the wait begins. */
  busySeconds?: number;
  onBusy?: (text: string) => void;
  /** The script to run in place of the espruino CLI. */
  cli?: string;
}

const GREETING_MS = 1000;
const RETRY_MS = 500;
const CTRL_C = "\x03";

// It turns TLS checks off in its own process, so it is only ever a child.
const espruinoCli = (): string => createRequire(import.meta.url).resolve("espruino/bin/espruino-cli.js");

/** Without the board's name, the CLI has nothing to look up on the network. */
const OFFLINE = ["--no-ble", "--config", "ENV_ON_CONNECT=false"];

/** serialport's words on Linux and macOS, for a port that is held or locked, and on Windows. */
const BUSY = /resource busy|Cannot lock port|Access denied/i;

function whyEnded(port: string, complaints: string): BoardError {
  if (BUSY.test(complaints)) {
    const holders = "close the Web IDE or any terminal on it, and on Linux keep ModemManager off it";
    return new BusyPort(`${port}: another program has the port: ${holders} (see "Ports" in docs/build.md)`);
  }
  if (/Permission denied/.test(complaints))
    return new BoardError(`${port}: you may not open the port: join its group, as a rule dialout, and log in again`);
  if (/Port .* not found/.test(complaints)) return new BoardError(`${port}: no such serial port`);
  return new BoardError(`${port}: ${/Error: (.*)/.exec(complaints)?.[1] ?? "the connection was lost"}`);
}

/** Waits for a busy port, since ModemManager holds each new one for about 10 s. */
export async function openLink(port: string, options: LinkOptions = {}): Promise<Link> {
  const { busySeconds = 30, onBusy } = options;
  const deadline = Date.now() + 1000 * busySeconds;
  for (let tries = 0; ; tries++) {
    try {
      return await connect(port, options);
    } catch (error) {
      if (!(error instanceof BusyPort) || Date.now() >= deadline) throw error;
    }
    if (!tries) onBusy?.(`${port} is busy: waiting up to ${busySeconds} s for another program to let it go`);
    await sleep(RETRY_MS);
  }
}

async function connect(port: string, options: LinkOptions): Promise<Link> {
  const { baud = CONSOLE_BAUD, patienceSeconds = 15, cli = espruinoCli() } = options;
  const child = spawn(process.execPath, [cli, ...OFFLINE, "--quiet", "-b", String(baud), "-p", port]);
  let greeting = "";
  let lastSent = "";
  let complaints = "";
  const conversation = new Conversation(port, (text) => child.stdin.write((lastSent = text)));
  const noteGreeting = (text: string): string => (greeting += text);
  child.stdout.setEncoding("latin1").on("data", (text: string) => conversation.hear(text));
  child.stdout.on("data", noteGreeting);
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaints += text));
  // A write to a CLI that has gone is reported by its closing.
  child.stdin.on("error", () => {});
  child.on("close", () => conversation.end(whyEnded(port, complaints)));

  const closed = new Promise<void>((resolve) => child.on("close", () => resolve()));
  const link: Link = {
    ask: (expression) => conversation.ask(expression, patienceSeconds),
    close: () => (child.kill(), closed),
  };
  // A board that is starting up, or being interrupted, drops what it is sent.
  const again = setInterval(() => {
    // The first Ctrl-C only takes a stuck program into the debugger.
    if (options.interrupt && greeting.includes("debug>")) {
      greeting = "";
      child.stdin.write(CTRL_C);
    } else child.stdin.write(lastSent);
  }, GREETING_MS);
  try {
    if (options.interrupt) child.stdin.write(CTRL_C);
    await conversation.ask("0", options.greetingSeconds ?? patienceSeconds);
  } catch (error) {
    await link.close();
    throw error;
  } finally {
    clearInterval(again);
    child.stdout.off("data", noteGreeting);
  }
  return link;
}
