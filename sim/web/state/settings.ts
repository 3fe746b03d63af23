import { signal } from "@preact/signals";
import { DEFAULT_LOOK, DEFAULT_TUNING, type Look, type Tuning } from "./case";

export const tuning = signal(DEFAULT_TUNING);
export const look = signal(DEFAULT_LOOK);

export const retune = (change: Partial<Tuning>): void => void (tuning.value = { ...tuning.value, ...change });
export const restyle = (change: Partial<Look>): void => void (look.value = { ...look.value, ...change });

export const LAYERS = {
  flood: "Flood values",
  plan: "Planned line",
  trail: "Trail",
  beams: "IR beams",
  estimate: "Estimated pose",
  ghost: "Ghost of the last settings",
};

export type Layer = keyof typeof LAYERS;
export const hiddenLayers = signal<readonly Layer[]>([]);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
export const dark = signal(systemIsDark.matches);
systemIsDark.onchange = ({ matches }): boolean => (dark.value = matches);
