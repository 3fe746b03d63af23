// One setting at several values. Means are over the same contests for all, or a value that fails in the long mazes
// would look quick.
import jStat from "jstat";
import { MEASURE_NAMES, type MeasureName } from "./measure";
import type { Row, Setup } from "./report";
import { type Estimate, estimateByGroup } from "./statistics";

export interface SweepPoint {
  value: number;
  setup: string;
  contests: number;
  finished: number;
  /** Contests with a crash, a stop or no finish. */
  wentWrong: number;
  /** Over the shared contests. Empty for a value that finished under half as many as the one that finished most. */
  means: Partial<Record<MeasureName, number>>;
  /** In `measure`, less the value that has the least of it. */
  overLeast?: Estimate;
}

export interface Sweep {
  setting: string;
  /** What the values are ranked by. */
  measure: MeasureName;
  /** The contests that were finished at every value that has means. */
  shared: number;
  points: SweepPoint[];
}

/** Each setup has its value of `setting` in `set`. No two contests of a setup share a seed. */
export function summariseSweep(setting: string, setups: readonly Setup[], all: readonly Row[], ideal: boolean): Sweep {
  const measure = ideal ? "searchMoves" : "score";
  const held = setups.map(({ name }) => all.filter((row) => row.setup === name));
  const finished = held.map(
    (rows) => new Map(rows.filter((row) => row.outcome === "finished").map((row) => [row.seed, row])),
  );
  const most = Math.max(...finished.map(({ size }) => size));
  const counted = finished.filter(({ size }) => 2 * size >= most);
  const seeds = [...counted[0].keys()].filter((seed) => counted.every((rows) => rows.has(seed)));
  const shared = finished.map((rows) => (counted.includes(rows) ? seeds.map((seed) => rows.get(seed)!) : []));
  const means = shared.map(meansOf);
  const ranks = means.map((mean) => mean[measure] ?? Infinity);
  const least = shared[ranks.indexOf(Math.min(...ranks))];

  const points = setups.map(({ name, set }, at): SweepPoint => {
    const differences = shared[at].map((row, rank): [string, number] => [
      row.maze,
      row[measure]! - least[rank][measure]!,
    ]);
    return {
      value: Number(set![setting]),
      setup: name,
      contests: held[at].length,
      finished: finished[at].size,
      wentWrong: held[at].filter((row) => row.outcome !== "finished" || row.crashes || row.stops).length,
      means: means[at],
      overLeast: differences.length && shared[at] !== least ? estimateByGroup(differences) : undefined,
    };
  });
  return { setting, measure, shared: seeds.length, points };
}

function meansOf(rows: Row[]): SweepPoint["means"] {
  const means: SweepPoint["means"] = {};
  for (const name of MEASURE_NAMES) {
    const values = rows.flatMap((row) => row[name] ?? []);
    if (values.length) means[name] = jStat.mean(values);
  }
  return means;
}
