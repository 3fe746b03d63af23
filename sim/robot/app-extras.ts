import type { Extras } from "../../firmware/app/options";
import { SETTING_NAMES } from "../../firmware/app/settings";
import type { RobotFile } from "./schema";
import { SETTINGS } from "./settings";

/** What the app needs of a robot file besides the kernel's settings. It is plain JSON. */
export function appExtras(robot: RobotFile): Extras {
  const { strategy = "fastest", rules = "japan", batteryLowVolts, batteryHighVolts, pins } = robot;
  const limits = SETTING_NAMES.map((name) => {
    const { min, max, whole } = SETTINGS[name];
    return whole ? [min, max, 1] : [min, max];
  });
  return {
    strategy,
    rules,
    limits: JSON.stringify(limits),
    rest: JSON.stringify({ batteryLowVolts, batteryHighVolts, pins }),
  };
}
