import { z } from "zod";
import { BOARD_IDS, BOARDS, DEFAULT_BOARD } from "../hal/boards";
import { ANY_BOARD_PINS, partsSchema } from "../hal/stm32f4/pins";
import { findWiringProblem } from "../hal/stm32f4/wires";
import { GYRO_CHIPS, RULES, STRATEGIES } from "./choices";
import { type Conflict, findConflicts } from "./conflicts";
import type { Robot, Settings } from "./robot";
import { sensorsSchema } from "./sensor-schema";
import { rangeSchema } from "./setting-schema";
import { type SettingInfo, SETTINGS } from "./settings";
import { type Shorthand, SHORTHAND_NAMES, SHORTHAND_SETTINGS, SHORTHAND_USES, withSensorList } from "./shorthand";

/** Raised only when a field changes its meaning, and then the earlier versions are still read. */
export const ROBOT_FILE_VERSION = 1;

function settingSchema(info: SettingInfo): z.ZodType<number> {
  return info.whenAbsent === undefined ? rangeSchema(info) : rangeSchema(info).default(info.whenAbsent);
}

const settings = Object.fromEntries(
  Object.entries({ ...SETTINGS, ...SHORTHAND_SETTINGS }).map(([field, info]) => [field, settingSchema(info)]),
);

const choice = <Name extends string>(names: readonly Name[], description: string): z.ZodOptional<z.ZodType<Name>> =>
  z
    .enum(names, `must be one of ${names.join(", ")}`)
    .optional()
    .meta({ description });

const fields = z.strictObject({
  $schema: z.string("must be text").optional().meta({ description: "Where an editor finds this schema." }),
  version: z
    .literal(ROBOT_FILE_VERSION, `must be ${ROBOT_FILE_VERSION}`)
    .meta({ description: "The version of this format." }),
  simulated: z
    .boolean("must be true or false")
    .optional()
    .meta({ description: "The figures were measured on a simulated robot, so flash refuses this file." }),
  partial: z
    .boolean("must be true or false")
    .optional()
    .meta({ description: "tune was interrupted, so the driving settings have not been checked." }),
  ...(settings as Record<keyof Settings | keyof Shorthand, z.ZodType<number>>),
  sensors: sensorsSchema.optional(),
  gyroChip: choice(GYRO_CHIPS, "The gyro, if gyroCountsPerDps is not 0; mpu6500 if absent."),
  strategy: choice(STRATEGIES, "How the robot searches; fastest if absent."),
  rules: choice(RULES, "The contest rules that the robot keeps to; japan if absent."),
  board: choice(BOARD_IDS, `The board that runs the firmware; ${DEFAULT_BOARD.id} if absent.`),
  pins: partsSchema(ANY_BOARD_PINS)
    .partial()
    .optional()
    .meta({ description: "The wiring, where it differs from the defaults." }),
});

/** A conflict over a sensor, laid on the setting that a file without a list would have to change. */
function inShorthand({ path, message }: Conflict): Conflict {
  const setting = SHORTHAND_USES.find(({ at, field }) => at === path[1] && field === path[2])?.setting;
  return setting
    ? { path: [setting], message: `${setting} puts its sensors outside the robot's outline` }
    : { path, message };
}

const withConflicts = (schema: typeof fields): typeof fields =>
  schema.superRefine(
    (written, context) => {
      const robot = withSensorList(written);
      for (const conflict of findConflicts(robot))
        context.addIssue({ code: "custom", ...(written.sensors ? conflict : inShorthand(conflict)) });
      // A robot that gives no pins may be one that is only simulated.
      const problem = robot.pins && findWiringProblem(robot);
      if (problem) context.addIssue({ code: "custom", ...problem });
    },
    { when: ({ issues }) => !issues.length },
  );

const SCHEMAS = new Map<unknown, typeof fields>(
  BOARDS.map(({ id, pins }) => [id, withConflicts(fields.extend({ pins: partsSchema(pins).partial().optional() }))]),
);

/** The pins that a file may name depend on its `board`. One that is not known is refused, with no blame on the pins. */
export const robotSchemaFor = (board: unknown = DEFAULT_BOARD.id): typeof fields => SCHEMAS.get(board) ?? fields;

/** A robot with whatever else its file holds. */
export type RobotFile = Robot &
  Pick<z.output<typeof fields>, "$schema" | "simulated" | "partial" | "strategy" | "rules" | "pins">;

/** For editors, which complete and explain the fields from it. */
export function robotJsonSchema(): z.core.JSONSchema.BaseSchema {
  const schema = z.toJSONSchema(fields, { io: "input", target: "draft-7" });
  return {
    ...schema,
    title: "Micromouse robot file",
    required: schema.required!.filter((name) => !(name in SHORTHAND_SETTINGS)),
    anyOf: [{ required: ["sensors"] }, { required: SHORTHAND_NAMES }],
  };
}
