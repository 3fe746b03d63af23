import type { Board, BoardPins } from "../board";
import { SPEEDS_AT_84_MHZ } from "./speeds";

const pins: BoardPins = {
  free: "A0 A1 A2 A3 A4 A5 A6 A7 A8 A10 B1 B3 B4 B5 B8 B9 B10 B13 B14 B15".split(" "),
  // From the alternate function table of the STM32F401's data sheet. TIM5 is Espruino's, and TIM10 and TIM11 keep time.
  encoders: { A0: [2, 1], A5: [2, 1], A1: [2, 2], B3: [2, 2], A6: [3, 1], B4: [3, 1], A7: [3, 2], B5: [3, 2] },
  pwm: { A8: [1, 1], A10: [1, 3], B8: [4, 3], B9: [4, 4], A2: [9, 1], A3: [9, 2] },
  adcChannels: { A0: 0, A1: 1, A2: 2, A3: 3, A4: 4, A5: 5, A6: 6, A7: 7, B1: 9 },
  spi2: { sck: ["B13", "B10"], miso: ["B14"], mosi: ["B15"] },
  // I2C1's other pins are the console's, and I2C2 and I2C3 would need the encoders'.
  i2c1: { scl: "B8", sda: "B9" },
  console: { tx: "B6", rx: "B7" },
  button: { pin: "C13" },
  leds: ["B2", "B12"],
  // As docs/build.md draws them.
  defaults: {
    leftEncoder: { a: "A5", b: "B3" },
    rightEncoder: { a: "B4", b: "B5" },
    leftMotor: { pwm: "B8", direction: "A8" },
    rightMotor: { pwm: "B9", direction: "A10" },
    driverEnable: { pin: "B1" },
    frontEmitters: { pin: "A6" },
    sideEmitters: { pin: "A7" },
    battery: "A4",
    gyro: { sck: "B13", miso: "B14", mosi: "B15", select: "B10" },
    fan: "A3",
  },
  sensors: ["A0", "A1", "A2", "A3", "A6", "A7"],
  moved: {
    forManySensors: { frontEmitters: { pin: "B1" }, driverEnable: null },
    forFan: { fan: "A8", leftMotor: { pwm: "B8", direction: "B1" }, driverEnable: null },
    // With I2C the driver is a TB6612.
    forI2c: { leftMotor: { pwm: "A8", in1: "B10", in2: "B13" }, rightMotor: { pwm: "A10", in1: "B14", in2: "B15" } },
    forI2cAndSpi: {
      leftMotor: { pwm: "A8", in1: "A3", in2: "A6" },
      rightMotor: { pwm: "A10", in1: "A7", in2: "B1" },
      driverEnable: null,
    },
  },
};

export const PICO: Board = {
  id: "pico",
  name: "Espruino Pico",
  espruinoId: "PICO_R1_3",
  // ST's virtual serial port. The maker's name is no guide, since Windows gives its own.
  usbIds: ["0483:5740"],
  clocksMhz: { cpu: 84, apb1: 42, apb2: 21 },
  pins,
  ramBytes: 96 * 1024,
  espruinoAddress: 0x08010000,
  storageAddress: 0x08004000,
  storageBytes: 48 * 1024,
  recordsBytes: 4608,
  // Past the 384 KB that ST promises.
  freePage: { address: 0x08060000, bytes: 0x20000 },
  rooms: [{ cells: 256, strategyVariables: 440 }],
  speeds: SPEEDS_AT_84_MHZ,
};
