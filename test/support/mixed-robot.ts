import { PRESETS } from "../../robot/presets";
import type { Robot, Sensor } from "../../robot/robot";
import { RANGE_DEFAULTS } from "../../robot/sensor-kinds";
import { PAIR_SETTINGS, sensorsOf } from "../../robot/sensors";

const [frontLeft, frontRight] = sensorsOf(PRESETS.racer);
const sharp = (name: string, side: number): Sensor => ({
  ...{ name, kind: "triangulator", ...RANGE_DEFAULTS.triangulator },
  ...{ xMm: 38, yMm: 12 * side, aimDeg: 55 * side },
});

/** `racer` with Sharp triangulators for the side walls. */
export const MIXED: Robot = {
  ...PRESETS.racer,
  ...PAIR_SETTINGS,
  sensors: [frontLeft, frontRight, sharp("sideLeft", 1), sharp("sideRight", -1)],
};
