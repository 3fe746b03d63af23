// What a running mouse knows: its map, its settings and its last few seconds.
import { Block } from "../../firmware/abi";
import { findFreeSlot, Slot } from "../../firmware/app/black-box";
import { FAULT_NAMES } from "../../firmware/app/faults";
import type { RunTime } from "../../firmware/app/run-times";
import { robotOfAnyApp } from "../../robot/migrate/app";
import type { RobotFile } from "../../robot/schema";
import type { Maze } from "../../sim/maze/maze";
import { loadWasmKernel, readMap } from "../../sim/mouse/kernel";
import { blankLog, memoryStore } from "../../sim/mouse/store";
import { readTakes, type Take } from "../../sim/log/black-box";
import { fromBase64, joinBytes, toLatin1 } from "./bytes";
import { BoardError, isOnUsb, type Link } from "./link";
import { readLogPage } from "./log-page";
import { needMouse } from "./mouse";
import { readBytes, readChunks } from "./storage";
import { rowBytes, telemetryDecoder } from "../../sim/log/telemetry";

export interface Pulled {
  robot: RobotFile;
  map: Maze;
  /** The ring's rows, oldest first. */
  telemetry: Uint8Array;
  runs: RunTime[];
  takes: Take[];
  /** From 0 to 1. */
  blackBoxShare: number;
}

interface FaultRecord {
  cause: string;
  at: [xMm: number, yMm: number];
}

const SAME_PLACE_CELLS = 0.25;
/** With their framing, these fit the board's output buffer, so printing them never makes the app wait. */
const BYTES_BY_SERIAL = 56;
const ROWS_BY_USB = 16;

/** The settings in force, changes included. They are not checked, since the robot allows a little more than a file. */
export async function readRobot(link: Link): Promise<RobotFile> {
  const read = async (expression: string): Promise<string> => toLatin1(await readBytes(link, expression));
  // Tables of readings can make this longer than the board has RAM to send at once.
  const rest = await readChunks(
    link,
    await link.ask<number>("mouse.raw().rest.length"),
    (at, length) => `mouse.raw().rest.substr(${at},${length})`,
  );
  const settings = JSON.parse(await read("JSON.stringify(mouse.raw().settings)"));
  return robotOfAnyApp(settings, toLatin1(rest), await read('mouse.raw().sensors||"[]"'));
}

export const pullMap = async (link: Link, robot: RobotFile): Promise<Maze> =>
  unpackMap((await readBytes(link, "mouse.raw().map()")).subarray(2), robot);

export function unpackMap(walls: Uint8Array, robot: RobotFile): Maze {
  const { mazeWidth: width, mazeHeight: height } = robot;
  const { calls, memory } = loadWasmKernel(width, height);
  new Uint8Array(memory).set(walls, calls.addressOf(Block.PackedMap));
  calls.unpackMap();
  const goals = Array.from(
    { length: robot.goalWidth * robot.goalHeight },
    (_, at) => (robot.goalY + Math.floor(at / robot.goalWidth)) * width + robot.goalX + (at % robot.goalWidth),
  );
  return readMap(calls, { width, height, goals, walls: new Uint8Array() });
}

export const ringBytes = (ring: string, offset: number | string, length: number | string): string =>
  `new Uint8Array(${ring}.buffer,${ring}.byteOffset+${offset},${length})`;

const ringRows = async (link: Link, bytesInRow: number): Promise<number> =>
  Math.floor((await link.ask<number>("mouse.raw().telemetry.length")) / bytesInRow);

/** A full black box has missed the last fault. The ring still has it, if it ends where the fault's record says. */
function takeInRing({ robot, telemetry, runs, takes }: Pulled, record: FaultRecord | null): Take[] {
  const bytes = rowBytes(robot);
  const lastRow = telemetry.subarray(-bytes);
  const [, xMm, yMm] = telemetryDecoder(robot)(lastRow)[0] ?? [];
  if (!record || !(Math.hypot(xMm - record.at[0], yMm - record.at[1]) < SAME_PLACE_CELLS * robot.cellMm)) return [];
  if (`${takes.at(-1)?.rows.subarray(-bytes)}` === `${lastRow}`) return [];
  const [, , percent = 0, , fault] = runs.at(-1) ?? [];
  const { cause } = record;
  return [
    { percent: fault === cause ? percent : 0, fault: FAULT_NAMES.indexOf(cause), columns: bytes / 2, rows: telemetry },
  ];
}

export async function pull(link: Link): Promise<Pulled> {
  await needMouse(link);
  const standingRows = async (): Promise<number> => {
    const [busy, rows] = await link.ask<[boolean, number]>("(r=>[r.busy,r.rows()])(mouse.raw())");
    if (busy) throw new BoardError("the mouse is busy: stop it first, or watch it with --live");
    return rows;
  };
  const rows = await standingRows();
  const robot = await readRobot(link);
  const map = await pullMap(link, robot);
  const row = rowBytes(robot);
  const most = await ringRows(link, row);
  const ring = await readChunks(
    link,
    Math.min(most, rows) * row,
    (at, length) => `(t=>${ringBytes("t", at, length)})(mouse.raw().telemetry)`,
  );
  if ((await standingRows()) !== rows) throw new BoardError("the mouse moved while it was being read");
  const oldest = (rows % most) * row;
  const telemetry = joinBytes(ring.subarray(oldest), ring.subarray(0, oldest));
  // An earlier release could run without the page.
  const [times, fault, logged] = await link.ask<[string, string, boolean]>(
    '(r=>[r.times||"[]",r.fault||"null",r.logged!==false])(mouse.raw())',
  );
  const page = logged ? await readLogPage(link) : blankLog();
  const blackBoxShare = (findFreeSlot(memoryStore(page)) * Slot.Bytes) / page.length;
  const pulled: Pulled = { robot, map, telemetry, runs: JSON.parse(times), takes: readTakes(page), blackBoxShare };
  const isFull = page.length * (1 - blackBoxShare) < 2 * Slot.Bytes;
  if (isFull) pulled.takes.push(...takeInRing(pulled, JSON.parse(fault)));
  return pulled;
}

/**
 * Returns a function that fetches the rows written since its last call, or the newest if the link cannot keep up.
 * The host asks each time, so nothing goes on printing when the host has gone.
 */
export async function followTelemetry(link: Link, robot: RobotFile): Promise<() => Promise<Uint8Array>> {
  await needMouse(link);
  const row = rowBytes(robot);
  const ring = await ringRows(link, row);
  const most = (await isOnUsb(link)) ? ROWS_BY_USB : Math.floor(BYTES_BY_SERIAL / row);
  const rows = ringBytes("t", `s%${ring}*${row}`, `n*${row}`);
  const tail =
    `s=>{var n=r();s=Math.max(s,n-${most});n=Math.min(n-s,${ring}-s%${ring});` + `return[s+n,n>0?btoa(${rows}):""]}`;
  let next = await link.ask<number>(
    `((r,t)=>{global._rows=${tail};return r()})(mouse.raw().rows,mouse.raw().telemetry)`,
  );
  return async () => {
    const [end, text] = await link.ask<[number, string]>(`_rows(${next})`);
    const bytes = fromBase64(text);
    next = end;
    return bytes.length % row ? new Uint8Array() : bytes;
  };
}
