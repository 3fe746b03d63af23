// One connection to a robot. It keeps asking for frames, and between them does one task at a time.
import { batch, signal } from "@preact/signals";
import { describeMaze } from "../../../robot/maze-settings";
import type { RobotFile } from "../../../robot/schema";
import { openAdapterLink, type OpenAt } from "../../../tools/board/adapter-link";
import { BoardError, isOnUsb, type Link, NoAnswer, sleep } from "../../../tools/board/link";
import { type Frame, frameRequest, MapCopy, needFrames, parseFrame } from "../../../tools/board/live";
import { MouseBusy, needMouse, whileStanding } from "../../../tools/board/mouse";
import { readRobot } from "../../../tools/board/pull";
import { type Choice, boardAtPort } from "./choice";
import { type OpenPort, openPort } from "./port";

/** Of a serial link's rate, for both directions together. */
const LIVE_SHARE = 0.55;
const BITS_PER_BYTE = 10;
const CLOCK_MS = 20;
/** Making a frame takes the board about 15 ms. */
const LEAST_FRAME_MS = 80;
/** Longer than the mouse takes to plan a run in a 16×16 maze. */
const SILENCE_MS = 1200;
const PATIENCE_SECONDS = 15;
const GREETING_SECONDS = 4;
/** Espruino's prompt, and the codes that it rubs it out with. */
// eslint-disable-next-line no-control-regex
const PROMPT = /^.*\r|\x1b\[\d*[A-Z]/g;

export class Stopped extends BoardError {}

export interface SessionListener {
  onPrint(line: string): void;
  /** It has ended by itself. */
  onLost(cause: BoardError): void;
}

export class Session {
  readonly frame = signal<Frame | undefined>(undefined);
  /** They can be read only while the mouse stands. */
  readonly robot = signal<RobotFile | undefined>(undefined);
  readonly walls = signal<Uint8Array | undefined>(undefined);
  /** What the task in hand is called, if it is a long one. */
  readonly doing = signal("");
  readonly taskBytes = signal(0);
  readonly silentSeconds = signal(0);
  private line?: OpenPort;
  private link!: Link;
  private map?: MapCopy;
  private clock?: ReturnType<typeof setInterval>;
  private isOver = false;
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;
  private stops = 0;
  private isOnUsb = false;
  /** Counted by the clock's ticks, so that a page which has stalled does not blame the link. */
  private quietMs = 0;
  private askedAt = 0;
  /** The bytes since `askedAt`. */
  private spentBytes = 0;
  /** Of the frame that is due. */
  private requests = 0;
  private settingsSum?: number;
  private maySettingsDiffer = true;
  private onGreeting?: () => void;

  /** `known` stands in for the robot's settings until they can be read. */
  constructor(
    readonly choice: Choice,
    private readonly baud: number,
    private readonly listener: SessionListener,
    known?: RobotFile,
  ) {
    if (known) this.setRobot(known);
  }

  async open(): Promise<void> {
    const board = boardAtPort(this.choice.port);
    const { baud } = this;
    const openAt: OpenAt = (options) =>
      this.openAt(options).catch((error: BoardError) => {
        // The rate was being changed, and there is no link left.
        if (this.clock) this.end(error);
        throw error;
      });
    this.link = await (board?.transferBaud ? openAdapterLink(openAt, board, baud) : openAt({ baud }));
    if (!this.isOver) this.clock = setInterval(() => this.keepAsking(), CLOCK_MS);
  }

  /** The mouse goes on with what it is doing. */
  async close(): Promise<void> {
    this.isOver = true;
    clearInterval(this.clock);
    await this.line?.close();
  }

  /** It goes out at once, and no task that was given before it asks anything more. */
  stop(): void {
    this.stops++;
    this.line?.conversation.tell("mouse.stop()");
  }

  /** Runs after the tasks before it, with the frames paused. */
  perform<T>(task: (link: Link) => Promise<T>, doing = ""): Promise<T> {
    const { stops, link } = this;
    const ask: Link["ask"] = (expression) =>
      this.stops === stops ? link.ask(expression) : Promise.reject(new Stopped("cut short by Stop"));
    const begin = (): Promise<T> => {
      this.doing.value = doing;
      this.taskBytes.value = 0;
      return task({ ...link, ask });
    };
    this.tasks++;
    const done = this.queue.then(begin).finally(() => {
      this.tasks--;
      this.doing.value = "";
      this.spentBytes = 0;
    });
    this.queue = done.catch(() => {});
    return done;
  }

  /** For a task that may have changed them. */
  doubtSettings(): void {
    this.maySettingsDiffer = true;
  }

  /** A frame is greeting enough, and unlike a question it cannot hold up a mouse that is searching. */
  private readonly openAt: OpenAt = async ({ baud, greetingSeconds = GREETING_SECONDS }) => {
    const line = (this.line = await openPort(this.choice.port, this.choice.name, baud, {
      onBytes: (count, isFromBoard) => this.count(count, isFromBoard),
      onChatter: (text) => this.hear(text.replace(PROMPT, "")),
      onLost: (cause) => this.end(cause),
    }));
    const { conversation, close } = line;
    try {
      if (this.isOver) throw new Stopped("disconnected");
      const greeted = new Promise<boolean>((resolve) => (this.onGreeting = () => resolve(true)));
      this.request();
      if (!(await Promise.race([greeted, sleep(SILENCE_MS)]))) await conversation.ask("0", greetingSeconds);
    } catch (error) {
      await close();
      throw error;
    }
    return { ask: (expression) => conversation.ask(expression, PATIENCE_SECONDS), close };
  };

  private end(cause: BoardError): void {
    if (this.isOver) return;
    void this.close();
    this.listener.onLost(cause);
  }

  private count(bytes: number, isFromBoard: boolean): void {
    this.spentBytes += bytes;
    if (!isFromBoard) return;
    this.quietMs = 0;
    if (this.tasks) this.taskBytes.value += bytes;
  }

  private request(): void {
    this.askedAt = performance.now();
    this.spentBytes = 0;
    this.requests++;
    this.line!.conversation.tell(frameRequest(this.map?.nextAt ?? 0));
  }

  private keepAsking(): void {
    const now = performance.now();
    this.quietMs += CLOCK_MS;
    this.silentSeconds.value = this.quietMs > SILENCE_MS ? Math.round(this.quietMs / 1000) : 0;
    const pacedMs = this.isOnUsb ? 0 : (1000 * BITS_PER_BYTE * this.spentBytes) / (LIVE_SHARE * this.baud);
    if (this.tasks || now < this.askedAt + (this.requests ? SILENCE_MS : Math.max(LEAST_FRAME_MS, pacedMs))) return;
    // Only once, since questions that pile up on a silent link would all reach the mouse together.
    if (this.requests === 2) this.attend(needFrames, NoAnswer);
    this.request();
  }

  private hear(line: string): void {
    const frame = parseFrame(line);
    if (!frame) return void (line && this.listener.onPrint(line));
    this.requests = 0;
    this.onGreeting?.();
    batch(() => {
      this.frame.value = frame;
      if (this.map?.take(frame)) this.walls.value = this.map.walls.slice();
    });
    // A job may save settings.
    if (frame.job !== undefined) this.doubtSettings();
    else if (this.maySettingsDiffer && this.clock && !this.tasks) this.attend(this.readSettings, MouseBusy);
  }

  /** A task of the session's own. Any failure but an `expected` one ends it. */
  private attend(task: (link: Link) => Promise<void>, expected: typeof BoardError): void {
    this.perform(task).catch((error) => {
      if (!(error instanceof BoardError)) throw error;
      if (![expected, Stopped].some((kind) => error instanceof kind)) this.end(error);
    });
  }

  private readonly readSettings = async (any: Link): Promise<void> => {
    const link = whileStanding(any);
    const sum = await link.ask<number>("E.CRC32(JSON.stringify(mouse.raw().settings))");
    if (sum !== this.settingsSum) {
      this.doing.value = "Reading its settings";
      await needMouse(link);
      this.isOnUsb = await isOnUsb(link);
      this.setRobot(await readRobot(link));
      this.settingsSum = sum;
    }
    this.maySettingsDiffer = false;
  };

  private setRobot(robot: RobotFile): void {
    const last = this.robot.value;
    batch(() => {
      this.robot.value = robot;
      if (last && describeMaze(last) === describeMaze(robot) && last.cellMm === robot.cellMm) return;
      this.map = new MapCopy(robot);
      this.walls.value = this.map.walls.slice();
    });
  }
}
