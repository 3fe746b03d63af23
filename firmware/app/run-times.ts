// The robot's own clock on its runs, from leaving the start cell to entering the goal.
import { Status } from "../../robot/generated/indices";
import { FAULT_LIST } from "./faults";
import type { AppState } from "./state";
import { fromBytes, Kind, toBytes } from "./records";

/**
 * `percent` is 0 for a search, and `touched` 1 once the mouse has been restarted by hand. A run that a fault ended short
 * of the goal has 0 for `ms`, and starts when it was told to.
 */
export type RunTime = [ms: number, startMs: number, percent: number, touched: number, fault?: string];

export interface RunTimes {
  /** Starts the contest's clock, with no runs. */
  restart(): void;
  /** Call at each change of phase. Saves the run that has reached the goal or failed since the last call, if one has. */
  note(percent: number, touched: boolean, runBegins: boolean): void;
}

const MOST_RUNS = 8;
/** `Status.Ticks` wraps, since a float holds no more. */
const TICKS_MASK = 0xffffff;

export function createRunTimes(state: AppState): RunTimes {
  const status = state.core.status;
  let clockTick = 0;
  let lastTick = 0;
  /** When the run in hand was told to start, or -1. */
  let toldTick = -1;
  let saved = state.records.newest[Kind.Runs];
  return {
    restart() {
      clockTick = status[Status.Ticks];
      saved = undefined;
    },
    note(percent, touched, runBegins) {
      const arrived = status[Status.RunEndTick] !== lastTick;
      const fault = toldTick >= 0 && status[Status.Fault];
      const startTick = arrived ? status[Status.RunStartTick] : toldTick;
      toldTick = runBegins ? status[Status.Ticks] : -1;
      if (!arrived && !fault) return;
      lastTick = status[Status.RunEndTick];
      const ms = arrived ? (lastTick - startTick) & TICKS_MASK : 0;
      const run: RunTime = [ms, (startTick - clockTick) & TICKS_MASK, percent, +touched];
      if (fault) run.push(FAULT_LIST.split(",")[fault]);
      const runs = saved ? fromBytes<RunTime[]>(state.hal.store, saved) : [];
      runs.push(run);
      state.save(Kind.Runs, (saved = toBytes(runs.slice(-MOST_RUNS))));
    },
  };
}
