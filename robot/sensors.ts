// A robot's wall sensors: its list, or else the two mirrored pairs that eight of its settings describe.
import { InputError } from "./input-error";
import { AHEAD_DEG, TELEMETRY_SCALES } from "./layouts";
import type { Robot, Sensor } from "./robot";
import { isReflective, SENSOR_DEFAULTS } from "./sensor-kinds";
import { SENSOR_FIELDS, type SensorSetting } from "./sensor-settings";

/** The settings that a list overrides, with the values that they have when a file with a list leaves them out. */
export const PAIR_SETTINGS = {
  frontIrXMm: 30,
  frontIrYMm: 28,
  frontIrDeg: 5,
  sideIrXMm: 38,
  sideIrYMm: 12,
  sideIrDeg: 55,
  irCounts: 1700,
  irReferenceMm: 45,
};
type PairSetting = keyof typeof PAIR_SETTINGS;

/** Each value is a number, or the name of the setting that holds it, perhaps after a minus. */
export type SensorSource = Omit<Sensor, SensorSetting> & Record<SensorSetting, number | string>;

export const PAIRS: SensorSource[] = ["front", "side"].flatMap((emitter) =>
  Object.entries({ Left: "", Right: "-" }).map(([side, sign]) => ({
    name: emitter + side,
    kind: "reflective",
    emitter,
    ...SENSOR_DEFAULTS,
    xMm: `${emitter}IrXMm`,
    yMm: `${sign}${emitter}IrYMm`,
    aimDeg: `${sign}${emitter}IrDeg`,
    counts: "irCounts",
    referenceMm: "irReferenceMm",
  })),
);

export function sensorsOf(robot: Robot): Sensor[] {
  const valueOf = (source: number | string): number =>
    typeof source === "number"
      ? source
      : source[0] === "-"
        ? 0 - valueOf(source.slice(1))
        : robot[source as PairSetting];
  const resolve = (pair: SensorSource): Sensor =>
    ({ ...pair, ...Object.fromEntries(SENSOR_FIELDS.map((field) => [field, valueOf(pair[field])])) }) as Sensor;
  return robot.sensors ?? PAIRS.map(resolve);
}

export const facesAhead = ({ aimDeg }: Sensor): boolean => Math.abs(aimDeg) <= AHEAD_DEG;

/** The names of the emitter groups. A group's number is its place here. */
export const emittersOf = (sensors: Pick<Sensor, "kind" | "emitter">[]): string[] => [
  ...new Set(sensors.filter(isReflective).map(({ emitter }) => emitter)),
];

/** Each sensor's emitter group, by number; -1 for a range sensor. */
export const groupsOf = (sensors: Pick<Sensor, "kind" | "emitter">[]): number[] =>
  sensors.map((sensor) => (isReflective(sensor) ? emittersOf(sensors).indexOf(sensor.emitter) : -1));

/** The names of the telemetry's columns. `frontLeft` has `ir_front_left`. */
export const telemetryColumns = (robot: Robot): string[] => [
  "t",
  ...Object.keys(TELEMETRY_SCALES),
  ...sensorsOf(robot).map(({ name }) => `ir_${name.replace(/[A-Z]/g, "_$&").toLowerCase()}`),
];

export const isOverridden = (robot: Robot, setting: string): boolean => !!robot.sensors && setting in PAIR_SETTINGS;

/** What to tell someone who has changed settings that the robot's list overrides. */
export function overrideWarning(robot: Robot): string | undefined {
  const changed = (Object.keys(PAIR_SETTINGS) as PairSetting[]).filter((name) => robot[name] !== PAIR_SETTINGS[name]);
  if (robot.sensors && changed.length) return `the list of sensors overrides ${changed.join(", ")}: change the list`;
}

/** The robot with changes made at its console, where a sensor's setting is called `SENSOR.SETTING`. */
export function withChanges<R extends Robot>(robot: R, changes: Record<string, unknown>): R {
  const own = (prefix: string): object =>
    Object.fromEntries(
      Object.entries(changes).flatMap(([name, value]) => {
        const field = name.slice(prefix.length);
        return name.startsWith(prefix) && !field.includes(".") ? [[field, value]] : [];
      }),
    );
  const sensors = robot.sensors?.map((sensor) => ({ ...sensor, ...own(`${sensor.name}.`) }));
  return { ...robot, ...own(""), ...(sensors && { sensors }) };
}

/** The firmware reads its sensors by their place in the list. */
export function checkAlike(told: Robot, real: Robot): void {
  const [expected, found] = [told, real].map(sensorsOf);
  if (found.length !== expected.length)
    throw new InputError(`the true robot has ${found.length} sensors, but the firmware is told of ${expected.length}`);
  const at = found.findIndex(({ kind }, index) => kind !== expected[index].kind);
  if (at < 0) return;
  throw new InputError(
    `the true robot's ${found[at].name} is of kind ${found[at].kind}, but the firmware is told ${expected[at].kind}`,
  );
}
