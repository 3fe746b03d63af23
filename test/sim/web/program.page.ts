import { expect, test } from "vitest";
import { mouseCommand } from "../../support/mms-mice";
import { INK, pausedContest, useSimulator } from "../../support/simulator";

const visit = useSimulator();
const SMALL = "width=4&height=4&contest=false&strategy=own";

test("a program for mms explores, and its drawing and its log follow the timeline", async () => {
  const sim = await pausedContest(await visit(SMALL, "--mms", mouseCommand()));
  expect(await sim.text(".results")).toMatch(/^Finished/);
  expect([await sim.text(".log"), (await sim.paint(INK.gold)).count]).toEqual(["", 0]);
  await sim.key("End");
  await expect.poll(() => sim.text(".log")).toBe("<b>running</b>");
  expect((await sim.paint(INK.gold)).count).toBeGreaterThan(100);
});

test("a program's mistake is shown", async () => {
  const sim = await visit(SMALL, "--mms", mouseCommand("process.exit(3)"));
  await expect.poll(() => sim.text(".results")).toContain("it exited with status 3");
});
