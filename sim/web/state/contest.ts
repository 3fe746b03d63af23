// Keeps a recording of the contest for the present maze and tuning, and the one before as a ghost.
import { batch, computed, effect, signal } from "@preact/signals";
import { Recording } from "../record/recording";
import { replayOf } from "../record/telemetry";
import type { Job, Reply } from "../record/worker";
import { maze } from "./board";
import type { Start, Tuning } from "./case";
import { change } from "./history";
import { prediction } from "./prediction";
import { tuning } from "./settings";
import { entry } from "./shelf";
import { ownStrategy } from "./start";

/** Typing and drawing come in bursts, and only the last change of one needs a contest. */
const SETTLE_MS = 60;
const NO_OWN_STRATEGY = { refusal: "This address needs a strategy file: start micromouse sim with --strategy FILE." };

const simulated = signal<Recording | null>(null);
const earlier = signal<Recording | null>(null);
/** Why there is no contest, if there cannot be one. */
export const refusal = signal("");

export const replay = computed(() => entry.value.replay.value);
const replayed = computed(() => replay.value && replayOf(replay.value.rows, replay.value.map.maze, replay.value.robot));

/** Its map stays, as a maze to simulate. */
export const closeReplay = (): void => void (entry.value.replay.value = undefined);

/** A recording grows in place, so each chunk wraps it anew. */
const chunks = signal(0);
export const shown = computed(() => ({ recording: replayed.value ?? simulated.value, chunks: chunks.value }));
export const recording = computed(() => shown.value.recording);
export const ghost = computed(() => (replay.value ? prediction.value : earlier.value));

const causesOf = new WeakMap<Recording, { tuning: Tuning; own: Start["own"] }>();

/** Goes back to the ghost's settings and its version of the user's strategy. The present ones become the ghost. */
export function swapWithGhost(): void {
  const causes = causesOf.get(earlier.value!)!;
  batch(() => {
    if (causes.tuning !== tuning.value) change(tuning, causes.tuning);
    if (causes.tuning.strategy === "own") ownStrategy.value = causes.own;
  });
}

export const forgetGhost = (): void => void (earlier.value = null);

export function keepContestCurrent(): void {
  effect(() => {
    const { preset, strategy, ...options } = tuning.value;
    const chosen = strategy === "own" ? (ownStrategy.value ?? NO_OWN_STRATEGY) : strategy;
    const last = simulated.peek();
    const next = new Recording(maze.value, options.robot, true);
    causesOf.set(next, { tuning: tuning.value, own: ownStrategy.peek() });
    batch(() => {
      if (last?.maze !== next.maze) earlier.value = null;
      else if (last.result) earlier.value = last;
      simulated.value = next;
      refusal.value = "";
    });
    if (typeof chosen === "object" && "refusal" in chosen) return void (refusal.value = chosen.refusal);

    const isProgram = typeof chosen === "object" && "programPath" in chosen;
    const job: Job = isProgram
      ? { maze: next.maze, options, programPath: chosen.programPath }
      : { maze: next.maze, options: { ...options, strategy: chosen } };
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = new Worker("worker.js", { type: "module" });
      worker.onerror = (event): void => {
        refusal.value = event.message ?? "the simulator did not load: is its server still running?";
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
