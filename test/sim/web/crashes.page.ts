import { expect, test } from "vitest";
import { carve } from "../../../sim/maze/carve";
import { PRESETS } from "../../../robot/presets";
import type { TraceRow } from "../../../sim/contest/contest-types";
import { simulate } from "../../../sim/contest/simulate";
import { INK, type Simulator, useSimulator } from "../../support/simulator";

const visit = useSimulator();

async function expectCloseUp(sim: Simulator) {
  expect(await sim.isPlaying()).toBe(false);
  await sim.tab("Look");
  await sim.field("Trail").uncheck();
  const { width, height } = (await sim.page.locator(".canvases").boundingBox())!;
  const { left, right, top, bottom } = await sim.paint(INK.robot, 1);
  expect([left < width / 2, right > width / 2, top < height / 2, bottom > height / 2]).not.toContain(false);
  expect(bottom - top).toBeGreaterThan(height / 10);
}

test("a jump to a crash stands at it, close up, with its time, cell, cause and lead-up", async () => {
  const sim = await visit("width=8&height=8&steerGain=1&turnGain=1");
  await sim.simulated();
  const carved = async () => {
    await sim.click("Carve");
    await sim.key("Escape");
    return sim.paint(INK.wall);
  };
  const whole = await carved();
  await sim.page.getByTitle("Go to the next crash").click();
  await expectCloseUp(sim);

  const seconds = await sim.position();
  const trace: TraceRow[] = [];
  const robot = { ...PRESETS.racer, steerGain: 1, turnGain: 1 };
  simulate(carve({ width: 8, height: 8, seed: 1, contest: true }), { robot, onTrace: (row) => trace.push(row) });
  const { x, y } = trace.find(({ t }) => t >= seconds)!;
  const cell = [x, y].map((mm) => Math.floor(mm / robot.cellMm));
  expect(await sim.text(".incident")).toMatch(`Crash at ${seconds.toFixed(3)} s, in cell ${cell}. Likely cause: `);

  const [mark, body] = [await sim.paint(INK.red, 1), await sim.paint(INK.robot, 1)];
  expect([
    mark.left < body.left,
    mark.right > body.right,
    mark.top < body.top,
    mark.bottom > body.bottom,
  ]).not.toContain(false);
  // A stop may come before the crash, and has a band too.
  const crashAt = (await sim.page.locator(".timeline .mark").allInnerTexts()).indexOf("✕");
  for (const plot of await sim.page.locator(".u-over").all()) {
    const [area, band, cursor] = await Promise.all(
      [plot, plot.locator(".lead-up").nth(crashAt), plot.locator(".cursor")].map(
        async (part) => (await part.boundingBox())!,
      ),
    );
    expect(band.x).toBeGreaterThan(area.x);
    expect(band.width).toBeGreaterThan(50);
    expect(Math.abs(band.x + band.width - cursor.x)).toBeLessThan(2);
  }

  await sim.key("ArrowLeft");
  expect((await sim.paint(INK.red, 1)).count).toBe(0);
  await sim.key("c");
  expect(await sim.position()).toBe(seconds);
  expect(await carved()).toEqual(whole);
});

test("a flat battery is a stop without contact, and its mark on the timeline goes there", async () => {
  const sim = await visit("faults=flat-battery");
  await sim.simulated();
  expect(await sim.text(".results h2")).toBe("Did not finish: it stopped for a flat battery");
  expect(await sim.text(".summary")).toMatch(/0 crashes.*1 stop without contact/s);
  await sim.click("Mouse");
  await sim.page.locator(".timeline .mark").click();
  await expectCloseUp(sim);
  expect(await sim.text(".incident")).toMatch(
    /^Stop without contact at .* s, in cell \d+,\d+\. Likely cause: a flat battery\. .*Charge it/,
  );
});

test("the rows and the columns are numbered from the start cell, at the view's edge when zoomed", async () => {
  const sim = await visit("width=3&height=4");
  await sim.click("Edit");
  const numbersAfter = async (...keys: string[]) => {
    for (const key of keys.slice(0, -1)) await sim.key(key);
    await sim.page.evaluate(() => {
      const drawn: unknown[] = [];
      document.querySelector("canvas")!.getContext("2d")!.fillText = (text, x, y) => drawn.push({ text, x, y });
      Object.assign(window, { drawn });
    });
    await sim.key(keys.at(-1)!);
    const drawn: { text: string; x: number; y: number }[] = await sim.page.evaluate("drawn");
    return drawn.filter(({ text }) => /\d/.test(text));
  };
  const numbers = await numbersAfter("+", "0");
  const { left, bottom } = await sim.paint(INK.wall);
  const columns = numbers.filter(({ y }) => y > bottom).sort((a, b) => a.x - b.x);
  const rows = numbers.filter(({ x }) => x < left).sort((a, b) => b.y - a.y);
  expect([columns, rows].map((ruler) => ruler.map(({ text }) => text).join(""))).toEqual(["012", "0123"]);
  expect(Math.min(...(await numbersAfter("+", "+", "+")).map(({ x }) => Math.abs(x)))).toBeLessThan(20);
});
