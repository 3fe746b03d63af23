// The clock of the page. Each stage has a position of its own: steps for a carve or a solve, seconds for a contest.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Run } from "../../contest/contest-types";
import { Column, type Recording } from "../record/recording";
import { board } from "./board";
import { recording, refusal, shown } from "./contest";
import { look } from "./settings";
import { carving, solving } from "./steps";

export type Stage = "carve" | "solve" | "contest" | "edit" | "live";

export const RATES = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, Infinity];
/** How long a finished picture stays before the next stage begins. */
const HOLD_SECONDS = 0.8;
const LEAD_IN_SECONDS = 0.6;
/** A hidden tab gets no frames, and should not find the contest over when it returns. */
const LONGEST_FRAME_SECONDS = 0.25;

export const stage = signal<Stage>("carve");
export const playing = signal(true);
export const rate = signal(1);
export const positions = { carve: signal(0), solve: signal(0), contest: signal(0), edit: signal(0), live: signal(0) };

const hasTimeline = (name: Stage): boolean => name !== "edit" && name !== "live";

/** Whether the end of this stage leads on to the next. */
let touring = true;
let heldSeconds = 0;
/** The run that was being watched when the settings changed, until the new contest gets there. */
let awaited: { run: Run; of: Recording } | undefined;

export const span = computed(() => {
  const steps = (count: number, delayMs: number) => ({
    start: 0,
    end: count,
    perSecond: 1000 / delayMs,
    growing: false,
  });
  if (stage.value === "carve") return steps(carving.value.length, look.value.carveDelayMs);
  if (stage.value === "solve") return steps(solving.value.length, look.value.solveDelayMs);
  const { recording } = shown.value;
  if (!hasTimeline(stage.value) || !recording) return steps(0, 1);
  const start = recording.simulated ? 0 : recording.read(0, Column.Seconds);
  return {
    start,
    end: recording.endSeconds,
    perSecond: 1,
    growing: recording.simulated && !recording.result && !refusal.value,
  };
});

export const position = computed(() => Math.min(positions[stage.value].value, span.value.end));

export function seek(to: number): void {
  awaited = undefined;
  heldSeconds = 0;
  positions[stage.value].value = Math.max(span.value.start, Math.min(to, span.value.end));
}

export function seekContest(seconds: number): void {
  batch(() => {
    stage.value = "contest";
    seek(seconds);
  });
}

export const seekRun = (run: number): void =>
  seekContest((recording.value?.runs[run].startedAtSeconds ?? 0) - LEAD_IN_SECONDS);

/** An animation starts over; the contest goes on from where it was left. With `tour`, each stage leads to the next. */
export function show(next: Stage, tour = false): void {
  batch(() => {
    stage.value = next === "carve" && !board.value.carving ? "solve" : next;
    touring = tour;
    playing.value = hasTimeline(next);
    if (next !== "contest" || tour) seek(0);
  });
}

export function togglePlay(): void {
  if (!playing.value && position.value >= span.value.end && !span.value.growing) seek(0);
  playing.value = !playing.value && hasTimeline(stage.value);
}

/** A step is one wall, one cell or one recorded row. A stride is ten of the first two, or a second. */
export function step(direction: 1 | -1, stride = false): void {
  playing.value = false;
  const take = recording.value;
  if (stage.value !== "contest") seek(Math.floor(position.value) + direction * (stride ? 10 : 1));
  else if (stride) seek(position.value + direction);
  else if (take?.rowCount) {
    const row = Math.max(0, Math.min(take.rowAt(position.value) + direction, take.rowCount - 1));
    seek(take.read(row, Column.Seconds));
  }
}

export function changeRate(direction: 1 | -1): void {
  rate.value = RATES[RATES.indexOf(rate.value) + direction] ?? rate.value;
}

/** A carve or a solve shows its finished picture; a contest stands where it is. */
export function stopAnimation(): void {
  playing.value = touring = false;
  if (stage.value !== "contest") seek(Infinity);
}

function advance(seconds: number): void {
  const { end, perSecond, growing } = span.value;
  if (stage.value === "contest" && awaited) return;
  if (position.value < end) return seek(position.value + seconds * perSecond * rate.value);
  if (growing) return;
  if (!touring || stage.value === "contest") playing.value = false;
  else if ((heldSeconds += seconds * rate.value) > HOLD_SECONDS)
    show(stage.value === "carve" ? "solve" : "contest", true);
}

/** New settings bring the cursor to the start of the same run, so that the change can be seen against the ghost. */
function keepPlace(last: Recording | null, next: Recording | null): void {
  const sameTrack = last?.simulated && next?.simulated && last.maze === next.maze;
  const run = last?.runs[last.runAt(positions.contest.peek())];
  if (!sameTrack) awaited = undefined;
  else if (run) awaited ??= { run, of: last };
  positions.contest.value = next && !next.simulated ? next.read(0, Column.Seconds) : 0;
}

export function startClock(): void {
  let last: Recording | null = null;
  effect(() => {
    const { recording } = shown.value;
    if (recording !== last) keepPlace(last, (last = recording));
    if (!recording || !awaited) return;
    const run = awaited.of.sameRunIn(recording, awaited.run);
    if (!run && !recording.result) return;
    positions.contest.value = Math.max(0, ((run ?? recording.runs.at(-1))?.startedAtSeconds ?? 0) - LEAD_IN_SECONDS);
    awaited = undefined;
  });
  effect(() => {
    if (stage.value === "carve" && !board.value.carving) stage.value = "solve";
  });

  let lastMs = performance.now();
  const frame = (nowMs: number): void => {
    const seconds = Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_SECONDS);
    lastMs = nowMs;
    if (playing.value && seconds > 0) batch(() => advance(seconds));
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}
