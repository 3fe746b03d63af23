// Writes docs/reference.md from the robot file's schema and the commands. The result is committed.
import { realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { Command, type Option } from "commander";
import { format } from "prettier";
import type { z } from "zod";
import { robotJsonSchema } from "../robot/schema";
import { RANGE_DEFAULTS, SENSOR_DEFAULTS, SETTINGS_OF_ANY_KIND, settingsOfKind } from "../robot/sensor-kinds";
import { GROUPS, type SettingInfo, SETTINGS } from "../robot/settings";
import { SHORTHAND_SETTINGS } from "../robot/shorthand";
import { addCommands } from "../tools/cli/commands/all";

export const REFERENCE_PATH = fileURLToPath(new URL("../docs/reference.md", import.meta.url));

type Schema = z.core.JSONSchema.JSONSchema;

const code = (text: unknown): string => `\`${text}\``;
const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");

function settingItem(
  name: string,
  { min, max, unit, meaning, whenAbsent }: SettingInfo,
  absent = `${whenAbsent ?? ""}`,
): string {
  const range = `${min} to ${max} ${unit}`.trim();
  return `${code(name)} (${range}${absent && `; default ${absent}`}): ${meaning}`;
}

const settingList = (settings: [string, SettingInfo][]): string =>
  list(settings.map(([name, info]) => settingItem(name, info)));

/** The fields that have no range. */
function otherFields({ properties }: Schema): string[] {
  return Object.entries(properties as Record<string, Schema>)
    .filter(([, { minimum }]) => minimum === undefined)
    .map(
      ([name, field]) =>
        `${code(name)}${field.enum ? ` (${field.enum.map(code).join(", ")})` : ""}: ${field.description}`,
    );
}

function sensorItem([name, info]: [string, SettingInfo]): string {
  const usual = SENSOR_DEFAULTS[name as keyof typeof SENSOR_DEFAULTS];
  const ofKinds = (["vl53l0x", "triangulator"] as const).flatMap((kind) => {
    const value = (RANGE_DEFAULTS[kind] as Record<string, unknown>)[name];
    return value !== usual && settingsOfKind(kind).some((used) => used === name) ? [`${value} for ${kind}`] : [];
  });
  return settingItem(name, info, [usual ?? [], ofKinds].flat().join(", "));
}

function describeSettings(): string[] {
  const schema = robotJsonSchema();
  const sensor = (schema.properties!.sensors as Schema).items as Schema;
  return [
    "## Settings",
    "A [robot file](formats.md#robot-files) must have each setting that has no default. `--set NAME=VALUE` and `mouse.set` change one.",
    ...GROUPS.flatMap((group) => [
      `### ${group}`,
      settingList(Object.entries(SETTINGS).filter(([, info]) => info.group === group)),
    ]),
    "### Other fields",
    list(otherFields(schema)),
    "### Each sensor",
    "Outside the file, these go by the sensor's name, as in `left.aimDeg`.",
    list([...otherFields(sensor), ...Object.entries(SETTINGS_OF_ANY_KIND).map(sensorItem)]),
    "### Two mirrored pairs",
    "In place of `sensors`, these describe `frontLeft`, `frontRight`, `sideLeft` and `sideRight`, lit by the emitters `front` and `side`. The console does not take them.",
    settingList(Object.entries(SHORTHAND_SETTINGS)),
  ];
}

function describeCommands(program: Command): string[] {
  const help = program.createHelp();
  const item = (option: Option): string =>
    `${code(option.flags)}: ${help.optionDescription(option).replace(homedir(), "~").replaceAll("\\\\", "/")}`;
  const options = program.commands.flatMap((command) => command.options);
  // A flag with two meanings is listed with each command, except where it has the commoner one.
  const uses = (option: Option): number => options.filter((other) => item(other) === item(option)).length;
  const commonest = new Map(options.toSorted((a, b) => uses(a) - uses(b)).map((option) => [option.long, option]));
  const repeated = [...commonest.values()].filter((option) => uses(option) > 1);
  const shared = new Set(repeated.map(item).sort());
  return [
    "## Commands",
    "Run each as `npx micromouse COMMAND`. All take `--help`, and `--version` prints the release. Results go to stdout, and messages to stderr.",
    "The exit status is 0 when done, 1 if a maze, the board or the task failed, and 2 for bad input or a failed write.",
    ...program.commands.flatMap((command) => {
      const common = command.options.filter((option) => shared.has(item(option))).map(({ long }) => code(long));
      const own = command.options.map(item).filter((text) => !shared.has(text));
      const given = command.registeredArguments.map((one) => `${code(one.name())}: ${help.argumentDescription(one)}`);
      const about = command.description().replace(/^./, (first) => first.toUpperCase());
      return [
        `### ${code(command.name())}`,
        `${about}.${common.length ? ` [Shared flags](#shared-flags): ${common.join(", ")}.` : ""}`,
        list([...given, ...own]),
      ];
    }),
    "### Shared flags",
    list([...shared]),
  ];
}

export async function generateReference(): Promise<string> {
  const program = new Command();
  await addCommands(program);
  const parts = [
    "# Reference",
    "<!-- Written by `npm run build:reference`. Do not edit. -->",
    ...describeSettings(),
    ...describeCommands(program),
  ];
  return format(parts.join("\n\n"), { filepath: REFERENCE_PATH });
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url))
  writeFileSync(REFERENCE_PATH, await generateReference());
