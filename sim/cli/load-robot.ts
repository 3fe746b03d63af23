import { InputError } from "../maze/input-error";
import { PRESETS } from "../world/presets";
import type { Robot } from "../world/robot";

export const PRESET_NAMES = Object.keys(PRESETS);

/** The robot that `--robot` names. */
export function loadRobot(name: string): Robot {
  if (!PRESET_NAMES.includes(name)) {
    throw new InputError(`no robot is called "${name}": choose from ${PRESET_NAMES.join(", ")}`);
  }
  return PRESETS[name as keyof typeof PRESETS];
}
