import { describe, expect, test } from "vitest";
import { ELF, readyBoard } from "../../emulator/rig";
import { withWebSerial } from "../../emulator/web-serial";
import { buildersDay, LIVE_ADDRESS, LIVE_MAZE, LIVE_ROBOT } from "../../support/live-day";
import { useSimulator } from "../../support/simulator";

/** The emulator can be several times slower than the board. */
const PATIENCE_MS = 90_000;

describe.skipIf(!ELF)("the page", () => {
  const open = useSimulator();

  test("takes a builder's loop with the emulated Pico", async () => {
    const sim = await open(LIVE_ADDRESS);
    const mcu = readyBoard(LIVE_MAZE, LIVE_ROBOT);
    const { world } = mcu.rig;
    await withWebSerial(mcu, sim.page, async (plug) => {
      async function pullCable() {
        await plug(false);
        const { cell } = world;
        await expect.poll(() => world.cell, { timeout: PATIENCE_MS }).not.toBe(cell);
      }
      await buildersDay(sim, { pullCable, plugIn: () => plug(true), putBack: () => world.putDown() }, PATIENCE_MS);
    });
    expect([world.crashed, mcu.watchdogResets]).toEqual([true, 0]);
  });
});
