// What a benchmark found, as data. The terminal, the JSON file and the page all show this.
import jStat from "jstat";
import { type Measured, MEASURE_NAMES, type MeasureName } from "./measure";
import { type Estimate, estimateByGroup, rateCeiling } from "./statistics";
import { summariseSweep, type Sweep } from "./sweep";

export interface Row extends Measured {
  /** A, or B for the one that it is compared with. In a sweep, `NAME=VALUE`. */
  setup: string;
  sweptValue?: number;
  maze: string;
  seed: number;
  /** The command that gives this contest again. */
  replay: string;
}

export interface Setup {
  name: string;
  robot: string;
  /** What `--set` and `--sweep` changed in it. */
  set?: Record<string, number | string>;
  strategy: string;
  /** These four are absent without physics. */
  rules?: string;
  trueRobot?: string;
  asBuilt?: boolean;
  calibrate?: boolean;
  cellMm?: number;
  imperfection?: number;
  faults?: readonly string[];
  /** As `--goal` gave it, in place of each maze's own. */
  goal?: string[];
}

/** A file that no contest was held in. */
export interface Skipped {
  file: string;
  reason: string;
}

export interface Summary extends Setup {
  contests: number;
  finished: number;
  /** Contests with a crash, and the share of them that the true rate is below, with 95% confidence. */
  crashed: number;
  crashRateCeiling: number;
  /** How many stops each cause is blamed for, the commonest first. */
  causes: Record<string, number>;
  /** Over the finished contests. */
  measures: Partial<Record<MeasureName, { mean: number; median: number; min: number; max: number }>>;
}

export interface Report {
  version: 1;
  ideal: boolean;
  /** Only if it was interrupted: the contests that it has, and those that it was to have. */
  partial?: { done: number; planned: number };
  setups: Summary[];
  /** B minus A, over the contests that both finished. */
  differences?: Partial<Record<MeasureName, Estimate>>;
  sweep?: Sweep;
  worst: (Row & { reason: string })[];
  contests: Row[];
  skipped: Skipped[];
}

const WORST_CASES = 8;

export const finishedValues = (rows: readonly Row[], setup: string, measure: MeasureName): number[] =>
  rows.flatMap((row) => (row.setup === setup && row.outcome === "finished" ? (row[measure] ?? []) : []));

function tallyCauses(rows: readonly Row[]): Summary["causes"] {
  const counts = new Map<string, number>();
  for (const cause of rows.flatMap(({ causes }) => causes ?? [])) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

function summarise(setup: Setup, all: readonly Row[]): Summary {
  const rows = all.filter((row) => row.setup === setup.name);
  const crashed = rows.filter((row) => row.crashes).length;
  const measures: Summary["measures"] = {};
  for (const measure of MEASURE_NAMES) {
    const values = finishedValues(rows, setup.name, measure).sort((a, b) => a - b);
    if (!values.length) continue;
    measures[measure] = { mean: jStat.mean(values), median: jStat.median(values), min: values[0], max: values.at(-1)! };
  }
  const finished = rows.filter((row) => row.outcome === "finished").length;
  const crashRateCeiling = rateCeiling(crashed, rows.length);
  return { ...setup, contests: rows.length, finished, crashed, crashRateCeiling, causes: tallyCauses(rows), measures };
}

/** A's and B's values in each contest that both finished. No two contests of a setup share a seed. */
export function pairsOf(rows: readonly Row[], measure: MeasureName): { row: Row; a: number; b: number }[] {
  const finished = rows.filter((row) => row.outcome === "finished" && typeof row[measure] === "number");
  const firsts = new Map(finished.filter((row) => row.setup === "A").map((row) => [row.seed, row[measure]!]));
  return finished.flatMap((row) =>
    row.setup === "B" && firsts.has(row.seed) ? { row, a: firsts.get(row.seed)!, b: row[measure]! } : [],
  );
}

function compare(rows: readonly Row[]): Report["differences"] {
  const differences: Report["differences"] = {};
  for (const measure of MEASURE_NAMES) {
    const pairs = pairsOf(rows, measure);
    if (pairs.length) differences[measure] = estimateByGroup(pairs.map(({ row, a, b }) => [row.maze, b - a]));
  }
  return differences;
}

function findWorst(rows: readonly Row[]): Report["worst"] {
  const finished = rows.filter((row) => row.outcome === "finished");
  const extreme = (measure: MeasureName, sign: number): Row[] =>
    finished.filter((row) => row[measure] !== undefined).sort((a, b) => sign * (b[measure]! - a[measure]!));
  const kinds: [Row[], (row: Row) => string][] = [
    [
      rows.filter((row) => row.outcome !== "finished" && row.outcome !== "no-route"),
      (row) => row.strategyError ?? row.outcome,
    ],
    [finished.filter((row) => row.crashes), () => "finished after a crash"],
    [rows.filter((row) => row.outcome === "no-route"), (row) => row.strategyError ?? "no-route"],
    [finished.filter((row) => row.stops), () => "stopped itself"],
    [finished.filter((row) => row.strategyError), (row) => row.strategyError!],
    [finished.filter((row) => row.wrongWalls), (row) => `wrong walls in its map: ${row.wrongWalls}`],
    [extreme("minClearanceMm", -1).slice(0, 2), (row) => `came within ${row.minClearanceMm} mm of a wall`],
    [extreme("searchMoves", 1).slice(0, 2), (row) => `searched for ${row.searchMoves} moves`],
    [extreme("bestRunSeconds", 1).slice(0, 1), (row) => `best run of ${row.bestRunSeconds} s`],
  ];
  const reasons = new Map<Row, string>();
  for (const [cases, reason] of kinds) for (const row of cases) reasons.set(row, reasons.get(row) ?? reason(row));
  return [...reasons].slice(0, WORST_CASES).map(([row, reason]) => ({ ...row, reason }));
}

export function makeReport(
  setups: readonly Setup[],
  contests: Row[],
  ideal: boolean,
  skipped: Skipped[] = [],
  swept?: string,
): Report {
  return {
    version: 1,
    ideal,
    // Near the top of the file, if it is set.
    partial: undefined,
    setups: setups.map((setup) => summarise(setup, contests)),
    differences: setups.length > 1 && !swept ? compare(contests) : undefined,
    sweep: swept ? summariseSweep(swept, setups, contests, ideal) : undefined,
    worst: findWorst(contests),
    contests,
    skipped,
  };
}
