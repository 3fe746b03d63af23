// One line that shows the page what the mouse is doing. It prints one only when asked, and each fits Espruino's output
// buffer of 127 bytes, so neither a slow link nor a lost one makes the app wait. docs/formats.md has the format.
import { Status } from "../../robot/generated/indices";
import { Need } from "../abi";
import { Phase } from "./contest";
import type { AppState } from "./state";

export const enum LiveFrame {
  /** Begins the line, and gives its version. The rest is base64: 16-bit numbers by `FrameField`, and then of the map. */
  Mark = "~1",
  MapBytes = 48,
  /** Of the heading and the battery. */
  Scale = 1000,
}

export const enum FrameField {
  Sensors,
  /** The contest's `Phase`, `Phase.Ready` for any other job, or -1 at the menu. */
  Job,
  Item,
  /** What the red LED counts. */
  Error,
  /** Where in the packed walls this frame's part of them begins. */
  MapAt,
  /** These four are in the order of `Status`. */
  XMm,
  YMm,
  Heading,
  MmPerSecond,
  Battery,
  /** The low half of the CRC-32 of all the packed walls. */
  MapSum,
  Readings,
}

/**
 * Answers `mouse.frameAt`. That takes as long as a move may wait, so it goes in short steps, and gives up as soon as the
 * kernel wants a move. The next poll tries again.
 */
export function printFrame(state: AppState, mouse: { frameAt?: number }): void {
  const core = state.core;
  const status = core.status;
  const store = state.hal.store;
  if (status[Status.Need] === Need.Move) return;
  core.calls.packMap();
  const walls = core.packedMap;
  if (status[Status.Need] === Need.Move) return;
  const numbers = new Int16Array(FrameField.Readings + core.sensorCount);
  numbers[FrameField.MapSum] = store.checksum(walls);
  if (status[Status.Need] === Need.Move) return;
  const job = state.contest ? state.contest.phase : state.step ? Phase.Ready : -1;
  numbers.set([core.sensorCount, job, state.panel.item, state.panel.error, mouse.frameAt!]);
  if (status[Status.Need] === Need.Move) return;
  numbers.set(status.subarray(Status.XMm, Status.MmPerSecond + 1), FrameField.XMm);
  numbers[FrameField.Heading] = (status[Status.HeadingRad] % (2 * Math.PI)) * LiveFrame.Scale;
  if (status[Status.Need] === Need.Move) return;
  numbers[FrameField.Battery] = status[Status.BatteryVolts] * LiveFrame.Scale;
  numbers.set(status.subarray(Status.Ir, Status.Ir + core.sensorCount), FrameField.Readings);
  if (status[Status.Need] === Need.Move) return;
  // Espruino's subarray would run on past the end.
  const end = Math.min(mouse.frameAt! + LiveFrame.MapBytes, walls.length);
  const part = store.text(walls.subarray(mouse.frameAt, end));
  if (status[Status.Need] === Need.Move) return;
  const text = btoa(store.text(new Uint8Array(numbers.buffer)) + part);
  if (status[Status.Need] === Need.Move) return;
  mouse.frameAt = undefined;
  state.hal.print(LiveFrame.Mark + text);
}
