import { InputError } from "../maze/input-error";
import { outlineOf } from "../world/hull";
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

/** The robot, set for the cells that `--cell-mm` gives. */
export function withCellMm(robot: Robot, cellMm: number): Robot {
  const turningCircleMm = 2 * Math.max(...outlineOf(robot).map(([x, y]) => Math.hypot(x, y)));
  const leastMm = Math.ceil(turningCircleMm + robot.wallMm);
  if (cellMm < leastMm)
    throw new InputError(`--cell-mm ${cellMm} is too small: this robot needs ${leastMm} to turn round`);
  return { ...robot, cellMm };
}
