import type { Hal } from "../../hal/hal";
import { SensorField, Setting, Status } from "../../robot/generated/indices";
import { SETTING_LIST } from "../../robot/generated/names";
import type { SettingName, Settings } from "../../robot/robot";
import { Block, Size } from "../abi";
import type { KernelCalls } from "../kernel-calls";

/** The kernel, with views of its memory. */
export interface Core {
  calls: KernelCalls;
  status: Float32Array;
  settings: Float32Array;
  sensorCount: number;
  sensors: Float32Array;
  calibration: Float32Array;
  distances: Uint16Array;
  route: Uint8Array;
  packedMap: Uint8Array;
  floorNotes: Uint8Array;
  telemetry: Uint8Array;
}

/** Loads the kernel, with an empty map and the goal of the settings. One that only plans needs no sensors. */
export function openCore(hal: Pick<Hal, "loadKernel">, settings: Settings, sensorCount: number): Core {
  const cells = settings.mazeWidth * settings.mazeHeight;
  const kernel = hal.loadKernel(settings.mazeWidth, settings.mazeHeight);
  const calls = kernel.calls as KernelCalls;
  const calibrationLength = calls.useSensors(sensorCount);
  const offsetOf = (block: Block): number => kernel.memoryOffset + calls.addressOf(block);
  const floats = (block: Block, length: number): Float32Array =>
    new Float32Array(kernel.memory, offsetOf(block), length);
  const core: Core = {
    calls,
    status: floats(Block.Status, Status.Count),
    settings: floats(Block.Settings, Setting.Count),
    sensorCount,
    sensors: floats(Block.Sensors, sensorCount * SensorField.Count),
    calibration: floats(Block.Calibration, calibrationLength),
    distances: new Uint16Array(kernel.memory, offsetOf(Block.Distances), cells),
    route: new Uint8Array(kernel.memory, offsetOf(Block.Route), cells),
    packedMap: new Uint8Array(kernel.memory, offsetOf(Block.PackedMap), (cells + 1) >> 1),
    floorNotes: new Uint8Array(kernel.memory, offsetOf(Block.FloorNotes), 4 * Size.FloorNotes),
    telemetry: new Uint8Array(kernel.memory, offsetOf(Block.Telemetry), 2 * Size.TelemetryRing),
  };
  loadSettings(core, settings);
  calls.clearMap();
  loadGoal(core, settings);
  return core;
}

export function loadSettings(core: Core, settings: Settings): void {
  core.settings.set(SETTING_LIST.split(",").map((name) => settings[name as SettingName]));
}

export function loadGoal(core: Core, settings: Settings): void {
  core.calls.setGoal(settings.goalY * settings.mazeWidth + settings.goalX, settings.goalWidth, settings.goalHeight, 0);
}
