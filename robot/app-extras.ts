import { SENSOR_KINDS } from "./choices";
import type { RobotExtras, SensorRow } from "./extras";
import type { RobotFile } from "./schema";
import { isReflective } from "./sensor-kinds";
import { RANGE_FIELDS, SENSOR_BLOCK, SENSOR_FIELDS, SENSOR_SETTINGS } from "./sensor-settings";
import { groupsOf, isOverridden, PAIRS, withChanges } from "./sensors";
import { ROBOT_FIELDS, type SettingInfo, SETTINGS } from "./settings";

const limitOf = ({ min, max, whole }: SettingInfo): number[] => (whole ? [min, max, 1] : [min, max]);

export function appExtras(robot: RobotFile): RobotExtras {
  const { strategy = "fastest", rules = "japan", gyroChip, pins } = robot;
  const sources = robot.sensors ?? PAIRS;
  const groups = groupsOf(sources);
  const rows = sources.map((sensor, at) => [
    ...SENSOR_FIELDS.map((field) => sensor[field]),
    groups[at],
    ...(isReflective(sensor) ? [] : [SENSOR_KINDS.indexOf(sensor.kind), ...RANGE_FIELDS.map((field) => sensor[field])]),
    sensor.name,
  ]);
  const limits = [
    ...ROBOT_FIELDS.map((name) => (isOverridden(robot, name) ? 0 : limitOf(SETTINGS[name]))),
    ...(robot.sensors ? Object.values(SENSOR_SETTINGS).map(limitOf) : []),
  ];
  const sensors = robot.sensors?.map(({ kind, emitter, table }) => ({ kind, emitter, table }));
  return {
    strategy,
    rules,
    limits: JSON.stringify(limits),
    sensors: JSON.stringify(rows),
    listed: !!sensors,
    rest: JSON.stringify({ sensors, gyroChip, pins }),
  };
}

/** The other way: the robot file of a running app, from its settings and two texts of its extras. */
export function robotOfApp(settings: Record<string, unknown>, rest: string, sensorRows?: string): RobotFile {
  const robot = JSON.parse(rest) as RobotFile;
  robot.sensors &&= (JSON.parse(sensorRows!) as SensorRow[]).map((row, at) => ({
    ...robot.sensors![at],
    ...Object.fromEntries(
      [...SENSOR_FIELDS, ...(isReflective(robot.sensors![at]) ? [] : RANGE_FIELDS)].map((field) => [
        field,
        row[SENSOR_BLOCK.indexOf(field)],
      ]),
    ),
    name: row.at(-1) as string,
  }));
  if (!robot.sensors) delete robot.sensors;
  return withChanges(robot, settings);
}
