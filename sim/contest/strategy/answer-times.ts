// A strategy's estimated times in words, for the terminal and the page.
import type { AnswerTimes } from "../contest-types";

/** From a wall being seen to the next move being queued. The built-in search is held to the same. */
export const ANSWER_BUDGET_MS = 15;

const about = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export function describeAnswers({ meanAnswerMs, worstAnswerMs }: AnswerTimes): string | undefined {
  if (meanAnswerMs === undefined || worstAnswerMs === undefined) return;
  return `about ${about(meanAnswerMs)} an answer on the board, ${about(worstAnswerMs)} at worst`;
}

/** Nothing unless the mouse had to wait in one of these contests or, without physics, might have had to. */
export function warnOfAnswers(contests: readonly AnswerTimes[]): string | undefined {
  const worstMs = contests.reduce((worst, { worstAnswerMs = 0 }) => Math.max(worst, worstAnswerMs), 0);
  const late = contests.reduce((sum, { lateAnswers = 0 }) => sum + lateAnswers, 0);
  const cause = `on the board an answer would take up to ${about(worstMs)}, over the budget of ${ANSWER_BUDGET_MS} ms`;
  if (late) return `the mouse had to stop and wait ${late === 1 ? "once" : `${late} times`}: ${cause}`;
  const driven = contests.some(({ lateAnswers }) => lateAnswers !== undefined);
  if (!driven && Math.round(worstMs) > ANSWER_BUDGET_MS) return `the mouse may have to stop and wait: ${cause}`;
}
