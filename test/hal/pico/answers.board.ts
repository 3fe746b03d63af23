import { readdirSync } from "node:fs";
import jStat from "jstat";
import { describe, expect, test } from "vitest";
import { ANSWER_BUDGET_MS } from "../../../sim/contest/strategy/answer-times";
import { microsFor } from "../../../sim/contest/strategy/work";
import { timeAnswers } from "../../emulator/answers";
import { contestMaze } from "../../emulator/mazes";
import { ELF } from "../../emulator/rig";

const FIXTURES = "test/support/fixtures/strategies";
const EXAMPLES = ["wall-follower", "floodfill", "weighted-flood"].map((name) => `examples/${name}.ts`);

describe.skipIf(!ELF)("a strategy's answers, in the emulated Pico's cycles", () => {
  test("the weighted flood keeps to the budget through a whole 16×16 search", async () => {
    const { boardMs, work } = await timeAnswers("examples/weighted-flood.ts", contestMaze(0), Infinity);
    const answersMs = boardMs.slice(0, -1);
    expect(answersMs).toHaveLength(work.length);
    expect(Math.max(...answersMs)).toBeLessThanOrEqual(ANSWER_BUDGET_MS);
  });

  test.each([...EXAMPLES, ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)])(
    "the simulator's estimate is within a factor of two: %s",
    async (path) => {
      const { boardMs, work } = await timeAnswers(path, contestMaze(0), 6);
      const estimatedMs = work.map((answer) => microsFor(answer) / 1000);
      for (const measure of [jStat.mean, (values: number[]) => Math.max(...values)]) {
        expect(measure(estimatedMs) / measure(boardMs)).toBeGreaterThan(0.5);
        expect(measure(estimatedMs) / measure(boardMs)).toBeLessThan(2);
      }
    },
  );
});
