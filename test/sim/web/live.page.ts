import { expect, test } from "vitest";
import { buildersDay, LIVE_ADDRESS, liveControls } from "../../support/live-day";
import { useSimulator } from "../../support/simulator";

const open = useSimulator();

test("a builder's loop, with the simulated robot", async () => {
  const sim = await open(LIVE_ADDRESS);
  await sim.click("Live");
  await sim.field("Port").selectOption("Simulated robot");
  await buildersDay(sim, { pullCable: () => sim.click("Pull its cable"), plugIn() {}, putBack() {} });
});

test("with no Web Serial it says so; what the robot prints stays text; and Stop stays in a small window", async () => {
  const sim = await open(LIVE_ADDRESS);
  const { shows, connect, enter } = liveControls(sim);
  await sim.page.addInitScript(() => Object.defineProperty(navigator, "serial", {}));
  await sim.reload();
  await sim.click("Live");
  expect(await sim.text(".panel.live")).toMatch(/^Simulated robot\s+Connect\s+This browser has no Web Serial/);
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
