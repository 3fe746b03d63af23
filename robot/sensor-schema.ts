// The robot file's `sensors`.
import { z } from "zod";
import { SENSOR_KINDS } from "./choices";
import { fitCurve, type Table } from "./curve";
import { AHEAD_DEG, MOST_SENSORS } from "./layouts";
import type { Sensor } from "./robot";
import {
  type AnySensorSetting,
  RANGE_DEFAULTS,
  SENSOR_DEFAULTS,
  SETTINGS_OF_ANY_KIND,
  usesField,
} from "./sensor-kinds";
import { LEAST_CURVE_OFFSET_MM } from "./sensor-settings";
import { facesAhead } from "./sensors";
import { rangeSchema } from "./setting-schema";
import { NAME } from "./spelling";

const FEWEST_SENSORS = 3;
const MOST_TABLE_ROWS = 64;
const PLACE_FIELDS = ["xMm", "yMm", "aimDeg"];
const CURVE_FIELDS = ["referenceMm", "offsetMm", "strayCounts"] as const;

const WORD = "must be a word such as frontLeft: a letter from a to z, and up to 15 more or digits";
const word = (description: string): z.ZodString => z.string(WORD).regex(NAME, WORD).meta({ description });

const ROW = "must be a range of 10 to 300 mm and a reading of 1 to 4095 counts, such as [60, 1726]";
const ROWS = `must be a list of 3 to ${MOST_TABLE_ROWS} readings`;
const table = z
  .array(z.tuple([z.number(ROW).min(10, ROW).max(300, ROW), z.number(ROW).min(1, ROW).max(4095, ROW)], ROW), ROWS)
  .min(3, ROWS)
  .max(MOST_TABLE_ROWS, ROWS)
  .meta({ description: "Measured pairs of mm and counts, which the simulated sensor follows." });

const settings = Object.fromEntries(
  Object.entries(SETTINGS_OF_ANY_KIND).map(([field, info]) => [
    field,
    PLACE_FIELDS.includes(field) ? rangeSchema(info) : rangeSchema(info).optional(),
  ]),
) as Record<AnySensorSetting, z.ZodOptional<z.ZodType<number>>>;

const fields = z.strictObject({
  name: word("What the console, the pins and the telemetry call it."),
  kind: z
    .enum(SENSOR_KINDS, `must be one of ${SENSOR_KINDS.join(", ")}`)
    .default("reflective")
    .meta({ description: "How it measures; reflective if absent." }),
  emitter: word("Reflective sensors with the same name here are lit together, by one pin.").optional(),
  ...settings,
  table: table.optional(),
});

type Given = z.output<typeof fields>;
type Refuse = (field: string, message: string) => never;

/** Fills in the defaults, and the curve if only a table gives it. */
function completeReflective(given: Given, refuse: Refuse): Sensor {
  const { name, kind, emitter, table: _, ...numbers } = given;
  if (emitter === undefined) return refuse("emitter", "is missing: name the group that it is lit with");
  const rows = given.table?.toSorted(([a], [b]) => a - b) as Table | undefined;
  const out = rows?.find(([mm, counts], at) => at && (mm === rows[at - 1][0] || counts >= rows[at - 1][1]));
  if (out) return refuse("table", `must fall with range, and does not at ${out[0]} mm: leave out saturated readings`);
  if (given.counts === undefined) {
    if (!rows) return refuse("counts", "is missing: give it, or a table");
    const stray = CURVE_FIELDS.find((field) => given[field] !== undefined);
    if (stray) return refuse(stray, "needs counts beside it: leave both out to have the table fitted");
  }
  const curve = given.counts === undefined && fitCurve(rows!);
  return { name, kind, emitter, ...SENSOR_DEFAULTS, ...numbers, ...curve, ...(rows && { table: rows }) };
}

function complete(given: Given, context: z.RefinementCtx): Sensor {
  const refuse: Refuse = (field, message) => {
    context.addIssue({ code: "custom", path: [field], message });
    return z.NEVER;
  };
  const { name, kind, ...values } = given;
  const defaults: Record<string, unknown> = kind === "reflective" ? {} : RANGE_DEFAULTS[kind];
  const idle = Object.entries(values).find(([field, value]) => !usesField(kind, field) && value !== defaults[field]);
  if (idle) return refuse(idle[0], `means nothing to a sensor of kind ${kind}`);
  const sensor =
    kind === "reflective" ? completeReflective(given, refuse) : { name, kind, ...RANGE_DEFAULTS[kind], ...values };
  if (context.issues.length || kind === "vl53l0x") return sensor;
  if (sensor.offsetMm < LEAST_CURVE_OFFSET_MM) return refuse("offsetMm", `must be at least ${LEAST_CURVE_OFFSET_MM}`);
  return sensor.counts > sensor.strayCounts ? sensor : refuse("counts", "must be more than strayCounts");
}

const COUNT = `must be a list of ${FEWEST_SENSORS} to ${MOST_SENSORS} sensors`;

export const sensorsSchema = z
  .array(fields.transform(complete), COUNT)
  .min(FEWEST_SENSORS, COUNT)
  .max(MOST_SENSORS, COUNT)
  .superRefine(
    (sensors, context) => {
      const names = sensors.map(({ name }) => name.toLowerCase());
      const twin = names.findIndex((name, at) => names.indexOf(name) < at);
      if (twin >= 0) context.addIssue({ code: "custom", path: [twin, "name"], message: "is another sensor's too" });
      if (sensors.some(facesAhead)) return;
      context.addIssue({ code: "custom", message: `one sensor must be aimed within ${AHEAD_DEG}° of straight ahead` });
    },
    { when: ({ issues }) => !issues.length },
  )
  .meta({
    description: "The wall sensors. This overrides the frontIr and sideIr settings, irCounts and irReferenceMm.",
  });
