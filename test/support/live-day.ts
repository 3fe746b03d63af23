// A builder's loop on the page, with whichever robot is at the other end of the cable.
import { expect } from "vitest";
import { PRESETS } from "../../robot/presets";
import { carve } from "../../sim/maze/carve";
import { INK, type Simulator } from "./simulator";

export const LIVE_MAZE = carve({ width: 6, height: 6, seed: 1, contest: true });
const IN_MAZE = { mazeWidth: 6, mazeHeight: 6, goalX: 2, goalY: 2 };
/** It makes the robot believe in grip that it has not got, so that no full run can stay off the walls. */
const TOO_MUCH_GRIP_G = 2;
export const LIVE_ROBOT = { ...PRESETS.racer, ...IN_MAZE };
export const LIVE_ADDRESS = `width=6&height=6&carve=1&${new URLSearchParams(IN_MAZE as never)}`;

export interface Bench {
  pullCable(): unknown;
  plugIn(): unknown;
  /** In the start cell. */
  putBack(): unknown;
}

export function liveControls(sim: Simulator, timeout = 30_000) {
  const shows = (selector: string, pattern: RegExp) =>
    expect.poll(() => sim.text(selector), { timeout }).toMatch(pattern);
  return {
    shows,
    async connect(button = "Connect") {
      await sim.click(button);
      await shows(".readings", /frontLeft\s+\d+ counts/);
    },
    async enter(line: string, answer: RegExp) {
      const input = sim.field("Console");
      await input.fill(line);
      // The line stays there while the page reads the robot's settings.
      await expect.poll(() => input.press("Enter").then(() => input.inputValue()), { timeout }).toBe("");
      await shows(".console .log", answer);
    },
  };
}

export async function buildersDay(sim: Simulator, bench: Bench, timeout?: number) {
  const { shows, connect, enter } = liveControls(sim, timeout);
  const wallPixels = async () => (await sim.paint(INK.wall)).count;
  const mapGrows = async () => expect.poll(wallPixels, { timeout }).toBeGreaterThan(1.05 * (await wallPixels()));
  async function send(name: string, value: number) {
    await sim.type(name, value);
    await shows(".differences", new RegExp(`${name}\\s+[\\d.]+\\s+${value}\\s`));
    await sim.click(`Send ${name}`);
    await shows(".panel.live", /The robot has the page's settings/);
  }

  await sim.click("Live");
  await connect();
  await shows(".readings", /Battery\s+[1-9]\.\d\d V/);
  await sim.tab("Robot");
  await send("searchMmPerSecond", 850);
  await enter('mouse.get("searchMmPerSecond")', /\n= 850$/);

  await sim.click("Search");
  await shows(".caption", /^Searching/);
  await mapGrows();
  await sim.click("Stop");
  await shows(".caption", /^Stopped by Stop/);
  await shows(".console .log", /stopped: button/);

  await bench.putBack();
  await sim.click("Search");
  await shows(".caption", /^Searching/);
  await bench.pullCable();
  await shows("header", /Link lost/);
  expect(await sim.notice()).toMatch(/connection was lost. The mouse goes on by itself/);
  await bench.plugIn();
  await connect("Reconnect");
  await shows(".caption", /^Searching/);
  await mapGrows();
  await shows(".console .log", /runs: 1$/);

  await bench.putBack();
  await enter(`mouse.set("gripG",${TOO_MUCH_GRIP_G})`, /\n= "ok"$/);
  await shows(".differences", new RegExp(`gripG\\s+${TOO_MUCH_GRIP_G}\\s`));
  await sim.click("100%");
  await shows(".caption", /^Stopped for/);
  await sim.click("Open last run");
  await shows(".caption", /^Replay of robot\/box-\d+-run-\w+/);
  await shows(".results .diagnosis", /^(Crash|Stop).* in cell \d,\d\. \w/);
  await shows(".results", /The ghost is the simulator's prediction at a pace of 100%/);
  expect(await sim.page.getByRole("button", { name: "Stop", exact: true }).isEnabled()).toBe(true);
}
