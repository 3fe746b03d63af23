import type { JSX } from "preact";
import { checkRobot } from "../../../robot/file";
import { PRESETS } from "../../../robot/presets";
import type { Robot, Sensor } from "../../../robot/robot";
import { SETTINGS_OF_ANY_KIND, settingsOfKind } from "../../../robot/sensor-kinds";
import { withChanges } from "../../../robot/sensors";
import { GROUPS, ROBOT_FIELDS, type SettingInfo, SETTINGS } from "../../../robot/settings";
import { maze } from "../state/board";
import { type PresetName, wiredParts } from "../state/case";
import { attempt } from "../state/notice";
import { isSetFor, settingsFor } from "../state/robot-maze";
import { saveRobot } from "../state/save";
import { retune, tuning } from "../state/settings";
import { CheckField, ChoiceField, titled } from "./fields";
import { IconButton } from "./icons";
import { NumberField, refusedFields } from "./number-field";

/** What is tuned most comes first. */
const GROUP_ORDER = [...new Set(["Driving", "Control", "Route", ...GROUPS])];

interface SettingProps {
  /** A robot's setting, or a sensor's as `frontLeft.aimDeg`. */
  name: string;
  info: SettingInfo;
  value: number;
  /** The preset's. */
  usual?: number;
}

function Setting({ name, info, value, usual = value }: SettingProps): JSX.Element {
  const set = (to: number): void => retune({ robot: checkRobot(withChanges(tuning.value.robot, { [name]: to })) });
  const reset = (): unknown => attempt("Not changed back", () => set(usual));
  const [label, { unit, meaning }] = [name.split(".").at(-1)!, info];
  return (
    <NumberField {...{ label, name, value, unit, meaning }} range={info} onChange={set}>
      {value !== usual && <IconButton icon="undo" label={`Back to ${usual}`} onClick={reset} />}
    </NumberField>
  );
}

const drawSetting = (setting: SettingProps): JSX.Element => <Setting key={setting.name} {...setting} />;

function Changed({ settings }: { settings: SettingProps[] }): JSX.Element | null {
  const changed = settings.filter(({ value, usual = value }) => value !== usual).length;
  return changed ? <span class="count">{changed} changed</span> : null;
}

/** They are marked against the preset's sensor of the same name and kind, if it has one. */
function settingsOf(sensor: Sensor, preset: Robot): SettingProps[] {
  const usual = preset.sensors.find(({ name, kind }) => name === sensor.name && kind === sensor.kind);
  return settingsOfKind(sensor.kind).map((field) => ({
    name: `${sensor.name}.${field}`,
    info: SETTINGS_OF_ANY_KIND[field],
    value: sensor[field]!,
    usual: usual?.[field],
  }));
}

const SensorSettings = ({ sensor, settings }: { sensor: Sensor; settings: SettingProps[] }): JSX.Element => (
  <details class="sensor">
    <summary>
      {sensor.name} <small>{sensor.kind}</small> <Changed settings={settings} />
    </summary>
    {settings.map(drawSetting)}
  </details>
);

function TakeMaze(): JSX.Element {
  const { robot } = tuning.value;
  const wanted = settingsFor(maze.value);
  return (
    <button
      class="wide"
      disabled={!wanted || isSetFor(robot, maze.value)}
      title={wanted ? undefined : "A robot file can hold only a rectangular goal"}
      onClick={() => attempt("Not changed", () => retune({ robot: checkRobot({ ...robot, ...wanted }) }))}
    >
      Use the maze on show
    </button>
  );
}

export function RobotPanel(): JSX.Element {
  const { robot, trueRobot, asBuilt } = tuning.value;
  const usual = PRESETS[tuning.value.preset];
  const choose = (preset: PresetName): void => {
    const chosen = { ...robot, ...PRESETS[preset], gyroChip: PRESETS[preset].gyroChip };
    // The pins belong to the user's board, whichever preset drives it, unless that has other parts.
    const pins = wiredParts(chosen) === wiredParts(robot) ? robot.pins : undefined;
    retune({ preset, robot: { ...chosen, simulated: undefined, pins } });
  };
  return (
    <>
      <section>
        <ChoiceField<PresetName>
          label="Start from"
          value={tuning.value.preset}
          choices={titled(Object.keys(PRESETS))}
          meaning="Or open a robot file. A change reruns the same seed against a ghost of the last settings."
          onChange={choose}
        />
        <button class="wide" onClick={() => saveRobot(refusedFields.value)}>
          Save robot file
        </button>
        <CheckField
          label="As built"
          value={!!asBuilt}
          meaning="Draws the true robot from the seed, as a ruler and a data sheet would leave it."
          onChange={(checked) => retune({ asBuilt: checked || undefined })}
        />
        {trueRobot && (
          <button class="wide" onClick={() => retune({ trueRobot: undefined })}>
            Drop the true robot, and build the world from these settings
          </button>
        )}
      </section>
      {GROUP_ORDER.map((group, at) => {
        const settings = ROBOT_FIELDS.filter((name) => SETTINGS[name].group === group).map((name) => ({
          name,
          info: SETTINGS[name],
          value: robot[name],
          usual: usual[name],
        }));
        const sensors = group === "Sensors" ? robot.sensors : [];
        return (
          <details open={at === 0}>
            <summary>
              {group} <Changed settings={[...settings, ...sensors.flatMap((sensor) => settingsOf(sensor, usual))]} />
            </summary>
            {group === "Maze" && <TakeMaze />}
            {settings.map(drawSetting)}
            {sensors.map((sensor) => (
              <SensorSettings key={sensor.name} sensor={sensor} settings={settingsOf(sensor, usual)} />
            ))}
          </details>
        );
      })}
    </>
  );
}
