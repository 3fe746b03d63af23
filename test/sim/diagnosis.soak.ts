// A small sample of what bench/diagnose.ts measures.
import { expect, test } from "vitest";
import { median } from "../../sim/fit/statistics";
import { hold, learnGrip, troubledContest, TROUBLES } from "../support/troubles";

test("most stops are put down to the trouble that caused them", () => {
  const named = TROUBLES.flatMap((trouble) => {
    const causes: string[] = [];
    for (let seed = 1; causes.length < 3; seed++) {
      const { diagnoses } = hold(troubledContest({ preset: seed % 2 ? "racer" : "ukmarsbot", seed, trouble }));
      if (diagnoses.length) causes.push(diagnoses[0].cause);
    }
    return causes.filter((cause) => cause === trouble);
  });
  // Two thirds, since 18 stops are too few to measure the rate by.
  expect(named.length).toBeGreaterThanOrEqual(12);
});

test("a robot with 70% of its file's grip learns its own, and the file predicts its next run", () => {
  const lessons = [1, 2, 3].map((seed) => learnGrip("racer", seed));
  expect(Math.abs(median(lessons.map(({ gripShare }) => gripShare)) - 1)).toBeLessThan(0.1);
  expect(Math.abs(median(lessons.map(({ timeShare }) => timeShare)) - 1)).toBeLessThan(0.03);
});

test("stiff tyres that hardly slip show their grip by a late run, and sound ones in a short maze keep theirs", () => {
  expect(Math.abs(learnGrip("racer", 13).gripShare - 1)).toBeLessThan(0.1);
  expect(learnGrip("racer", 13, 1).lesson).toMatchObject({ slid: false, robot: { gripG: 1 } });
});
