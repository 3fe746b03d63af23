// Keeps a recording of the contest for the present maze and tuning, and the one before as a ghost.
import { batch, computed, effect, signal } from "@preact/signals";
import { createMaze } from "../../maze/maze";
import { Recording } from "../record/recording";
import { replayOf } from "../record/telemetry";
import type { Job, Reply } from "../record/worker";
import { board, maze } from "./board";
import type { Tuning } from "./case";
import { tuning } from "./settings";
import { ownStrategy } from "./start";

/** Typing and drawing come in bursts, and only the last change of one needs a contest. */
const SETTLE_MS = 60;
const NO_OWN_STRATEGY = { refusal: "This address needs a strategy file: start micromouse sim with --strategy FILE." };

const simulated = signal<Recording | null>(null);
const earlier = signal<Recording | null>(null);
/** Why there is no contest, if there cannot be one. */
export const refusal = signal("");
export const telemetry = signal<{ name: string; rows: Float32Array<ArrayBuffer> } | null>(null);

const replay = computed(() => {
  if (!telemetry.value) return null;
  const { robot } = tuning.value;
  // A real robot was never in a carved maze.
  const map = board.value.carving ? createMaze(robot.mazeWidth, robot.mazeHeight, "unknown") : maze.value;
  return replayOf(telemetry.value.rows, map, robot);
});

/** A recording grows in place, so each chunk wraps it anew. */
const chunks = signal(0);
export const shown = computed(() => ({ recording: replay.value ?? simulated.value, chunks: chunks.value }));
export const recording = computed(() => shown.value.recording);
export const ghost = computed(() => (replay.value ? null : earlier.value));

const tuningOf = new WeakMap<Recording, Tuning>();

/** Goes back to the ghost's settings, and the present ones become the ghost. */
export const swapWithGhost = (): void => void (tuning.value = tuningOf.get(earlier.value!) ?? tuning.value);
export const forgetGhost = (): void => void (earlier.value = null);

export function keepContestCurrent(): void {
  effect(() => {
    const { preset, strategy, ...options } = tuning.value;
    const chosen = strategy === "own" ? (ownStrategy.value ?? NO_OWN_STRATEGY) : strategy;
    const last = simulated.peek();
    const next = new Recording(maze.value, options.robot, true);
    tuningOf.set(next, tuning.value);
    batch(() => {
      if (last?.maze !== next.maze) earlier.value = null;
      else if (last.result) earlier.value = last;
      simulated.value = next;
      refusal.value = "";
    });
    if (typeof chosen === "object" && "refusal" in chosen) return void (refusal.value = chosen.refusal);

    const job: Job = { maze: next.maze, options: { ...options, strategy: chosen } };
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = new Worker("worker.js", { type: "module" });
      worker.onerror = (event): void => {
        refusal.value = event.message ?? "the simulator did not load: is `micromouse sim` still running?";
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("refusal" in data) return void (refusal.value = data.refusal);
        next.append(data);
        chunks.value++;
      };
      worker.postMessage(job);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  });
}
