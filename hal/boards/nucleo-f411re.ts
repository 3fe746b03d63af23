import type { Board, BoardPins } from "../board";
import { SPEEDS_AT_84_MHZ } from "./speeds";

const TB6612 = { leftMotor: { pwm: "A8", in1: "C6", in2: "C7" }, rightMotor: { pwm: "A9", in1: "C8", in2: "C9" } };

const pins: BoardPins = {
  // A13 and A14 are the ST-Link's, and C14 and C15 the 32 kHz crystal's.
  free: [
    ..."A0 A1 A4 A6 A7 A8 A9 A10 A11 A12".split(" "),
    ..."B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B12 B13 B14 B15".split(" "),
    ..."C0 C1 C2 C3 C4 C5 C6 C7 C8 C9 C10 C11 C12".split(" "),
  ],
  // No timer both counts and gives PWM, so that any choice from these two tables holds together.
  encoders: {
    ...{ A0: [2, 1], A1: [2, 2], B3: [2, 2] },
    ...{ A6: [3, 1], B4: [3, 1], C6: [3, 1], A7: [3, 2], B5: [3, 2], C7: [3, 2] },
  },
  pwm: { A8: [1, 1], A9: [1, 2], A10: [1, 3], A11: [1, 4], B6: [4, 1], B7: [4, 2], B8: [4, 3], B9: [4, 4] },
  adcChannels: { A0: 0, A1: 1, A4: 4, A6: 6, A7: 7, B0: 8, B1: 9, C0: 10, C1: 11, C2: 12, C3: 13, C4: 14, C5: 15 },
  spi2: { sck: ["B13", "B10"], miso: ["B14", "C2"], mosi: ["B15", "C3"] },
  i2c1: { scl: "B8", sda: "B9" },
  console: { tx: "A2", rx: "A3" },
  button: { pin: "C13", activeLow: true },
  leds: ["A5"],
  // As docs/build.md draws them.
  defaults: {
    leftEncoder: { a: "A0", b: "A1" },
    rightEncoder: { a: "B4", b: "B5" },
    leftMotor: { pwm: "A8", direction: "C6" },
    rightMotor: { pwm: "A9", direction: "C8" },
    driverEnable: { pin: "C10" },
    frontEmitters: { pin: "C11" },
    sideEmitters: { pin: "C12" },
    battery: "A4",
    gyro: { sck: "B13", miso: "B14", mosi: "B15", select: "B12" },
    fan: "B6",
  },
  sensors: ["C0", "C1", "C2", "C3", "C4", "C5", "B0", "B1"],
  moved: { forI2c: TB6612, forI2cAndSpi: TB6612 },
};

export const NUCLEO_F411RE: Board = {
  id: "nucleo-f411re",
  name: "Nucleo-F411RE",
  espruinoId: "NUCLEOF411RE",
  // The ST-Link's serial port, with and without its drive.
  usbIds: ["0483:374b", "0483:3752"],
  transferBaud: 115_200,
  // Espruino builds it as an STM32F401, so it runs below the 100 MHz that it could.
  clocksMhz: { cpu: 84, apb1: 42, apb2: 21 },
  pins,
  ramBytes: 128 * 1024,
  espruinoAddress: 0x08000000,
  storageAddress: 0x08060000,
  storageBytes: 128 * 1024,
  recordsBytes: 12 * 1024,
  freePage: { address: 0x08040000, bytes: 0x20000 },
  rooms: [
    { cells: 256, strategyVariables: 2750 },
    { cells: 1024, strategyVariables: 100 },
  ],
  speeds: SPEEDS_AT_84_MHZ,
};
