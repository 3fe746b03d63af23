// The whole firmware in the simulated world, behind as much of Espruino's console as the page uses.
import { boardOf, logRegion } from "../../../hal/boards";
import type { RobotFile } from "../../../robot/schema";
import { checkAlike } from "../../../robot/sensors";
import { fromLatin1, toLatin1 } from "../../../tools/board/bytes";
import { crc32 } from "../../../tools/board/storage";
import type { ContestOptions } from "../../contest/contest-types";
import type { Maze } from "../../maze/maze";
import { TICK_MICROS } from "../../mouse/desktop-hal";
import { DesktopMouse } from "../../mouse/desktop-mouse";
import { loomOf } from "../../mouse/loom";
import { memoryStore } from "../../mouse/store";
import { InputError } from "../../../robot/input-error";
import { World } from "../../world/world";
import { settingsFor } from "../state/robot-maze";

export interface Build extends Pick<ContestOptions, "trueRobot" | "asBuilt" | "imperfection" | "faults"> {
  maze: Maze;
  robot: RobotFile;
  seed: number;
}

const bytesOf = (data: string | Uint8Array): Uint8Array => (typeof data === "string" ? fromLatin1(data) : data);

export class SimulatedRobot {
  readonly world: World;
  private readonly mouse: DesktopMouse;
  private readonly globals: object;
  private typed = "";
  private isInMaze = false;

  constructor(build: Build, write: (text: string) => void) {
    const { maze, robot, trueRobot = robot, seed } = build;
    const inMaze = settingsFor(maze);
    if (!inMaze) throw new InputError("a robot can be set only for a goal that is a rectangle");
    checkAlike(robot, trueRobot);
    const board = boardOf(robot);
    const { freePage, espruinoId } = board;
    const logAt = logRegion(board).address - freePage.address;
    // Zeros stand where the kernel would lie.
    const page = new Uint8Array(freePage.bytes).fill(255, logAt);
    const area = (address: number, count: number): Uint8Array =>
      page.subarray(address - freePage.address).subarray(0, count);
    const print = (...values: unknown[]): void => write(`${values.join(" ")}\n`.replaceAll("\n", "\r\n"));
    this.world = new World(maze, trueRobot, seed, build);
    const mouse = (this.mouse = new DesktopMouse({ ...robot, ...inMaze }, this.world, {
      ...loomOf(robot, trueRobot),
      log: memoryStore(page.subarray(logAt)),
      print,
    }));
    this.globals = {
      get global() {
        return this;
      },
      get mouse() {
        return mouse.console;
      },
      process: { env: { BOARD: espruinoId } },
      E: { CRC32: (data: string) => crc32(bytesOf(data)), getConsole: () => "USB", memoryArea: area },
      peek8: area,
      require: () => ({ read() {} }),
      btoa: (data: string) => btoa(toLatin1(bytesOf(data))),
      print,
    };
  }

  type(text: string): void {
    const lines = (this.typed + text).split("\n");
    this.typed = lines.pop()!;
    for (const line of lines) {
      try {
        // What comes before the code that turns the echo off has been cleared.
        new Function(`with(this){${line.split("\x10").at(-1)}}`).call(this.globals);
      } catch (error) {
        this.mouse.app.fail(error);
      }
    }
  }

  /** One millisecond. Once a run is over, a hand puts the robot back in the start cell. */
  step(): void {
    const { mouse, world } = this;
    mouse.tick();
    world.step(TICK_MICROS / 1e6);
    this.isInMaze ||= !!mouse.app.state.contest || world.crashed;
    if (mouse.busy || !this.isInMaze) return;
    this.isInMaze = false;
    world.putDown();
  }
}
