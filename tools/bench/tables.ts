import Papa from "papaparse";
import { MEASURE_NAMES, type MeasureName, MEASURES } from "./measure";
import type { Report, Row, Summary } from "./report";
import type { Estimate } from "./statistics";
import type { Sweep } from "./sweep";

/** In the terminal. The files list them all. */
const SKIPPED_SHOWN = 8;

export const percent = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;

export const measuresIn = (report: Report): MeasureName[] =>
  MEASURE_NAMES.filter((name) => report.setups.some((setup) => setup.measures[name]));

const causesIn = ({ setups }: Report): string[] => [...new Set(setups.flatMap(({ causes }) => Object.keys(causes)))];

export function describeEstimate({ mean, interval }: Estimate, digits: number): string {
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(digits)}`;
  return interval ? `${signed(mean)} (${interval.map(signed).join(" to ")})` : signed(mean);
}

const describeSet = ({ set = {} }: Summary, except?: string): string =>
  Object.entries(set)
    .flatMap(([name, value]) => (name === except ? [] : `${name}=${value}`))
    .join(" ");

/** The summary as rows of text, the first of which is the header. Of a sweep, only what its setups have in common. */
export function summaryTable(report: Report): string[][] {
  const { differences, sweep } = report;
  const setups = sweep ? report.setups.slice(0, 1) : report.setups;
  const row = (title: string, cell: (setup: Summary) => string, difference = ""): string[] => [
    title,
    ...setups.map(cell),
    ...(differences ? [difference] : []),
  ];
  const conditions = [
    ...(setups.some(({ trueRobot }) => trueRobot) ? [row("True robot", ({ trueRobot }) => `${trueRobot}`)] : []),
    ...(setups.some(({ asBuilt }) => asBuilt) ? [row("As built", () => "yes")] : []),
    ...(setups.some(({ calibrate }) => calibrate) ? [row("Calibrated", () => "yes")] : []),
    row("Rules", ({ rules }) => `${rules}`),
    ...(sweep?.setting === "cellMm" ? [] : [row("Cell (mm)", ({ cellMm }) => `${cellMm}`)]),
    row("Imperfection", ({ imperfection }) => `${imperfection}`),
    row("Faults", ({ faults }) => faults?.join(", ") || "none"),
  ];
  const crashes = [
    row("With a crash", ({ crashed }) => `${crashed}`),
    row("Crash rate (95% sure)", ({ crashRateCeiling }) => `below ${percent(crashRateCeiling)}`),
    ...causesIn(report).map((cause) => row(`Stops for ${cause}`, ({ causes }) => `${causes[cause] ?? 0}`)),
  ];
  const setOf = (setup: Summary): string => describeSet(setup, sweep?.setting);
  const given = [
    row("", ({ name }) => (differences ? name : ""), "B - A (95% interval)"),
    row("Robot", ({ robot }) => robot),
    ...(setups.some(setOf) ? [row("Set", (setup) => setOf(setup) || "nothing")] : []),
    row("Strategy", ({ strategy }) => strategy),
    ...(report.ideal ? [] : conditions),
    ...(setups[0].goal ? [row("Goal", ({ goal }) => goal!.join(" "))] : []),
  ];
  if (sweep) return given;
  return [
    ...given,
    row("Finished", ({ finished, contests }) => `${finished} of ${contests}`),
    ...(report.ideal ? [] : crashes),
    ...measuresIn(report).map((name) => {
      const { title, digits } = MEASURES[name];
      const difference = differences?.[name];
      const mean = ({ measures }: Summary): string => measures[name]?.mean.toFixed(digits) ?? "-";
      return row(`${title}, mean`, mean, difference && describeEstimate(difference, digits));
    }),
  ];
}

/** The columns of a sweep's table, besides what it ranks by. The plots and the JSON have every measure. */
const SWEEP_COLUMNS: MeasureName[] = ["bestRunSeconds", "searchSeconds", "minClearanceMm", "routeCost", "searchTurns"];

export function sweepTable({ setting, measure, points }: Sweep): string[][] {
  const columns = [...SWEEP_COLUMNS.filter((name) => points.some(({ means }) => name in means)), measure];
  const rows = points.map(({ value, finished, contests, wentWrong, means, overLeast }) => [
    `${value}`,
    `${finished} of ${contests}`,
    `${wentWrong}`,
    ...columns.map((name) => means[name]?.toFixed(MEASURES[name].digits) ?? "-"),
    overLeast ? describeEstimate(overLeast, MEASURES[measure].digits) : measure in means ? "least" : "-",
  ]);
  const titles = columns.map((name) => MEASURES[name].title);
  return [[setting, "Finished", "Went wrong", ...titles, "Over the least (95%)"], ...rows];
}

export const explainSweep = ({ shared }: Sweep): string =>
  `Means are over the same contests at each value (${shared}). One goes wrong with a crash, a stop or no finish.`;

/** Empty for a whole report. */
export const explainPartial = ({ partial }: Report): string =>
  partial ? `Partial: interrupted after ${partial.done} of ${partial.planned} contests.` : "";

export function alignTable(table: readonly string[][]): string {
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const align = (text: string, column: number): string => text[column ? "padStart" : "padEnd"](widths[column]);
  return table.map((row) => row.map(align).join("   ").trimEnd()).join("\n");
}

/** Why a contest is among the worst: what went wrong in it or, if nothing did, the measure that stands out. */
export function whyWorst({ outcome, crashes, stops, verdict, strategyError, reason }: Report["worst"][number]): string {
  if (outcome === "finished" && !crashes && !stops) return reason;
  return strategyError ? `${verdict} (${strategyError})` : verdict;
}

export function formatReport(report: Report): string {
  const setup = (row: Row): string => (report.setups.length > 1 ? `${row.setup}, ` : "");
  const worst = report.worst.map((row) => `  ${setup(row)}${row.maze}: ${whyWorst(row)}\n    ${row.replay}`);
  const sweep = report.sweep ? ["", alignTable(sweepTable(report.sweep)), "", explainSweep(report.sweep)] : [];
  const lines = [alignTable(summaryTable(report)).replace(/^\n/, ""), ...sweep, "", "Worst cases", ...worst];
  const skipped = report.skipped.map(({ file, reason }) => `  ${file}: ${reason}`);
  if (skipped.length) lines.push("", "Skipped files", ...skipped.slice(0, SKIPPED_SHOWN));
  if (skipped.length > SKIPPED_SHOWN) lines.push(`  and ${skipped.length - SKIPPED_SHOWN} more`);
  if (report.partial) lines.push("", explainPartial(report));
  return lines.join("\n");
}

/** Scripts rely on the order: append. A column that this kind of benchmark does not measure is empty. */
const CSV_COLUMNS = `setup maze seed outcome crashes stops wrongWalls bestRunSeconds score searchSeconds searchMoves
  routeMoves minClearanceMm simulatedSeconds routeCost searchTurns movesToGoal strategyError replay version
  verdict rules imperfection faults set sweptValue meanAnswerMs worstAnswerMs lateAnswers partial mmsScore causes`;

/** What a spreadsheet would run. Some take the full-width signs too. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;

export function formatCsv({ contests, setups, version, partial }: Report): string {
  const rows = contests.map((row) => {
    const setup = setups.find(({ name }) => name === row.setup)!;
    const { rules, imperfection, faults } = setup;
    return {
      ...row,
      version,
      rules,
      imperfection,
      faults: faults?.join(" "),
      causes: row.causes?.join(" "),
      set: describeSet(setup),
      partial: partial && true,
    };
  });
  return `${Papa.unparse(rows, { columns: CSV_COLUMNS.split(/\s+/), newline: "\n", escapeFormulae: FORMULA })}\n`;
}
