// What the mouse keeps through a power cut, and when a saved thing still applies.
import type { Hal, Store } from "../../hal/hal";
import { SensorField, Setting } from "../../robot/generated/indices";
import { CALIBRATED_SETTINGS } from "../../robot/generated/names";
import type { Core } from "./core";
import { Kind, type Records } from "./records";

export interface Memory {
  /** The contents of a map record for the kernel's map. */
  packMap(): Uint8Array;
  packFloor(): Uint8Array;
  /** Loads the walls and the floor. Returns whether there was a map of this maze's size. */
  loadMap(): boolean;
  packCalibration(calibration: Float32Array): Uint8Array;
  savedCalibration(): Float32Array | undefined;
}

/** Of `values` and the kernel's block of sensors, small enough for a float to hold. It adds to `values`. */
export function hardwareSum(store: Store, values: number[], sensors: Float32Array): number {
  // A reflective sensor's values end with its group.
  sensors.forEach((value, at) => (value || at % SensorField.Count <= SensorField.Group) && values.push(value));
  return store.checksum(new Uint8Array(new Float32Array(values).buffer)) & 0xffffff;
}

export function createMemory(hal: Hal, core: Core, records: Records): Memory {
  const calls = core.calls;
  const settings = core.settings;

  // A calibration corrects these settings, so it means nothing beside others.
  function presentSum(): number {
    const values = CALIBRATED_SETTINGS.map((index) => settings[index]);
    return hardwareSum(hal.store, values, core.sensors);
  }

  /** A record that begins with the maze's size. */
  function pack(bytes: Uint8Array): Uint8Array {
    const packed = new Uint8Array(2 + bytes.length);
    packed.set([settings[Setting.MazeWidth], settings[Setting.MazeHeight]]);
    packed.set(bytes, 2);
    return packed;
  }

  /** Copies the newest such record into the kernel, if it is of this maze's size. */
  function unpack(kind: Kind, into: Uint8Array): boolean {
    const packed = records.newest[kind];
    if (!packed || packed[0] !== settings[Setting.MazeWidth] || packed[1] !== settings[Setting.MazeHeight])
      return false;
    into.set(packed.subarray(2, Math.min(packed.length, 2 + into.length)));
    return true;
  }

  return {
    packMap() {
      calls.packMap();
      return pack(core.packedMap);
    },
    packFloor() {
      let length = core.floorNotes.length;
      while (length && !core.floorNotes[length - 1]) length--;
      return pack(core.floorNotes).subarray(0, 2 + length);
    },
    loadMap() {
      if (!unpack(Kind.Map, core.packedMap)) return false;
      calls.unpackMap();
      unpack(Kind.Floor, core.floorNotes);
      calls.adoptFloor();
      return true;
    },
    packCalibration(calibration) {
      const floats = new Float32Array(calibration.length + 1);
      floats[0] = presentSum();
      floats.set(calibration, 1);
      return new Uint8Array(floats.buffer);
    },
    savedCalibration() {
      const packed = records.newest[Kind.Calibration];
      if (!packed || packed.length !== 4 * core.calibration.length + 4) return undefined;
      const floats = new Float32Array(new Uint8Array(packed).buffer);
      return floats[0] === presentSum() ? floats.subarray(1) : undefined;
    },
  };
}
