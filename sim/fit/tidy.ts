import { SETTINGS_OF_ANY_KIND } from "../../robot/sensor-kinds";
import { type SettingInfo, SETTINGS } from "../../robot/settings";
import { clamp } from "./statistics";

const RANGES: Record<string, SettingInfo> = { ...SETTINGS, ...SETTINGS_OF_ANY_KIND };

/** Settings of a robot or of a sensor, to so many figures, and each within its range. */
export function tidy<Values extends Record<string, number>>(values: Values, figures = 4): Values {
  const entries = Object.entries(values).map(([name, value]) => {
    return [name, clamp(Number(value.toPrecision(figures)), RANGES[name].min, RANGES[name].max)];
  });
  return Object.fromEntries(entries);
}
