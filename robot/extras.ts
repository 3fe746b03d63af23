import type { RulesName } from "./choices";

/**
 * A sensor's values by `SensorField`, then its name. A reflective sensor's end with its group. A value may name the
 * setting that holds it, perhaps after a minus.
 */
export type SensorRow = (number | string)[];

/** What the app needs of a robot file besides the kernel's settings. It is plain JSON. */
export interface RobotExtras {
  strategy: string;
  rules: RulesName;
  /**
   * JSON, since text stays in flash: `[least, most]` for each setting, with a third item if it must be whole, or 0 if
   * the list of sensors overrides it. With a list, those of a sensor's settings follow.
   */
  limits: string;
  /** JSON: a `SensorRow` for each sensor. */
  sensors: string;
  /** Whether the robot file has a list of sensors. */
  listed: boolean;
  /** JSON: the fields of the robot file that the app only keeps for `pull`. */
  rest: string;
}
