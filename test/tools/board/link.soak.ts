import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { openLink } from "../../../tools/board/cli-link";
import { isOnUsb, type Link } from "../../../tools/board/link";
import { choosePort, findPort, listedName } from "../../../tools/board/ports";
import { cliWith } from "../../support/cli";

const answering = (filter: string) => `
  const print = (text) => process.stdout.write(("chatter\\r\\n>" + text + "\\r\\n")${filter});
  require("readline").createInterface(process.stdin).on("line", (line) => eval(line.split("\\x10").pop()));`;

/** As the espruino CLI ends when it cannot open its port: with serialport's error, uncaught. */
const failing = (cause: string) => `throw new Error(${JSON.stringify(cause)});`;
const BUSY = {
  "linux.cjs": "Error: Device or resource busy, cannot open port",
  "locked.cjs": "Error Resource temporarily unavailable Cannot lock port",
  "windows.cjs": "Opening port: Access denied",
};

const { micromouse, expectRefusal, path } = cliWith({
  "board.cjs": answering(""),
  "noisy.cjs": answering('.replace("[", "")'),
  "chatty.cjs": "setInterval(() => console.log('$GPGGA'), 20)",
  ...Object.fromEntries(Object.entries(BUSY).map(([name, cause]) => [name, failing(cause)])),
  "freed.cjs": `
    require("fs").appendFileSync(__filename + ".tries", ".");
    if (require("fs").statSync(__filename + ".tries").size < 3) ${failing(BUSY["linux.cjs"])}
    ${answering("")}`,
  "barred.cjs": failing("Error: Permission denied, cannot open port"),
  "robot.json": "{}",
});

test("answers are picked out from the board's chatter, and its errors are reported", async () => {
  const link = await openLink("port", { cli: path("board.cjs") });
  expect(await link.ask("{sum:1+1}")).toEqual({ sum: 2 });
  await expect(link.ask("missing")).rejects.toThrow("port: the board says: ReferenceError");
  await expect(link.ask("process.exit(0)")).rejects.toThrow("the connection was lost");
  await expect(link.ask("1")).rejects.toThrow("the connection was lost");
});

test.each([
  ["noisy.cjs", "garbled", 15],
  ["chatty.cjs", "no answer from Espruino", 0.5],
])("%s fails with its cause", (script, cause, patienceSeconds) =>
  expect(openLink("port", { cli: path(script), patienceSeconds })).rejects.toThrow(cause),
);

test("a busy port is waited for, with one word of it", async () => {
  const onBusy = vi.fn();
  const link = await openLink("port", { cli: path("freed.cjs"), onBusy });
  onTestFinished(link.close);
  expect(await link.ask("1+1")).toBe(2);
  expect(onBusy.mock.calls).toEqual([[expect.stringMatching(/^port is busy: waiting up to 30 s/)]]);
});

test.each(Object.keys(BUSY))("a port that stays busy is named so, from the words of %s", (script) =>
  expect(openLink("port", { cli: path(script), busySeconds: 0 })).rejects.toThrow(
    /^port: another program has the port.*ModemManager/,
  ),
);

test("a port that the user may not open is not waited for", () =>
  expect(openLink("port", { cli: path("barred.cjs") })).rejects.toThrow(/^port: you may not open.*dialout/));

test.each([
  ["win32", "arm64", /no binary for ARM64 Node on Windows: install the x64/],
  ["linux", "x64", /^the serialport package cannot be loaded: /],
])("without serialport's binary on %s %s, no port is blamed", async (platform, arch, cause) => {
  vi.doMock("serialport", () => Promise.reject(new Error("No native build was found")));
  vi.stubGlobal("process", Object.create(process, { platform: { value: platform }, arch: { value: arch } }));
  onTestFinished(() => void (vi.doUnmock("serialport"), vi.unstubAllGlobals()));
  for (const given of [undefined, "COM4"]) await expect(findPort(given)).rejects.toThrow(cause);
});

test("a port is chosen only when exactly one has a board's USB numbers, whoever is said to make it", () => {
  const pico = { path: "COM4", manufacturer: "Microsoft", vendorId: "0483", productId: "5740" };
  const probe = { path: "COM3", manufacturer: "STMicroelectronics", vendorId: "0483", productId: "3748" };
  const nucleo = { ...probe, path: "COM5", productId: "374B" };
  expect(choosePort([probe, nucleo])).toBe("COM5");
  expect(choosePort([probe, pico])).toBe("COM4");
  expect(() => choosePort([{ path: "/dev/ttyS0" }])).toThrow(/^no board is plugged in$/);
  expect(() => choosePort([probe])).toThrow("choose from COM3 with --port");
  expect(() => choosePort([pico, nucleo])).toThrow("more than one");
});

test("a console on USB is known by its name, which is what Espruino gives", async () => {
  const on = (name: string): Link => ({
    ask: async (line) => runInNewContext(line, { E: { getConsole: () => name } }),
    close() {},
  });
  expect([await isOnUsb(on("USB")), await isOnUsb(on("Serial1"))]).toEqual([true, false]);
});

test("a port's other names lead to the one that the espruino tool knows", () => {
  mkdirSync(path("serial/by-id"), { recursive: true });
  symlinkSync(path("board.cjs"), path("serial/by-id/usb-Pico"));
  expect(listedName(path("serial/by-id/usb-Pico"))).toBe(realpathSync(path("board.cjs")));
  expect(["/dev/cu.usbmodem1", "COM4"].map(listedName)).toEqual(["/dev/tty.usbmodem1", "COM4"]);
});

test("a missing port fails, though the real CLI exits with 0", () => {
  const { status, stderr } = micromouse("pull", "--port", path("absent"), "-o", "out");
  expect([status, stderr]).toEqual([1, `micromouse: ${path("absent")}: no such serial port\n`]);
});

test("flash prints the wiring with no board there", () => {
  const { stderr } = micromouse("flash", "--robot", "breakout", "--port", path("absent"));
  expect(stderr.match(/ [AB]\d+ +\w/g)).toHaveLength(22);
  expect(stderr).toMatch(/A4 +battery divider\n[^]*B9 +SDA of MPU-6050 \(x forwards\) and each VL53L0X\n/);
});

test("bad input is refused before any port is opened", () => {
  expectRefusal(["pull", "--port", path("absent"), "-o", "."], /robot.json is there already/);
  expectRefusal(["flash", "--port", path("absent"), "--robot", "robot.json"], /robot.json: .*missing/);
});

test("flash --files builds no robot that it was not given", () => {
  expectRefusal(["flash", "--files", "out"], /--files needs --robot/);
});
