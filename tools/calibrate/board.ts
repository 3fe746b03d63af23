// The calibration's drive on a board: sends the plan into RAM, and arms the job.
import { FileName } from "../../hal/espruino/board-file";
import { type Parts, programStart } from "../../hal/espruino/host/image";
import { pretokenise } from "../../hal/espruino/host/tokens";
import { checkCanWork } from "../../robot/can-work";
import type { Robot } from "../../robot/robot";
import { readTakes } from "../../sim/log/black-box";
import { BoardError, type Link } from "../board/link";
import { emptyLog, readLogPage } from "../board/log-page";
import { crc32, STORAGE } from "../board/storage";
import { planDrive } from "./plan";

/** Small, since each is in RAM three times over while it is taken in. */
const SEND_BYTES = 192;
/** Where the board keeps the plan, and the `Job` once that has started. */
const PLAN = "mouse.plan";
export const JOB = "mouse.job";

/** A call on `mouse`. */
export const startingJob = (onDesk: boolean): string =>
  `raw().job(d=>{${JOB}=_cal(d,new Int16Array(${PLAN}.buffer),${onDesk})})`;

const hasSum = async (link: Link, expression: string, bytes: Uint8Array): Promise<boolean> =>
  (await link.ask<number>(`E.CRC32(${expression})`)) >>> 0 === crc32(bytes);

export async function sendPlan(link: Link, plan: Int16Array): Promise<void> {
  const bytes = new Uint8Array(plan.buffer);
  if (!(await link.ask(`!!(${PLAN}=new Uint8Array(${bytes.length}))`)))
    throw new BoardError("the board has too little RAM for the plan: flash it without a strategy of your own");
  for (let at = 0; at < bytes.length; at += SEND_BYTES) {
    const chunk = Buffer.from(bytes.subarray(at, at + SEND_BYTES)).toString("base64");
    await link.ask(`${PLAN}.set(E.toUint8Array(atob("${chunk}")),${at})`);
  }
  if (!(await hasSum(link, PLAN, bytes))) throw new BoardError("bytes were spoiled on their way to the board");
}

/** Whether the board can take a plan. */
export async function checkReady(link: Link, parts: Parts): Promise<void> {
  // A plan names the settings by their places, so it suits only its own build.
  const start = pretokenise(programStart(parts));
  if (!(await hasSum(link, `${STORAGE}.read('${FileName.Program}',0,${start.length})`, start)))
    throw new BoardError("the board has another build of the firmware: run `micromouse flash` first");
  // A job that has ended stays busy.
  if ((await progressOf(link)) !== "ended" && (await link.ask("mouse.raw().busy")))
    throw new BoardError("the mouse is busy: press its button");
}

/** Starts the firmware afresh, with a blank log. The button and a hand then start the drive. */
export async function armDrive(link: Link, parts: Parts, robot: Robot): Promise<void> {
  checkCanWork(robot);
  await checkReady(link, parts);
  if (readTakes(await readLogPage(link)).length)
    throw new BoardError("the black box is in the page that calibration needs: save it with `micromouse pull --clear`");
  await emptyLog(link);
  await sendPlan(link, planDrive(robot));
  const answer = await link.ask<string>(`mouse.arm().${startingJob(false)}`);
  if (!answer.startsWith("armed")) throw new BoardError(`the board says: ${answer}`);
}

export type Progress = "none" | "armed" | "driving" | "ended";

/** The board forgets this when its power is cut. */
export const progressOf = (link: Link): Promise<Progress> =>
  link.ask(`${JOB}?${JOB}()?"ended":"driving":${PLAN}?"armed":"none"`);
