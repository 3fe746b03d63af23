// The list of sensors, with the changes made at the console.
import type { SensorRow } from "../../robot/extras";
import { SensorField } from "../../robot/generated/indices";
import { SENSOR_SETTING_NAMES } from "../../robot/generated/names";
import type { Core } from "./core";
import type { Extras, Options } from "./options";

/** Calls `visit` with every number of every sensor, its name at the console, and its place in the kernel's block. */
export function eachSensorValue(
  options: Options,
  extras: Extras,
  visit: (value: number, name: string, place: number) => void,
): void {
  const values = options as unknown as Record<string, number>;
  const fields = SENSOR_SETTING_NAMES.split(",");
  (JSON.parse(extras.sensors) as SensorRow[]).forEach((row, index) => {
    const sensor = row.pop();
    for (let field = 0; field < row.length; field++) {
      const name = sensor + "." + fields[field];
      let value = extras.listed && name in values ? values[name] : row[field];
      if (!extras.listed && typeof value === "string")
        value = value[0] === "-" ? -values[value.slice(1)] : values[value];
      visit(value as number, name, index * SensorField.Count + field);
    }
  });
}

export function loadSensors(core: Core, options: Options, extras: Extras): void {
  eachSensorValue(options, extras, (value, _, place) => (core.sensors[place] = value));
}

/** A sensor's setting by its name at the console, with its `SensorField`; nothing if there is none of that name. */
export function findSensorSetting(options: Options, extras: Extras, wanted: string): number[] | undefined {
  let found;
  if (extras.listed && wanted.indexOf(".") > 0) {
    eachSensorValue(options, extras, (value, name, place) => {
      if (name === wanted && place % SensorField.Count < SensorField.Group) found = [value, place % SensorField.Count];
    });
  }
  return found;
}
