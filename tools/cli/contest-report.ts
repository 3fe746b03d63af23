import type { ContestResult, Run } from "../../sim/contest/contest-types";
import { describeAnswers } from "../../sim/contest/strategy/answer-times";
import { verdict } from "../../sim/contest/verdict";

const seconds = (value: number | null, digits = 3): string => (value === null ? "-" : value.toFixed(digits));
const count = (value: number, one: string, many = `${one}s`): string => `${value} ${value === 1 ? one : many}`;

/** One line of `--json`. */
export function formatJson(maze: string, result: ContestResult): string {
  const { map, visited, route, ...fields } = result;
  return JSON.stringify({ maze, ...fields, verdict: verdict(result) });
}

export function formatRuns(runs: readonly Run[]): string {
  if (!runs.length) return "The mouse made no run.";
  const rows = [
    ["Run", "Kind", "Start (s)", "Moves", "Time (s)", "Score", ""],
    ...runs.map((run, index) => [
      `${index + 1}`,
      run.kind,
      seconds(run.startedAtSeconds, 1),
      `${run.moves}`,
      seconds(run.seconds),
      seconds(run.score),
      run.crashed ? "crashed" : "",
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const align = (text: string, column: number): string => text.padStart(widths[column]);
  return rows.map((row) => row.map(align).join("  ").trimEnd()).join("\n");
}

/** A contest in one line. */
export function formatSummary(maze: string, result: ContestResult): string {
  const facts = [`search ${count(result.searchMoves, "move")} in ${seconds(result.searchSeconds, 1)} s`];
  if (result.routeMoves !== null) facts.push(`route ${count(result.routeMoves, "move")}`);
  if (result.bestRunSeconds !== null) facts.push(`best run ${seconds(result.bestRunSeconds)} s`);
  facts.push(count(result.crashes, "crash", "crashes"), count(result.wrongWalls, "wrong wall"));
  const answers = describeAnswers(result);
  return `${maze}: ${verdict(result)}; ${facts.join(", ")}${answers ? `; ${answers}` : ""}`;
}
