// What is drawn for each robot, simulated and pulled from a board.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PICO } from "../../../hal/boards/pico";
import { PRESETS } from "../../../robot/presets";
import { formatInstaller } from "../../../tools/board/installer";
import { pull } from "../../../tools/board/pull";
import { pullFiles } from "../../../tools/board/pull-files";
import { obstruct, SMALL } from "../../support/app-rig";
import { inFirefox } from "../../support/browser";
import { cliWith } from "../../support/cli";
import { FakeBoard, fakeProgram } from "../../support/fake-board";
import { INK, pausedContest, type Simulator, useSimulator } from "../../support/simulator";

const visit = useSimulator();
const { path } = cliWith();

const SIDE = SMALL.mazeWidth;
const MOTION = ["Speed mm/s", "Turn rate rad/s", "Error mm", "Motors V"];
const LAST_PLOTS: Record<keyof typeof PRESETS, string[]> = {
  racer: ["IR counts"],
  ukmarsbot: ["IR counts"],
  halfsize: ["IR counts"],
  "ukmarsbot-basic": ["IR counts"],
  six: ["IR counts"],
  breakout: ["Range mm"],
  course: ["Range mm"],
  champion: ["Fan g", "IR counts"],
};

/** Goes along the whole timeline. Returns the numbers written in the maze, and on the last plot's axis and readouts. */
const scrub = (sim: Simulator) =>
  sim.field("Timeline").evaluate(async (slider: HTMLInputElement) => {
    const seen = { inMaze: [] as number[], onAxis: [] as number[], readouts: [] as number[] };
    const listen = (selector: string, numbers: number[]) => {
      const ink = document.querySelector<HTMLCanvasElement>(selector)!.getContext("2d")!;
      ink.fillText = (text) => void (text.endsWith("s") || numbers.push(Number(text)));
    };
    listen(".canvases canvas", seen.inMaze);
    listen("figure:last-of-type canvas", seen.onAxis);
    const press = (key: string) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    // A replay's maze is drawn again only when the view changes.
    for (const key of "-0") press(key);
    for (let step = 0; step <= 25; step++) {
      slider.valueAsNumber = Number(slider.min) + ((Number(slider.max) - Number(slider.min)) * step) / 25;
      slider.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve));
      for (const { textContent } of document.querySelectorAll("figure:last-of-type .readout b"))
        if (textContent !== "–") seen.readouts.push(Number(textContent));
    }
    return seen;
  });

async function expectDrawn(sim: Simulator, lastPlots: string[]) {
  expect(await sim.page.locator("figure h3").allInnerTexts()).toEqual([...MOTION, ...lastPlots]);
  const { inMaze, onAxis, readouts } = await scrub(sim);
  // The rulers count to less than the side.
  expect(Math.max(...inMaze)).toBeGreaterThanOrEqual(SIDE);
  expect(Math.max(...inMaze)).toBeLessThan(SIDE * SIDE);
  const [least, most] = lastPlots.includes("Range mm") ? [100, SIDE * 180] : [1000, 4500];
  expect(Math.max(...readouts)).toBeGreaterThan(least);
  expect(Math.max(...onAxis, ...readouts)).toBeLessThanOrEqual(most);
}

test("each preset is drawn with its own units, its own runs and, if it has one, its fan", async () => {
  const sim = await visit(`width=${SIDE}&height=${SIDE}`);
  await sim.tab("Robot");
  for (const [preset, lastPlots] of Object.entries(LAST_PLOTS)) {
    await sim.field("Start from").selectOption(preset);
    await pausedContest(sim);
    const fastRuns = (await sim.runs()).flatMap(([name]) => (name.includes("fast") ? `run ${parseInt(name)}` : []));
    expect(fastRuns.length, preset).toBeGreaterThan(1);
    expect(await sim.page.locator(".track .race").allTextContents(), preset).toEqual(fastRuns);
    await expectDrawn(sim, lastPlots);
    expect((await sim.text(".legend")).includes("Fan"), preset).toBe(preset === "champion");
  }

  await sim.tab("Look");
  await sim.field("Planned line").uncheck();
  const fan = async () => [(await sim.readouts("Fan"))[0], (await sim.paint(INK.gold, 1)).count];
  await sim.key("Home");
  const [restingG, ringPixels] = await fan();
  await sim.page.locator(".runs button").last().click();
  await sim.key("Shift+ArrowRight");
  const [racingG, discPixels] = await fan();
  expect(restingG).toBe(0);
  expect(Math.abs(racingG / PRESETS.champion.downforceG - 1)).toBeLessThan(0.3);
  expect(discPixels).toBeGreaterThan(ringPixels + 50);
});

test("the beams are those of the true robot, and the nearer wall's is the brighter", async () => {
  const { breakout } = PRESETS;
  const [front, left, right] = breakout.sensors;
  const trueRobot = { ...breakout, sensors: [front, { ...left, xMm: 0, aimDeg: 90 }, right] };
  const sim = await visit(`width=1&height=2&contest=false&robot=breakout&trueRobot=${JSON.stringify(trueRobot)}`);
  await pausedContest(sim);
  await sim.seek(0.1);
  const walls = await sim.paint(INK.wall);
  const opacityAt = (eastMm: number, northMm: number) => {
    const pxPerMm = (walls.right - walls.left) / 192;
    return sim.page.evaluate(
      ([x, y]) => document.querySelectorAll("canvas")[1].getContext("2d")!.getImageData(x, y, 1, 1).data[3],
      [walls.left + (eastMm + 6) * pxPerMm, walls.bottom - (northMm + 6) * pxPerMm],
    );
  };
  const [near, far, asTold] = [await opacityAt(20, 90), await opacityAt(105, 300), await opacityAt(30, 168)];
  expect([near > 2 * far, far > 0, asTold]).toEqual([true, true, 0]);
});

test("the folder that pull saves opens, with its black box", async () => {
  const board = new FakeBoard();
  board.upload(formatInstaller(PICO, fakeProgram({ ...PRESETS.breakout, ...SMALL })));
  board.rig!.mouse.go(2);
  board.rig!.finish();
  const files = pullFiles(await pull(board));
  mkdirSync(path("pulled"));
  for (const [name, text] of Object.entries(files)) writeFileSync(path(`pulled/${name}`), text);
  const logs = Object.keys(files).filter((name) => /^(box|telemetry)/.test(name));
  expect(logs).toContain("box-02-run.csv");

  const sim = await visit();
  // Playwright cannot pick a folder in Firefox.
  await (inFirefox ? sim.open(files) : sim.openFolder(path("pulled")));
  await expect.poll(() => sim.text(".summary")).toMatch(/prediction at a pace of 75%: \d\.\d{3} s/);
  expect(await sim.page.locator(".notice").allInnerTexts()).toEqual([]);
  expect(await sim.page.locator(".shelf option").count()).toBe(logs.length);
  for (const name of logs.sort()) {
    expect(await sim.caption()).toContain(name);
    await sim.key("Escape");
    await expectDrawn(sim, LAST_PLOTS.breakout);
    await sim.key("PageDown");
  }
});

test("a folder pulled after a crash and a power-off opens with no error, and with the crash marked", async () => {
  const board = new FakeBoard();
  board.upload(formatInstaller(PICO, fakeProgram({ ...PRESETS.racer, ...SMALL })));
  const rig = board.rig!;
  rig.mouse.go(2);
  rig.until(() => rig.runSeconds.length && rig.app.state.contest!.runs > 1 && rig.world.cell);
  rig.wait(0.3);
  obstruct(rig);
  rig.finish();
  board.powerUp();

  const sim = await visit();
  await sim.open(pullFiles(await pull(board)));
  await expect.poll(sim.caption).toBe(`Replay of box-01-run-${rig.savedFault!.cause}.csv`);
  expect(await sim.page.locator(".notice").allInnerTexts()).toEqual([]);
  expect(await sim.text(".diagnosis")).toMatch(/^Crash at [\d.]+ s, in cell \d,\d\. Likely cause: /);
  await sim.page.locator(".timeline .mark.crash").click();
  expect(await sim.text(".incident")).toBe(await sim.text(".diagnosis"));
});
