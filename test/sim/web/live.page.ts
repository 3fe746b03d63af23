import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { HOST, portOf, serve } from "../../../tools/cli/page-server";
import { buildersDay, LIVE_ADDRESS, liveControls } from "../../support/live-day";
import { useSimulator } from "../../support/simulator";

const PAGE = new URL("../../../dist/page/", import.meta.url);

const open = useSimulator();

/** The built files, and nothing else, in a folder of a host. */
async function publish() {
  const files = readdirSync(PAGE).map(
    (name) => [`club/mouse/${name}`, () => readFileSync(new URL(name, PAGE))] as const,
  );
  const host = await serve(new Map(files), 0);
  onTestFinished(() => void host.close());
  return `http://${HOST}:${portOf(host)}/club/mouse/index.html`;
}

test("a builder's loop, with the simulated robot", async () => {
  const sim = await open(LIVE_ADDRESS);
  await sim.click("Live");
  await sim.field("Port").selectOption("Simulated robot");
  await buildersDay(sim, { pullCable: () => sim.click("Pull its cable"), plugIn() {}, putBack() {} });
});

test("from a static host, with no Web Serial: it simulates, links to itself, and keeps text as text and Stop in view", async () => {
  const address = await publish();
  const sim = await open(new URL(`${address}#${LIVE_ADDRESS}`));
  const { shows, connect, enter } = liveControls(sim);
  await sim.simulated();
  expect(await sim.text(".results h2")).toMatch(/^Finished/);
  await sim.click("Copy link");
  await shows(".notice", /^Link copied/);
  expect(await sim.page.evaluate(() => navigator.clipboard.readText())).toContain(`${address}#v=`);

  await sim.page.addInitScript(() => Object.defineProperty(navigator, "serial", {}));
  await sim.reload();
  await sim.click("Live");
  expect(await sim.text(".panel.live .problem")).toMatch(/^This browser has no Web Serial/);
  await connect();
  await enter('print("<img src=x>")', /\n<img src=x>$/);
  await enter("mouse.go(8", /SyntaxError/);

  await enter("mouse.sensors(60)", /= "ok"/);
  await shows(".caption", /^Busy/);
  await sim.page.setViewportSize({ width: 500, height: 300 });
  await sim.page.evaluate(() => scrollTo(1000, 1000));
  const { x, y } = (await sim.page.getByRole("button", { name: "Stop", exact: true }).boundingBox())!;
  expect(Math.min(x, y)).toBeGreaterThan(0);
  await sim.field("Console").press("Escape");
  await shows(".caption", /^Stopped by Stop/);

  await sim.reload();
  await sim.click("Live");
  expect(await sim.caption()).toBe("Not connected");
});
