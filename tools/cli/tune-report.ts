import { alignTable, describeEstimate, percent } from "../bench/tables";
import { ROBOT_FIELDS } from "../../robot/settings";
import type { Check, Comparison } from "../tune/tune";
import type { Robot } from "../../robot/robot";

export type Changes = Partial<Record<keyof Robot, { before: number; after: number }>>;

export function changesBetween(before: Robot, after: Robot): Changes {
  const changed = ROBOT_FIELDS.filter((name) => before[name] !== after[name]);
  return Object.fromEntries(changed.map((name) => [name, { before: before[name], after: after[name] }]));
}

export function formatChanges(changes: Changes): string {
  const rows = Object.entries(changes).map(([name, { before, after }]) => [name, `${before}`, `${after}`]);
  return rows.length ? alignTable([["", "Before", "After"], ...rows]) : "No better settings were found.";
}

function formatComparison(what: string, { contests, beforeSeconds, afterSeconds, change }: Comparison): string {
  const [before, after] = [beforeSeconds.toFixed(3), afterSeconds.toFixed(3)];
  return `Mean ${what} in ${contests} of them: ${before} s before, ${after} s after, ${describeEstimate(change, 3)}.`;
}

export function formatCheck(check: Check, crashRate: number, oneMaze: boolean): string {
  const { contests, crashed, crashRateCeiling, compared, comparedScore } = check;
  const lines = [
    `${oneMaze ? "In the same maze, on" : "On mazes and"} seeds that it did not tune on, ${crashed} of ${contests} contests had a crash.`,
    `The simulated crash rate is below ${percent(crashRateCeiling)}, with 95% confidence.`,
  ];
  if (crashed / contests > crashRate) {
    lines.push(`That misses the ${percent(crashRate)} asked for: \`micromouse bench\` lists contests that go wrong.`);
  } else if (crashRateCeiling > crashRate) {
    lines.push(`To be sure of the ${percent(crashRate)} asked for, raise --budget.`);
  }
  if (compared) lines.push(formatComparison("best run", compared));
  if (comparedScore) lines.push(formatComparison("score", comparedScore));
  if (oneMaze) lines.push("These settings may not suit another maze.");
  return lines.join("\n");
}
