export interface Rules {
  seconds: number;
  runs: number;
  /** A run scores its own time plus this share of the time used before it. */
  timePenalty: number;
}

/** The stop at the start between runs. */
export const PAUSE_SECONDS = 2;

const FASTEST_COUNTS: Rules = { seconds: 600, runs: 5, timePenalty: 0 };

export const RULE_BOOKS = {
  japan: FASTEST_COUNTS,
  uk: FASTEST_COUNTS,
  apec: { seconds: 420, runs: 5, timePenalty: 1 / 30 },
};
