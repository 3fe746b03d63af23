// Fits the weights of sim/diagnosis/signs.ts to simulated stops. Usage: npm run bench:signs -- [FIRST_SEED] [CASES]
import { readLeadUp } from "../sim/diagnosis/lead-up";
import { readSigns, type Signs, weighSigns, type Weighting } from "../sim/diagnosis/signs";
import { NormalEquations, Unknowns } from "../sim/fit/least-squares";
import { sum } from "../sim/fit/statistics";
import { decodeTake, readTakes } from "../sim/log/black-box";
import { presetOf, type Trouble, troubledContest } from "../test/support/troubles";
import { PRESETS } from "../robot/presets";

const [firstSeed = 5000, casesEach = 240] = process.argv.slice(2).map(Number);
/** Each is weighed against dust. */
const CAUSES = ["low-grip", "step"] as const;
const [WEIGHT_DEVIATION, BASE_DEVIATION] = [8, 100];
/** No case bends the likelihood more than this, so each pass gains. */
const MOST_CURVATURE = 0.5;
const PASSES = 500;

type Case = { trouble: Trouble; signs: Signs & { base: number } };

function casesOf(trouble: Trouble): Case[] {
  const cases: Case[] = [];
  for (let seed = firstSeed; cases.length < casesEach; seed++) {
    const robot = PRESETS[presetOf(seed)];
    const simulation = troubledContest({ preset: presetOf(seed), seed, trouble });
    while (simulation.step());
    const { log } = simulation.mouse.hal;
    const takes = readTakes(log.read(0, log.bytes)).map((take) => decodeTake(take, robot));
    const at = takes.findIndex(({ fault }) => fault);
    const leadUp = at < 0 ? undefined : readLeadUp(takes, at, robot);
    if (leadUp?.slide.length) cases.push({ trouble, signs: { base: 1, ...readSigns(leadUp) } });
  }
  return cases;
}

const cases = (["dust", ...CAUSES] as const).flatMap(casesOf);
const names = Object.keys(cases[0].signs) as (keyof Case["signs"])[];
const unknowns = new Unknowns();
const places = CAUSES.map(() =>
  names.map((name) => unknowns.add(0, name === "base" ? BASE_DEVIATION : WEIGHT_DEVIATION)),
);
const oddsOf = ({ signs }: Case): number[] =>
  places.map((own) => Math.exp(sum(own.map((place, at) => unknowns.values[place] * signs[names[at]]))));

for (let pass = 0; pass < PASSES; pass++) {
  const equations = new NormalEquations(unknowns);
  for (const one of cases) {
    const odds = oddsOf(one);
    CAUSES.forEach((cause, at) => {
      places[at].forEach((place, sign) => equations.slope(place, one.signs[names[sign]]));
      equations.measure((+(one.trouble === cause) - odds[at] / (1 + sum(odds))) / MOST_CURVATURE, MOST_CURVATURE);
    });
  }
  equations.solve();
}

const weightsOf = (own: number[]) =>
  Object.fromEntries(own.map((place, at) => [names[at], +unknowns.values[place].toFixed(2)]));
const weights = Object.fromEntries(CAUSES.map((cause, at) => [cause, weightsOf(places[at])])) as unknown as Weighting;
console.log(weights);
const named = cases.filter(({ signs, trouble }) => weighSigns(signs, weights) === trouble);
console.log(`They name ${named.length} of these ${cases.length}.`);
