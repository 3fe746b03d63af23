// The program's file, as it is flashed, in Node. Stand-ins for Espruino lead its native calls to the desktop's kernel.
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { boardOf } from "../../../hal/boards";
import { PICO } from "../../../hal/boards/pico";
import { Bytes } from "../../../hal/espruino/board-file";
import { Entry } from "../../../hal/espruino/generated/entries";
import { boardImage, checkBuilt, type Image, OWN_CODE_BYTES, spareBytes } from "../../../hal/espruino/host/image";
import { FIRST_CODE, WORDS } from "../../../hal/espruino/host/tokens";
import { PRESETS } from "../../../robot/presets";
import { groupsOf } from "../../../robot/sensors";
import { bundleParts } from "../../../scripts/build-board";
import { readKernel } from "../../../scripts/build-kernel";
import { DesktopHal } from "../../../sim/mouse/desktop-hal";
import { memoryStore } from "../../../sim/mouse/store";
import { World } from "../../../sim/world/world";
import { readTakes } from "../../../sim/log/black-box";
import { crc32 } from "../../../tools/board/storage";
import { boardStrategy } from "../../../tools/cli/board-strategy";
import { SMALL, smallMaze } from "../../support/app-rig";

const ROBOT = { ...PRESETS.racer, ...SMALL, allowedRuns: 2 };
const FLASH_START = 0x08000000;
const RECORDS_AT = FLASH_START + 0x4020;
const [CLOCK_SOURCE, FROM_PLL] = [0x40023808, 0b1010];
const parts = await bundleParts();
const { calls: callNames } = await readKernel();

/** Back from Espruino's tokens. */
function sourceOf(program: Buffer) {
  let text = "";
  for (let at = 0; at < program.length;) {
    const code = program[at++];
    const lengthBytes = code - 0xd0;
    if (lengthBytes <= 0) text += code < FIRST_CODE ? String.fromCharCode(code) : ` ${WORDS[code - FIRST_CODE]} `;
    else {
      const end = at + lengthBytes + program.readUIntLE(at, lengthBytes);
      text += JSON.stringify(program.toString("latin1", at + lengthBytes, (at = end)));
    }
  }
  return text;
}

function powerUp({ kernel, files }: Image) {
  const world = new World(smallMaze(), ROBOT, 1);
  const bytes = new Uint8Array(0x80000).fill(255);
  const flash = memoryStore(bytes);
  flash.write(PICO.freePage.address - FLASH_START, kernel);
  const lines: string[] = [];
  const print = (line: string) => void lines.push(line);
  const groups = groupsOf(ROBOT.sensors);
  const hal = new DesktopHal({ hardware: world, groups, store: flash, log: flash, print, reactionSeconds: 0.01 });
  const kernelCall = (index: number) => (hal.kernel.calls as never)[callNames[index]] as (...all: number[]) => number;
  let poll: () => void;
  const boardCalls: Record<number, () => unknown> = {
    [Entry.PowerUp]: () => (hal.loadKernel(SMALL.mazeWidth, SMALL.mazeHeight), 0),
    [Entry.Start]: () => hal.start(poll),
    [Entry.Millis]: () => 1000 * hal.seconds(),
  };
  const nothing = () => {};
  function nativeCall(address: number) {
    const entry = (address - 1 - PICO.freePage.address) / Bytes.Entry;
    if (entry < Entry.FirstCall) return boardCalls[entry] ?? nothing;
    return (...values: number[]) => kernelCall(entry - Entry.FirstCall)(...values);
  }
  const modules = {
    Storage: { read: () => "records" },
    Flash: {
      read: (length: number, address: number) => flash.read(address - FLASH_START, length),
      write: (data: Uint8Array, address: number) => flash.write(address - FLASH_START, data),
    },
  };
  const global: Record<string, unknown> = {
    ...{
      print,
      peek32: (address: number) => (address === CLOCK_SOURCE ? FROM_PLL : 0),
      poke32: nothing,
      pinMode: nothing,
      digitalWrite: nothing,
      setInterval: nothing,
    },
    ...{ A15: 0, process: { env: {}, on: nothing } },
    require: (name: keyof typeof modules) => modules[name],
    setWatch: (callback: () => void) => (poll = callback),
    E: {
      nativeCall,
      on: nothing,
      CRC32: (data: Uint8Array) => crc32(data) | 0,
      memoryArea: (address: number, length: number) => modules.Flash.read(length, address),
      getAddressOf: () => RECORDS_AT,
      toFlatString: nothing,
      toArrayBuffer: () => hal.kernel.memory,
      toString: flash.text,
    },
  };
  global.global = global;
  runInNewContext(sourceOf(Buffer.from(files.at(-1)!.bytes)), global);
  const log = bytes.subarray(PICO.freePage.address - FLASH_START + Bytes.Kernel);
  return { world, hal, lines, log, mouse: global.mouse as { go(item: number): string } };
}

test.each([undefined, "examples/weighted-flood.ts"])("it searches and races, with the strategy %s", async (path) => {
  const userSource = path && (await boardStrategy(path));
  const { world, hal, lines, log, mouse } = powerUp(boardImage(ROBOT, { parts, userSource }));
  expect(mouse.go(2)).toBe("ok");
  for (; !lines.length && world.seconds < 60; world.step(0.001)) hal.tick();
  expect([lines, world.crashed]).toEqual([["runs: 2"], false]);
  expect(readTakes(log)).toMatchObject([{ fault: 0, percent: expect.toSatisfy((percent) => percent >= 50) }]);
});

test("it does not start on a kernel with one wrong bit", () => {
  const image = boardImage(ROBOT, { parts });
  image.kernel[image.kernel.length - 1] ^= 1;
  expect(() => powerUp(image)).toThrow("flash again");
});

test("every preset leaves 12 KB of Storage for a user's code", () => {
  const spares = Object.values(PRESETS).map((robot) => spareBytes(boardOf(robot), boardImage(robot, { parts }).files));
  expect([OWN_CODE_BYTES, Math.min(...spares) >= OWN_CODE_BYTES]).toEqual([12_288, true]);
});

test("a build that is older than the firmware is refused", () => {
  checkBuilt(parts, ".");
  expect(() => checkBuilt({ ...parts, sourcesSha256: "earlier" }, ".")).toThrow("npm run flash");
});
