// Where a robot's settings are not the page's.
import { SETTING_LIST } from "../../../robot/generated/names";
import type { SettingName } from "../../../robot/robot";
import type { RobotFile } from "../../../robot/schema";
import { settingsOfKind } from "../../../robot/sensor-kinds";
import { SENSOR_SETTINGS } from "../../../robot/sensor-settings";
import { wiredParts } from "../state/case";

export interface Difference {
  /** As the console calls it. */
  name: string;
  onRobot: number | string;
  onPage: number | string;
  /** Whether the console takes it. Otherwise only `flash` can change it. */
  canSend: boolean;
}

/** The kernel holds floats, and Espruino prints a number's last digits in its own way. */
const isSame = ({ onRobot, onPage }: Difference): boolean =>
  onRobot === onPage || Math.fround(Number(onRobot)) === Math.fround(Number(onPage));

export const hasSameParts = (robot: RobotFile, page: RobotFile): boolean => wiredParts(robot) === wiredParts(page);

/** Of the sensors, only those of the same name and kind are compared. */
export function findDifferences(robot: RobotFile, page: RobotFile): Difference[] {
  const names = [...(SETTING_LIST.split(",") as SettingName[]), "strategy", "rules"] as const;
  const own = names.flatMap((name) => {
    const [onRobot, onPage] = [robot[name], page[name]];
    return onRobot === undefined || onPage === undefined ? [] : { name, onRobot, onPage, canSend: true };
  });
  const ofSensors = robot.sensors.flatMap((sensor) => {
    const other = page.sensors.find(({ name, kind }) => name === sensor.name && kind === sensor.kind);
    if (!other) return [];
    return settingsOfKind(sensor.kind).map((field) => ({
      name: `${sensor.name}.${field}`,
      onRobot: sensor[field]!,
      onPage: other[field]!,
      canSend: field in SENSOR_SETTINGS,
    }));
  });
  return [...own, ...ofSensors].filter((difference) => !isSame(difference));
}
