// The live view on a 9,600 baud link, timed on the emulated board's own clock.
import { describe, expect, test } from "vitest";
import { Phase } from "../../../firmware/app/contest";
import { NUCLEO_F411RE } from "../../../hal/boards/nucleo-f411re";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";
import type { Maze } from "../../../sim/maze/maze";
import { findDifferences } from "../../../sim/web/robot/differences";
import { inBulk } from "../../../tools/board/link";
import { whileStanding } from "../../../tools/board/mouse";
import { pull } from "../../../tools/board/pull";
import { expectClean } from "../../emulator/contests";
import { imageFor } from "../../emulator/images";
import { contestMaze, inMaze, small, SMALL_MAZE, SMALL_RACER } from "../../emulator/mazes";
import { ELF, readyBoard } from "../../emulator/rig";
import { Watch } from "../../emulator/watch";
import { MOST_REACTION_MS } from "../../support/budgets";
import { Cable } from "../../support/cable";

const BYTES_PER_SECOND = 960;

function plugIn(maze: Maze, robot: RobotFile, info = {}) {
  const mcu = readyBoard(maze, robot);
  const watch = new Watch(mcu, maze);
  let heard = mcu.output.length;
  const cable = new Cable({
    info,
    type: (text) => mcu.type(text),
    run: (ms) => (mcu.run((ms - 0.5) / 1000), mcu.output.slice(heard, (heard = mcu.output.length))),
    setBaud: (baud) => (mcu.line.baud = baud),
  });
  return { mcu, watch, cable };
}

describe.skipIf(!ELF)("on the Pico", () => {
  test.each(["racer", "six"] as const)("a search of %s's is not held up, and the link is not filled", async (name) => {
    const maze = contestMaze(0);
    const { mcu, watch, cable } = plugIn(maze, inMaze(PRESETS[name], maze));
    const { world } = mcu.rig;
    let session = await cable.connect();
    await cable.until(() => session.robot.value);
    let [frames, longestGap, frameAt] = [0, 0, Infinity];
    session.frame.subscribe(() => {
      frames++;
      longestGap = Math.max(longestGap, world.seconds - frameAt);
      frameAt = world.seconds;
    });
    async function measure(seconds: number) {
      const [bytes, began, framesBefore] = [cable.bytes, world.seconds, frames];
      await cable.run(seconds);
      const share = (cable.bytes - bytes) / (world.seconds - began) / BYTES_PER_SECOND;
      expect.soft(share).toBeLessThanOrEqual(0.6);
      expect.soft(frames - framesBefore).toBeGreaterThan(2 * seconds);
      return `${(100 * share).toFixed(0)}% of the link, ${((frames - framesBefore) / seconds).toFixed(1)} frames a second`;
    }
    await cable.run(1);
    const standing = await measure(10);
    expect(await cable.ask(session, "mouse.go(8)")).toBe("ok");
    await cable.until(() => session.frame.value!.job === Phase.Search);
    const searching = await measure(15);

    // The cable comes out with half of a request on its way.
    cable.port.pullCable();
    await cable.run(0.2);
    mcu.type("\x1b[2H\x10mouse.fra");
    expect(cable.losses).toEqual(["port: the connection was lost"]);
    await cable.run(3);
    session = await cable.connect(session.robot.value);
    expect(session.frame.value!.job).toBe(Phase.Search);
    await cable.until(() => session.frame.value!.job === undefined, 300);
    await cable.run(8);

    const reactionMs = Math.max(...watch.reactionsMs);
    const free = await cable.ask<number>(session, "process.memory().free");
    console.log(
      `standing: ${standing}; searching: ${searching}, at most ${longestGap.toFixed(2)} s apart; ` +
        `${watch.reactionsMs.length} moves, reaction ${reactionMs} ms; ${free} variables free`,
    );
    expect(reactionMs).toBeLessThanOrEqual(MOST_REACTION_MS);
    expect(cable.printed).toEqual(["runs: 1"]);
    expectClean(mcu);
    const walls = await cable.ask<number[]>(session, "[].slice.call(mouse.raw().map(),2,130)");
    expect([...session.walls.value!]).toEqual(walls);
  });

  test("every setting that differs is sent at once, and read back", async () => {
    const { cable } = plugIn(SMALL_MAZE, SMALL_RACER);
    const session = await cable.connect();
    await cable.until(() => session.robot.value);
    expect(findDifferences(session.robot.value!, SMALL_RACER)).toEqual([]);
    const wanted = PRESETS.ukmarsbot;
    const differences = findDifferences(session.robot.value!, wanted);
    expect(differences.length).toBeGreaterThan(30);
    const changes = Object.fromEntries(differences.map(({ name, onPage }) => [name, onPage]));
    expect(await cable.ask(session, `eval(${JSON.stringify(`mouse.set(${JSON.stringify(changes)})`)})`)).toBe("ok");
    session.doubtSettings();
    await cable.until(() => !findDifferences(session.robot.value!, wanted).length);
    expect(session.walls.value).toHaveLength(128);
  });
});

test.skipIf(!imageFor(NUCLEO_F411RE))("through the ST-Link, the black box comes at its higher rate", async () => {
  const robot = { ...small(PRESETS.racer), board: NUCLEO_F411RE.id };
  const { mcu, cable } = plugIn(SMALL_MAZE, robot, { usbVendorId: 0x483, usbProductId: 0x374b });
  const session = await cable.connect();
  await cable.until(() => session.robot.value);
  await cable.ask(session, "mouse.go(8)");
  await cable.until(() => session.frame.value!.job === Phase.Search);
  await cable.run(2);
  session.stop();
  await cable.until(() => session.frame.value!.job === undefined, 2);
  await cable.run(1);
  const [bytes, began] = [cable.heardBytes, mcu.rig.world.seconds];
  const pulled = await cable.settled(session.perform((link) => inBulk(link, () => pull(whileStanding(link)))));
  expect((cable.heardBytes - bytes) / (mcu.rig.world.seconds - began)).toBeGreaterThan(2 * BYTES_PER_SECOND);
  expect(pulled.takes).toHaveLength(1);
  const frame = session.frame.value;
  await cable.until(() => session.frame.value !== frame, 2);
  expect([mcu.line.baud, cable.losses]).toEqual([9600, []]);
});
