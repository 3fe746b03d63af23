import type { JSX } from "preact";
import { checkRobot } from "../../../robot/file";
import { SETTINGS_OF_ANY_KIND, settingsOfKind } from "../../../robot/sensor-kinds";
import { PAIR_SETTINGS, sensorsOf, withChanges } from "../../../robot/sensors";
import { retune, tuning } from "../state/settings";
import { NumberField } from "./number-field";

export function SensorList(): JSX.Element {
  const { robot } = tuning.value;
  if (!robot.sensors) {
    const list = (): void => retune({ robot: { ...robot, ...PAIR_SETTINGS, sensors: sensorsOf(robot) } });
    return (
      <button class="wide" onClick={list}>
        Set each sensor on its own
      </button>
    );
  }
  return (
    <>
      {robot.sensors.map((sensor) => (
        <details key={sensor.name}>
          <summary>{sensor.name}</summary>
          {settingsOfKind(sensor.kind).map((field) => {
            const info = SETTINGS_OF_ANY_KIND[field];
            const set = (value: number): void =>
              retune({ robot: checkRobot(withChanges(robot, { [`${sensor.name}.${field}`]: value })) });
            return (
              <NumberField
                label={field}
                value={sensor[field]!}
                range={info}
                unit={info.unit}
                meaning={info.meaning}
                onChange={set}
              />
            );
          })}
        </details>
      ))}
    </>
  );
}
