import jStat from "jstat";

export interface Estimate {
  mean: number;
  /** A 95% confidence interval; null with fewer than two values. */
  interval: [low: number, high: number] | null;
}

/** Student's interval for the mean of independent values. */
export function estimateMean(values: readonly number[]): Estimate {
  const mean = jStat.mean(values);
  if (values.length < 2) return { mean, interval: null };
  const margin = (jStat.studentt.inv(0.975, values.length - 1) * jStat.stdev(values, true)) / Math.sqrt(values.length);
  return { mean, interval: [mean - margin, mean + margin] };
}

/** The rate that `events` in `trials` is below, with 95% confidence (Clopper and Pearson, one-sided). */
export const rateCeiling = (events: number, trials: number): number =>
  events >= trials ? 1 : jStat.beta.inv(0.95, events + 1, trials - events);

/** Values of one group go together, as do the seeds of one maze. So with several groups, each counts once. */
export function estimateByGroup(values: readonly [group: string, value: number][]): Estimate {
  const byGroup = new Map<string, number[]>();
  for (const [group, value] of values) {
    if (!byGroup.has(group)) byGroup.set(group, []);
    byGroup.get(group)!.push(value);
  }
  const groups = [...byGroup.values()];
  return estimateMean(groups.length > 1 ? groups.map(jStat.mean) : groups[0]);
}
