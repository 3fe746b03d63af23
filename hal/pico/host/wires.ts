// Which pin each part of one robot is on: what its file says, and the defaults for the rest.
import { InputError } from "../../../robot/input-error";
import type { Sensor } from "../../../robot/robot";
import { emittersOf } from "../../../robot/sensors";
import { DEFAULT_PINS, ENCODER_PINS, type Output, type Pins } from "./pins";

export interface Wires extends Omit<Pins, "frontEmitters" | "sideEmitters" | "emitters" | "receivers"> {
  /** By the number of the emitter group, and by the sensor's place in the list. */
  emitters: Output[];
  receivers: string[];
  fallWithLight: boolean;
}

export interface WiringProblem {
  path: string[];
  message: string;
}

type Named = Pick<Sensor, "name" | "kind" | "emitter">[];

const RECEIVER_PINS = ["A0", "A1", "A2", "A3", "A6", "A7"];
/** With more sensors than this the receivers take the emitters' pins, and the emitters the driver's enable. */
const FEW_SENSORS = 4;
const OWN_FIELDS: Record<string, "frontEmitters" | "sideEmitters" | undefined> = {
  front: "frontEmitters",
  side: "sideEmitters",
};

/** The parts that this robot has, under the fields that a file would give them in. */
function partsOf(given: Partial<Pins>, sensors: Named): Partial<Pins> {
  const groups = emittersOf(sensors);
  const crowded = sensors.length > FEW_SENSORS && groups.length === 1;
  const receivers = Object.fromEntries(sensors.map(({ name }, at) => [name, RECEIVER_PINS[at]]));
  const emitters = groups.length === 1 ? { [groups[0]]: { pin: crowded ? "B1" : "A6" } } : {};
  const parts: Partial<Pins> = {
    ...DEFAULT_PINS,
    ...(crowded && { driverEnable: null }),
    receivers,
    emitters,
    ...given,
  };
  for (const [group, field] of Object.entries(OWN_FIELDS)) {
    if (given[field!] && !given.emitters) delete parts.emitters![group];
    if (!groups.includes(group) || parts.emitters![group]) delete parts[field!];
  }
  return parts;
}

const emitterOf = (parts: Partial<Pins>, group: string): Output | undefined =>
  parts.emitters![group] ?? parts[OWN_FIELDS[group]!];

function pinsIn(part: unknown): string[] {
  return typeof part === "string" ? [part] : Object.values(part ?? {}).flatMap(pinsIn);
}

function findGap(given: Partial<Pins>, parts: Partial<Pins>, sensors: Named): WiringProblem | undefined {
  const [names, groups] = [sensors.map(({ name }) => name), emittersOf(sensors)];
  const idle = Object.values(OWN_FIELDS).find((field) => given[field!] && !parts[field!]);
  if (idle) return { path: ["pins", idle], message: `is not used: name each of ${groups.join(", ")} in pins.emitters` };
  const checks: [field: "receivers" | "emitters", wanted: string[], find: (name: string) => unknown][] = [
    ["receivers", names, (name) => parts.receivers![name]],
    ["emitters", groups, (group) => emitterOf(parts, group)],
  ];
  for (const [field, wanted, find] of checks) {
    const stranger = Object.keys(parts[field]!).find((name) => name !== "fallWithLight" && !wanted.includes(name));
    if (stranger) return { path: ["pins", field, stranger], message: `is not one of ${wanted.join(", ")}` };
    const missing = wanted.find((name) => !find(name));
    if (missing) return { path: ["pins", field], message: `needs a pin for ${missing}` };
  }
}

function findClash(given: Partial<Pins>, parts: Partial<Pins>): WiringProblem | undefined {
  const users = new Map<string, string>();
  // The defaults come first, so that the blame falls on a part that the file names.
  for (const name of Object.keys(parts).sort((a, b) => +(a in given) - +(b in given)) as (keyof Pins)[]) {
    for (const pin of pinsIn(parts[name])) {
      if (users.has(pin)) return { path: ["pins", name], message: `cannot use ${pin}, which ${users.get(pin)}` };
      users.set(pin, name in given ? `${name} has` : `${name} has by default`);
    }
  }
  if (ENCODER_PINS[parts.leftEncoder!.a].timer === ENCODER_PINS[parts.rightEncoder!.a].timer) {
    return { path: ["pins"], message: "puts both encoders on one timer: one needs A6 or B4, the other A0 or A5" };
  }
}

export function findWiringProblem(given: Partial<Pins>, sensors: Named): WiringProblem | undefined {
  const parts = partsOf(given, sensors);
  return findGap(given, parts, sensors) ?? findClash(given, parts);
}

/** Throws an InputError if the robot cannot be wired so. */
export function wiresOf(given: Partial<Pins> = {}, sensors: Named): Wires {
  const problem = findWiringProblem(given, sensors);
  if (problem) throw new InputError(`${problem.path.join(".")}: ${problem.message}`);
  const parts = partsOf(given, sensors) as Pins;
  return {
    ...parts,
    emitters: emittersOf(sensors).map((group) => emitterOf(parts, group)!),
    receivers: sensors.map(({ name }) => parts.receivers[name] as string),
    fallWithLight: !!parts.receivers.fallWithLight,
  };
}
