// Which pins a robot's parts get, and that the manual and `flash` say the same.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { wiresOf, withPartsNamed } from "../../../hal/stm32f4/wires";
import { listWiring } from "../../../hal/stm32f4/wiring-list";
import { checkRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { RobotFile } from "../../../robot/schema";

const { breakout, champion, racer, ukmarsbot } = PRESETS;
const LSM6DSR = { gyroChip: "lsm6dsr", gyroCountsPerDps: 7.143 } as const;
const MANUAL = readFileSync("docs/build.md", "utf8");
const blockWith = (text: string) => MANUAL.split(/```\w*\n/).find((block) => block.includes(text))!;

function usesOf(robot: RobotFile) {
  const uses = listWiring(robot).map((line) => line.split(/ +(.*)/, 2));
  return Object.fromEntries(uses.filter(([, use]) => use !== "free"));
}

/** For each pin of the Pico in a drawing, the words at the other end of its wire. */
function traceWires(drawing: string) {
  const rows = drawing.split("\n");
  const ends: Record<string, string> = {};
  rows.forEach((row, y) => {
    for (const { 1: pin, index } of row.matchAll(/┤ ([AB]\d+) /g))
      ends[pin] = /[\w' ]+(?= ─+$)/.exec(row.slice(0, index))?.[0] ?? "";
    for (const { 0: text, 1: pin, index } of row.matchAll(/ ([AB]\d+) ├[─┬│]*/g)) {
      const x = index + text.length;
      const above = rows.slice(0, y).findLastIndex((line) => line[x] === "┬");
      if (row[x] === "┘") ends[pin] = [2, 1].map((up) => rows[above - up].slice(x - 2, x + 5).trim()).join(" ");
      else if (row[x] === "●") ends[pin] = rows.find((line, at) => at > y && /\w/.test(line[x]))!.slice(x - 1, x + 2);
      else ends[pin] = /\w[\w' ]*?(?= {2}| [^\w]|$)/.exec(row.slice(x))![0];
    }
  });
  return ends;
}

test("the drawing of breakout has its default pins", () => {
  const drawn = traceWires(blockWith("AIN1"));
  const asDrawn = (use: string) =>
    use
      .replace(/(left|right) motor driver (PWM|IN)(\d?)/, (_, side, input, number) => {
        const channel = side === "left" ? "A" : "B";
        return input === "PWM" ? `PWM${channel}` : `${channel}IN${number}`;
      })
      .replace(/.* STBY|(S[CD][LA]) of .*/, (all, line) => line ?? "STBY")
      .replace("VL53L0X's ", "")
      .replace(/console .*? a /, "");
  expect(drawn).toEqual(
    Object.fromEntries(Object.entries(usesOf(breakout)).map(([pin, use]) => [pin, asDrawn(use as string)])),
  );
});

test("the manual's table of defaults is true", () => {
  const robots = [racer, champion, { ...breakout, downforceG: 1 }, { ...breakout, ...LSM6DSR }];
  const rows = MANUAL.split("| The robot has")[1]
    .split("\n")
    .slice(2, 2 + robots.length);
  const cells = rows.map((row) =>
    row
      .split("|")
      .slice(2, -1)
      .map((cell) => cell.trim()),
  );
  expect(cells).toEqual(
    robots
      .map((robot) => wiresOf(robot))
      .map(({ leftMotor, rightMotor, driverEnable, fan }) => [
        ...[leftMotor, rightMotor].map((motor) => Object.values(motor).join(", ")),
        driverEnable?.pin ?? "None",
        fan ?? "",
      ]),
  );
});

test("the manual's pins for an L298N fit breakout", () => {
  const robot = checkRobot({ ...breakout, ...JSON.parse(blockWith('"xshut"')) });
  expect(usesOf(robot)).toMatchObject({ A2: "right motor driver IN1", B13: "front VL53L0X's XSHUT" });
});

test.each([racer, ukmarsbot])("a robot of the first release keeps that release's pins", (robot) => {
  expect(wiresOf(robot)).toMatchObject({
    leftEncoder: { a: "A5", b: "B3" },
    rightEncoder: { a: "B4", b: "B5" },
    leftMotor: { pwm: "B8", direction: "A8" },
    rightMotor: { pwm: "B9", direction: "A10" },
    driverEnable: { pin: "B1" },
    emitters: [{ pin: "A6" }, { pin: "A7" }],
    sensorPins: ["A0", "A1", "A2", "A3"],
    battery: "A4",
    gyro: { chip: "mpu6500", spi: { sck: "B13", miso: "B14", mosi: "B15", select: "B10" } },
    fan: undefined,
    i2c: undefined,
  });
});

test.each([
  [champion, { downforceG: 0 }],
  [{ ...breakout, ...LSM6DSR }, { gyroCountsPerDps: 0 }],
])("once its parts are named, switching one off moves no pin", (robot, change) => {
  const motors = (one: RobotFile) => [wiresOf(one).leftMotor, wiresOf(one).fan];
  expect(motors({ ...robot, ...change })).not.toEqual(motors(robot));
  expect(motors({ ...checkRobot(withPartsNamed(robot)), ...change })).toEqual(motors(robot));
});

test.each([
  [breakout, { leftMotor: { pwm: "B8", direction: "A8" } }, /pins\.leftMotor: cannot use B8, which the I2C bus needs/],
  [breakout, { xshut: { front: "A0", left: "A1" } }, /pins\.xshut: needs a pin for right/],
  [breakout, { xshut: { front: "A0", left: "A1", right: "A2", back: "A3" } }, /xshut\.back: is not one of front, left/],
  [breakout, { receivers: { front: "A3" } }, /pins\.receivers\.front: is not used: no sensor is analog/],
  [breakout, { frontEmitters: { pin: "A6" } }, /pins\.frontEmitters: is not used: no sensor is reflective/],
  [breakout, { gyro: { sck: "B13", miso: "B14", mosi: "B15", select: "A6" } }, /an MPU-6050 is on I2C/],
  [breakout, { leftMotor: { in1: "B10", in2: "B13" } }, /pins\.leftMotor: has no pwm, so in1 and in2 must/],
  [racer, { xshut: { frontLeft: "A0" } }, /xshut\.frontLeft: is not used: no sensor is a VL53L0X/],
  [racer, { gyro: { sck: "B13" } }, /pins\.gyro: must have all of sck, miso, mosi and select, or none/],
  [champion, { fan: "B1" }, /pins\.fan.*give PWM/],
  [champion, { driverEnable: { pin: "A8" } }, /pins\.driverEnable: cannot use A8, which fan has by default/],
])("impossible wiring %# is refused", (robot, pins, cause) => {
  expect(() => checkRobot({ ...robot, pins })).toThrow(cause);
});

test("parts whose defaults meet are told which pin to give", () => {
  expect(() => wiresOf({ ...breakout, ...LSM6DSR, downforceG: 1 })).toThrow(
    "pins.fan: must be given, since its default is A3, which leftMotor has by default",
  );
});

test.each([
  [{ ...racer, gyroChip: "lsm6dsr" }, /^gyroCountsPerDps is 16.4, but the LSM6DSR \(gyroChip\) gives 7.143, 14.29, /],
  [{ ...champion, gyroChip: undefined }, /^gyroCountsPerDps is 7.143, but the MPU-6500 .* 16.4, 32.8, 65.5 or 131$/],
  [{ ...breakout, gyroCountsPerDps: 14.29 }, /^gyroCountsPerDps is 14.29, but the MPU-6050/],
  [{ ...breakout, accelCountsPerG: 1000 }, /^accelCountsPerG is 1000, but the MPU-6050 .* 8192 or 16384$/],
] as const)("a figure that is near none of the chip's is refused (%#)", (robot, cause) => {
  expect(() => wiresOf(robot)).toThrow(cause);
  expect(checkRobot(robot)).toEqual(robot);
});
