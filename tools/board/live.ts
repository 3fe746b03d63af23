// Reads what firmware/app/live-frame.ts prints.
import type { Phase } from "../../firmware/app/contest";
import { FrameField, LiveFrame } from "../../firmware/app/live-frame";
import { MOST_SENSORS } from "../../robot/layouts";
import type { Robot } from "../../robot/robot";
import { fromBase64 } from "./bytes";
import { BoardError, type Link } from "./link";
import { needMouse } from "./mouse";
import { crc32 } from "./storage";

export interface Frame {
  /** Absent at the menu. A job that is no contest or run has `Phase.Ready`. */
  job?: Phase;
  item: number;
  /** A `Fault` or a `Trouble`. */
  error: number;
  xMm: number;
  yMm: number;
  headingRad: number;
  mmPerSecond: number;
  batteryVolts: number;
  readings: number[];
  mapSum: number;
  mapAt: number;
  mapPart: Uint8Array;
}

/** Firmware that has no live view takes this without an error, which would stop its run. */
export const frameRequest = (mapAt: number): string => `mouse.frameAt=${mapAt}`;

/** Throws the reason that no frames come, if there is one. */
export async function needFrames(link: Link): Promise<void> {
  await needMouse(link);
  if ((await link.ask("mouse.raw().frameMark")) !== LiveFrame.Mark)
    throw new BoardError("the board runs another release than this page: flash it, which keeps its map and settings");
}

/** Nothing, if the line is no frame. */
export function parseFrame(line: string): Frame | undefined {
  if (!line.startsWith(LiveFrame.Mark)) return;
  const bytes = fromBase64(line.slice(LiveFrame.Mark.length));
  const numbers = new Int16Array(bytes.buffer, 0, bytes.length >> 1);
  const count = FrameField.Readings + numbers[FrameField.Sensors];
  if (!(count > FrameField.Readings && count <= Math.min(numbers.length, FrameField.Readings + MOST_SENSORS))) return;
  return {
    job: numbers[FrameField.Job] < 0 ? undefined : numbers[FrameField.Job],
    item: numbers[FrameField.Item],
    error: numbers[FrameField.Error],
    xMm: numbers[FrameField.XMm],
    yMm: numbers[FrameField.YMm],
    headingRad: numbers[FrameField.Heading] / LiveFrame.Scale,
    mmPerSecond: numbers[FrameField.MmPerSecond],
    batteryVolts: numbers[FrameField.Battery] / LiveFrame.Scale,
    readings: [...numbers.subarray(FrameField.Readings, count)],
    mapSum: numbers[FrameField.MapSum] & 0xffff,
    mapAt: numbers[FrameField.MapAt],
    mapPart: bytes.subarray(2 * count),
  };
}

/** The robot's packed walls, from the parts that its frames bring. */
export class MapCopy {
  readonly walls: Uint8Array;
  /** The part to ask for next. */
  nextAt = 0;
  private sweptTo = 0;
  private wasNear = false;

  constructor(private readonly robot: Pick<Robot, "mazeWidth" | "mazeHeight" | "cellMm">) {
    this.walls = new Uint8Array((robot.mazeWidth * robot.mazeHeight + 1) >> 1);
  }

  /** Returns whether the copy has changed. */
  take({ mapAt, mapPart, mapSum, yMm }: Frame): boolean {
    const { walls } = this;
    const fits = mapAt >= 0 && mapAt + mapPart.length <= walls.length;
    const isNews = fits && mapPart.some((byte, at) => byte !== walls[mapAt + at]);
    if (isNews) walls.set(mapPart, mapAt);
    // Walls change round the mouse. While the sums still differ, every other frame sweeps the rest.
    this.wasNear = !this.wasNear || (crc32(walls) & 0xffff) === mapSum;
    if (this.wasNear) {
      const middle = ((Math.floor(yMm / this.robot.cellMm) + 0.5) * this.robot.mazeWidth) >> 1;
      this.nextAt = Math.max(0, Math.min(middle - LiveFrame.MapBytes / 2, walls.length - LiveFrame.MapBytes));
    } else {
      this.nextAt = this.sweptTo < walls.length ? this.sweptTo : 0;
      this.sweptTo = this.nextAt + LiveFrame.MapBytes;
    }
    return isNews;
  }
}
