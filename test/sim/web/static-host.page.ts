import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { HOST, portOf, serve } from "../../../tools/cli/page-server";
import { LIVE_ADDRESS, liveControls } from "../../support/live-day";
import { useSimulator } from "../../support/simulator";

const PAGE = new URL("../../../dist/page/", import.meta.url);

const open = useSimulator();

test("the built page works from a folder of a host that only serves files", async () => {
  const files = readdirSync(PAGE).map((name) => [name, () => readFileSync(new URL(name, PAGE))] as const);
  const host = await serve(new Map(files.map(([name, read]) => [`club/mouse/${name}`, read])), 0);
  onTestFinished(() => void host.close());
  const folder = `http://${HOST}:${portOf(host)}/club/mouse/`;

  const sim = await open(new URL(`${folder}index.html`));
  expect(await sim.name()).toBe("carved-1");
  await sim.page.goto(`${folder}index.html#${LIVE_ADDRESS}`);
  await expect.poll(() => sim.text(".maze-name")).toMatch(/6×6$/);
  await sim.simulated();
  expect(await sim.text(".results h2")).toMatch(/^Finished/);
  await sim.click("Copy link");
  await expect.poll(sim.notice).toMatch(/^Link copied/);
  expect(await sim.page.evaluate(() => navigator.clipboard.readText())).toContain(`${folder}index.html#v=`);

  await sim.click("Live");
  await sim.field("Port").selectOption("Simulated robot");
  await liveControls(sim).connect();
});
