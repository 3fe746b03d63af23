import type { RulesName } from "../../robot/choices";
import type { Settings } from "../../robot/robot";

export interface Rules {
  seconds: number;
  runs: number;
  /** A run scores its own time plus this share of the time used before it. */
  timePenalty: number;
  /** And this, once the mouse has been touched. */
  touchSeconds: number;
  /** The stop at the start between runs. */
  pauseSeconds: number;
}

const FASTEST_COUNTS: Rules = { seconds: 600, runs: 5, timePenalty: 0, touchSeconds: 0, pauseSeconds: 2 };

export const RULE_BOOKS: Record<RulesName, Rules> = {
  japan: FASTEST_COUNTS,
  uk: FASTEST_COUNTS,
  apec: { seconds: 420, runs: 5, timePenalty: 1 / 30, touchSeconds: 2, pauseSeconds: 1 },
};

/** The named rules, with what the settings change in them. */
export function rulesOf(name: RulesName, settings: Settings): Rules {
  const book = RULE_BOOKS[name];
  return {
    seconds: settings.allowedSeconds || book.seconds,
    runs: settings.allowedRuns || book.runs,
    timePenalty: book.timePenalty,
    touchSeconds: settings.touchSeconds || book.touchSeconds,
    pauseSeconds: book.pauseSeconds,
  };
}

export function scoreOf(rules: Rules, seconds: number, startSeconds: number, touched: boolean): number {
  return seconds + rules.timePenalty * startSeconds + (touched ? rules.touchSeconds : 0);
}
