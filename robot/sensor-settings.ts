// What each setting of a wall sensor means. The schema, the kernel's block, the console and the manual follow this.
import { group } from "./settings";

// prettier-ignore
export const SENSOR_SETTINGS = group("Sensors", {
  xMm: ["mm", -200, 200, "From the axle forward to the sensor."],
  yMm: ["mm", -200, 200, "From the centre line to the sensor, with the left positive."],
  aimDeg: ["°", -180, 180, "Where it points: 0 is ahead and 90 the left. Mark its spot on a wall, seen through a phone's camera."],
  beamDeg: ["°", 2, 40, "The width of its beam at half brightness: twice the data sheet's half angle.", { whenAbsent: 10 }],
  counts: ["counts", 50, 4095, "Its reading square on to a wall at referenceMm. A reflective sensor's is lit minus dark."],
  referenceMm: ["mm", 10, 300, "From the sensor to the wall when counts was read. Choose a range at which it does not saturate.", { whenAbsent: 45 }],
  offsetMm: ["mm", -40, 150, "What the sensor adds to each range. A reflective one has 5 to 45, and its light falls with the square of the sum.", { whenAbsent: 0 }],
  strayCounts: ["counts", -1000, 2000, "The reading that the curve ends at, with no wall in reach.", { whenAbsent: 0 }],
  saturationCounts: ["counts", 500, 4095, "The lit reading, ambient light included, above which the receiver is no longer linear.", { whenAbsent: 3000 }],
});

/** What only a range sensor has. */
// prettier-ignore
export const RANGE_SETTINGS = group("Sensors", {
  rangeScale: ["", 0.5, 2, "How much the range that it gives grows for each true mm. calibrate finds it."],
  nearestMm: ["mm", 5, 100, "The least range that it reads truly, from its data sheet."],
  farthestMm: ["mm", 100, 2000, "The greatest range at which it reads a maze's wall truly."],
  periodMs: ["ms", 5, 50, "From one of its readings to the next."],
  delayMs: ["ms", 0, 28, "From the middle of a measurement until the firmware has it, on average. calibrate finds it."],
});

/** A reflective sensor's curve has a pole at minus its offset, and no range is under 10 mm. */
export const LEAST_CURVE_OFFSET_MM = -9;

export type RangeSetting = keyof typeof RANGE_SETTINGS;
export const RANGE_FIELDS = Object.keys(RANGE_SETTINGS) as RangeSetting[];
export type SensorSetting = keyof typeof SENSOR_SETTINGS;
export const SENSOR_FIELDS = Object.keys(SENSOR_SETTINGS) as SensorSetting[];
/** What the kernel holds of each sensor. `group` numbers its emitter. A reflective sensor has 0 from `kind` on. */
export const SENSOR_BLOCK = [...SENSOR_FIELDS, "group", "kind", ...RANGE_FIELDS];
