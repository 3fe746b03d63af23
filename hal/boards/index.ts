import type { Board, FlashRegion, Room } from "../board";
import { Bytes } from "../espruino/board-file";
import { NUCLEO_F411RE } from "./nucleo-f411re";
import { PICO } from "./pico";

export const BOARDS: Board[] = [PICO, NUCLEO_F411RE];

export const BOARD_IDS = BOARDS.map(({ id }) => id);

export const DEFAULT_BOARD = PICO;

export const boardOf = (robot: { board?: string }): Board =>
  BOARDS.find(({ id }) => id === robot.board) ?? DEFAULT_BOARD;

/** `id` is as "0483:5740". */
export const boardWithUsbId = (id = ""): Board | undefined =>
  BOARDS.find(({ usbIds }) => usbIds.includes(id.toLowerCase()));

export const mostCellsOf = ({ rooms }: Board): number => rooms.at(-1)!.cells;

/** The smallest of its board's that holds a robot's maze, or else the largest. */
export function roomOf(robot: { board?: string; mazeWidth: number; mazeHeight: number }): Room {
  const { rooms } = boardOf(robot);
  return rooms.find(({ cells }) => cells >= robot.mazeWidth * robot.mazeHeight) ?? rooms.at(-1)!;
}

/** The first that holds a maze of this many cells. */
export const boardForCells = (cells: number): Board | undefined => BOARDS.find((board) => mostCellsOf(board) >= cells);

/** Where the black box, or a calibration's log, lies: after the kernel. The simulator's is as large. */
export const logRegion = ({ freePage }: Board): FlashRegion => ({
  address: freePage.address + Bytes.Kernel,
  bytes: freePage.bytes - Bytes.Kernel,
});
