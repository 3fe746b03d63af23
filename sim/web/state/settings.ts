import { computed, signal } from "@preact/signals";
import type { RobotFile } from "../../../robot/schema";
import { DEFAULT_LOOK, DEFAULT_TUNING, type Look, type Tuning } from "./case";
import { change } from "./history";

export const tuning = signal(DEFAULT_TUNING);
export const look = signal(DEFAULT_LOOK);

/** As a robot file, which cannot hold a user's own strategy. */
export const tunedRobot = computed((): RobotFile => {
  const { robot, strategy, rules } = tuning.value;
  return { ...robot, strategy: strategy === "own" ? robot.strategy : strategy, rules };
});

export const retune = (part: Partial<Tuning>): void => change(tuning, { ...tuning.value, ...part });
export const restyle = (part: Partial<Look>, continuing = false): void =>
  change(look, { ...look.value, ...part }, continuing);

/** How much time the plots show. */
export const pageSeconds = signal(5);

export const LAYERS = {
  flood: "Flood values",
  plan: "Planned line",
  trail: "Trail",
  beams: "Sensor beams",
  estimate: "Estimated pose",
  ghost: "Ghost of the last settings",
};

export type Layer = keyof typeof LAYERS;
export const hiddenLayers = signal<readonly Layer[]>([]);
