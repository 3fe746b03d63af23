// The diagnosis over stops with a known cause, and `calibrate --from`. Usage: npm run bench:diagnose -- [FIRST_SEED] [CASES]
import { PRESETS } from "../robot/presets";
import { withChanges } from "../robot/sensors";
import type { ContestResult } from "../sim/contest/contest-types";
import { causeName } from "../sim/diagnosis/diagnosis";
import { mean, median } from "../sim/fit/statistics";
import {
  type Case,
  hold,
  isClean,
  learnGrip,
  presetOf,
  ROBOTS,
  type Trouble,
  troubledContest,
  TROUBLES,
} from "../test/support/troubles";
import { alignTable } from "../tools/bench/tables";

const [firstSeed = 1001, casesEach = 17] = process.argv.slice(2).map(Number);
const LESSONS_EACH = 10;

interface Outcome {
  trouble: Trouble;
  named: string;
  /** The best run with the suggested change over that with no trouble, if the contest was clean. */
  timeShare?: number;
}

const untroubled = new Map<number, ContestResult>();

/** Of the contest's first stop. Undefined if it has none, or if the robot fails with no trouble too. */
function judge(trial: Required<Case>): Outcome | undefined {
  const { preset, seed, trouble } = trial;
  const [diagnosis] = hold(troubledContest(trial)).diagnoses;
  if (!diagnosis) return;
  const usual = untroubled.get(seed) ?? hold(troubledContest({ preset, seed }));
  untroubled.set(seed, usual);
  if (!isClean(usual)) return;
  // Only a battery is mended by hand. The dust, the step and the rest stay, and the settings alone must cope.
  const isCharged = trouble === "flat-battery" && diagnosis.cause === trouble;
  const cured = isCharged ? usual : hold(troubledContest(trial, withChanges(PRESETS[preset], diagnosis.changes ?? {})));
  const timeShare = isClean(cured) ? cured.bestRunSeconds! / usual.bestRunSeconds! : undefined;
  return { trouble, named: causeName(diagnosis), timeShare };
}

function casesOf(trouble: Trouble): Outcome[] {
  const outcomes: Outcome[] = [];
  for (let seed = firstSeed; outcomes.length < casesEach; seed++) {
    const outcome = judge({ preset: presetOf(seed), seed, trouble });
    if (outcome) outcomes.push(outcome);
  }
  return outcomes;
}

const percentOver = (share: number): string => `${(100 * (share - 1)).toFixed(1)}%`;

function summarise(name: string, outcomes: Outcome[]): string[] {
  const wrong = outcomes.filter(({ trouble, named }) => named !== trouble).map(({ named }) => named);
  const shares = outcomes.flatMap(({ timeShare }) => timeShare ?? []);
  const mistakes = [...new Set(wrong)].map((cause) => `${wrong.filter((one) => one === cause).length} ${cause}`);
  const counts = [outcomes.length, outcomes.length - wrong.length, shares.length].map(String);
  return [name, ...counts, percentOver(mean(shares)), mistakes.join(", ")];
}

const all = TROUBLES.map(casesOf);
console.log(
  alignTable([
    ["Trouble", "Stops", "Named", "Then clean", "Slower", "Named instead"],
    ...all.map((outcomes, at) => summarise(TROUBLES[at], outcomes)),
    summarise("all", all.flat()),
  ]),
);

const lessons = ROBOTS.map((preset) => {
  const own = Array.from({ length: LESSONS_EACH }, (_, at) => learnGrip(preset, firstSeed + at));
  const within = (shares: number[], most: number): string[] => [
    `${shares.filter((share) => Math.abs(share - 1) <= most).length}`,
    percentOver(median(shares)),
  ];
  return [
    preset,
    `${own.length}`,
    ...within(
      own.map(({ gripShare }) => gripShare),
      0.1,
    ),
    ...within(
      own.map(({ timeShare }) => timeShare),
      0.03,
    ),
    `${own.filter(({ next }) => isClean(next)).length}`,
  ];
});
const titles = [
  "70% of its grip",
  "Contests",
  "Grip within 10%",
  "Median",
  "Next run within 3%",
  "Median",
  "Then clean",
];
console.log(`\n${alignTable([titles, ...lessons])}`);
