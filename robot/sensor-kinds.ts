// The kinds of wall sensor: which settings each has, and their values when a file leaves them out.
import type { SensorKindName } from "./choices";
import type { RangeSensor, Sensor } from "./robot";
import { RANGE_FIELDS, RANGE_SETTINGS, SENSOR_FIELDS, SENSOR_SETTINGS } from "./sensor-settings";

export const SETTINGS_OF_ANY_KIND = { ...SENSOR_SETTINGS, ...RANGE_SETTINGS };
export type AnySensorSetting = keyof typeof SETTINGS_OF_ANY_KIND;

export const SENSOR_DEFAULTS = Object.fromEntries(
  SENSOR_FIELDS.map((field) => [field, SENSOR_SETTINGS[field].whenAbsent]),
) as Record<keyof typeof SENSOR_SETTINGS, number>;

const RANGE_SENSOR = { ...SENSOR_DEFAULTS, emitter: "none", counts: 1000, rangeScale: 1 };

export const RANGE_DEFAULTS = {
  /** At its shortest timing budget. It reaches 1.2 m on a large target, but far off it sees more floor than wall. */
  vl53l0x: { ...RANGE_SENSOR, beamDeg: 25, nearestMm: 30, farthestMm: 320, periodMs: 20, delayMs: 14 },
  /** Sharp's GP2Y0A51, on a 3.3 V ADC. */
  triangulator: {
    ...RANGE_SENSOR,
    ...{ beamDeg: 6, counts: 1300, referenceMm: 50, offsetMm: 6, strayCounts: 70 },
    ...{ nearestMm: 20, farthestMm: 150, periodMs: 16.5, delayMs: 19 },
  },
};

const UNUSED: Record<SensorKindName, string[]> = {
  reflective: RANGE_FIELDS,
  vl53l0x: ["emitter", "table", "counts", "referenceMm", "strayCounts", "saturationCounts"],
  triangulator: ["emitter", "table", "saturationCounts"],
};

/** A field that a kind does not use keeps its default, and is left out of files. */
export const usesField = (kind: SensorKindName, field: string): boolean => !UNUSED[kind].includes(field);

export const settingsOfKind = (kind: SensorKindName): AnySensorSetting[] =>
  [...SENSOR_FIELDS, ...RANGE_FIELDS].filter((field) => usesField(kind, field));

export const isReflective = ({ kind }: Pick<Sensor, "kind">): boolean => kind === "reflective";
export const isRangeSensor = (sensor: Sensor): sensor is RangeSensor => !isReflective(sensor);
