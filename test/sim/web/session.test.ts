import { expect, test } from "vitest";
import { LiveFrame } from "../../../firmware/app/live-frame";
import { Phase } from "../../../firmware/app/contest";
import { MOST_SENSORS } from "../../../robot/layouts";
import { PRESETS } from "../../../robot/presets";
import { withChanges } from "../../../robot/sensors";
import { carve } from "../../../sim/maze/carve";
import { findDifferences, hasSameParts } from "../../../sim/web/robot/differences";
import { SimulatedRobot } from "../../../sim/web/robot/simulated-robot";
import { type Frame, MapCopy, parseFrame } from "../../../tools/board/live";
import { whileStanding } from "../../../tools/board/mouse";
import { crc32 } from "../../../tools/board/storage";
import { Rig } from "../../support/app-rig";
import { Cable } from "../../support/cable";

const { racer, six, breakout } = PRESETS;
const MAZE = carve({ width: 16, height: 16, seed: 1, contest: true });

/** `filter` changes what the robot prints. */
async function connected(filter = (text: string) => text) {
  let output = "";
  const robot = new SimulatedRobot({ maze: MAZE, robot: racer, seed: 1 }, (text) => (output += filter(text)));
  function run(ms: number) {
    while (ms--) robot.step();
    const text = output;
    output = "";
    return text;
  }
  const cable = new Cable({ type: (text) => robot.type(text), run });
  return { cable, world: robot.world, session: await cable.connect() };
}

test("a frame has the readings, and with the most sensors it fits the Pico's output buffer", () => {
  const more = racer.sensors.map((sensor) => ({ ...sensor, name: `${sensor.name}Too` }));
  const rig = new Rig({
    robot: { ...racer, sensors: [...racer.sensors, ...more] },
    told: { mazeWidth: 16, mazeHeight: 16 },
  });
  rig.mouse.frameAt = 16;
  rig.wait(0.5);
  expect(rig.lines).toHaveLength(1);
  // Espruino rubs out its prompt before a line, and puts it back.
  expect(`\r\x1b[J${rig.lines[0]}\r\n>`.length).toBeLessThanOrEqual(127);
  const { readings, batteryVolts, mapPart, job } = parseFrame(rig.lines[0])!;
  expect([readings.length, job]).toEqual([MOST_SENSORS, undefined]);
  expect(readings[2]).toBeGreaterThan(3 * readings[0]);
  expect(batteryVolts).toBeCloseTo(rig.world.batteryVolts, 1);
  expect(mapPart).toEqual(
    rig.mouse
      .raw()
      .map()
      .slice(2 + 16, 2 + 16 + LiveFrame.MapBytes),
  );
});

test.each(["~1", "~1AAAA", "~1not base64", `~1${"/".repeat(100)}`, "stopped: button"])("%s is no frame", (line) =>
  expect(parseFrame(line)).toBeUndefined(),
);

test("a large map that is already explored comes whole, wherever the mouse is", () => {
  const walls = Uint8Array.from({ length: 512 }, (_, at) => 1 + (at % 255));
  const copy = new MapCopy({ mazeWidth: 32, mazeHeight: 32, cellMm: 90 });
  for (let frames = 0; frames < 24; frames++) {
    const mapPart = walls.subarray(copy.nextAt, copy.nextAt + LiveFrame.MapBytes);
    copy.take({ mapAt: copy.nextAt, mapPart, mapSum: crc32(walls) & 0xffff, yMm: 1845 } as Frame);
  }
  expect(copy.walls).toEqual(walls);
  // Rows 19 to 21, about the mouse's.
  expect(copy.nextAt).toBe(19 * 16);
});

test("on a serial link the live view takes at most 60% of 9,600 baud, and moves nothing", async () => {
  const { cable, session, world } = await connected((text) => text.replace('"USB"', '"Serial1"'));
  await cable.until(() => session.robot.value);
  const before = cable.bytes;
  await cable.run(4);
  expect((cable.bytes - before) / 4 / 960).toBeLessThanOrEqual(0.6);
  expect((cable.bytes - before) / 4 / 960).toBeGreaterThan(0.4);
  expect([world.body.left.travelMm, cable.printed]).toEqual([0, []]);
});

test("Stop goes out while a task waits, and a start that was behind that task never does", async () => {
  const { cable, session } = await connected();
  await cable.until(() => session.robot.value);
  const slow = session.perform(() => new Promise((resolve) => setTimeout(resolve, 300)));
  const start = session.perform((link) => link.ask("mouse.go(8)"));
  await cable.run(0.1);
  session.stop();
  await cable.run(0.01);
  expect(cable.sent.at(-1)).toMatch(/mouse.stop\(\)\n$/);
  await expect(cable.settled(Promise.all([slow, start]))).rejects.toThrow("cut short by Stop");
  expect(cable.sent.join()).not.toContain("mouse.go");
});

test("a moving mouse is asked for frames alone, and its settings wait until it stands", async () => {
  const { cable, session: first } = await connected();
  await cable.ask(first, "mouse.go(8)");
  await expect(cable.settled(first.perform((link) => whileStanding(link).ask("1")))).rejects.toThrow("busy");
  cable.port.pullCable();
  await cable.until(() => cable.losses.length, 0.01);

  cable.sent.length = 0;
  const session = await cable.connect();
  await cable.run(0.5);
  expect([session.frame.value!.job, session.robot.value]).toEqual([Phase.Survey, undefined]);
  expect(cable.sent.filter((line) => !line.includes("mouse.frameAt="))).toEqual([]);
  session.stop();
  await cable.until(() => session.robot.value, 2);
  expect(findDifferences(session.robot.value!, racer)).toEqual([]);
});

test("a link that falls silent is shown, and is taken up again when it comes back", async () => {
  const { cable, session } = await connected();
  await cable.until(() => session.robot.value);
  cable.isCut = true;
  await cable.until(() => session.silentSeconds.value, 1.5);
  cable.isCut = false;
  await cable.until(() => !session.silentSeconds.value, 1.5);
  expect(cable.losses).toEqual([]);
});

test("firmware with another live view is named as the cause", async () => {
  const { cable } = await connected((text) => text.replace(LiveFrame.Mark, "~0"));
  await cable.until(() => cable.losses.length, 5);
  expect(cable.losses).toEqual([expect.stringMatching(/^the board runs another release.*flash it/)]);
});

test("settings are compared by name, and only those that the console takes can be sent", () => {
  const [{ name }] = breakout.sensors;
  const page = withChanges(breakout, { gripG: 0.5, [`${name}.aimDeg`]: 3, [`${name}.delayMs`]: 9 });
  expect(findDifferences(breakout, page).map(({ name, onPage, canSend }) => [name, onPage, canSend])).toEqual([
    ["gripG", 0.5, true],
    [`${name}.aimDeg`, 3, true],
    [`${name}.delayMs`, 9, false],
  ]);
  expect([hasSameParts(breakout, page), hasSameParts(racer, six)]).toEqual([true, false]);
});
