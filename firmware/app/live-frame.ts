// One line that shows the page what the mouse is doing. It prints one only when asked, and each fits Espruino's output
// buffer of 127 bytes, so neither a slow link nor a lost one makes the app wait. docs/console.md has the format.
import { Status } from "../../robot/generated/indices";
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
  XMm,
  YMm,
  Heading,
  MmPerSecond,
  Battery,
  /** The low half of the CRC-32 of all the packed walls. */
  MapSum,
  /** Where in them this frame's part begins. */
  MapAt,
  Readings,
}

/** Answers `mouse.frameAt`. In a search it waits until it has just `steered`, when the next move is furthest off. */
export function printFrame(state: AppState, mouse: { frameAt?: number }, steered: unknown): void {
  const phase = state.contest ? state.contest.phase : state.step ? Phase.Ready : -1;
  if (phase === Phase.Search && !steered) return;
  const core = state.core;
  const status = core.status;
  const store = state.hal.store;
  const mapAt = mouse.frameAt!;
  mouse.frameAt = undefined;
  core.calls.packMap();
  const walls = core.packedMap.subarray(0, (core.route.length + 1) >> 1);
  const numbers = new Int16Array(FrameField.Readings + core.sensorCount);
  numbers.set([
    core.sensorCount,
    phase,
    state.panel.item,
    state.panel.error,
    status[Status.XMm],
    status[Status.YMm],
    (status[Status.HeadingRad] % (2 * Math.PI)) * LiveFrame.Scale,
    status[Status.MmPerSecond],
    status[Status.BatteryVolts] * LiveFrame.Scale,
    store.checksum(walls) & 0xffff,
    mapAt,
  ]);
  numbers.set(status.subarray(Status.Ir, Status.Ir + core.sensorCount), FrameField.Readings);
  const part = walls.subarray(mapAt, mapAt + LiveFrame.MapBytes);
  state.hal.print(LiveFrame.Mark + btoa(store.text(new Uint8Array(numbers.buffer)) + store.text(part)));
}
