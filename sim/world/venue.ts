// How one maze, and the hall that it stands in, differ from the drawing.
import { Chance, Stream } from "./chance";

export interface Venue {
  /** Over the ring's, which is where a robot is calibrated. */
  gripFactor: number;
  brightness: number;
  /** Over the walls'. */
  postBrightness: number;
  ambientCounts: number;
  /** Bounds, drawn from anew for each wall, post, cell or panel. */
  brightnessSpread: number;
  wallShiftMm: number;
  gripSpread: number;
  stepMm: number;
}

/** `elsewhere` is a contest's hall. `ring` is the builder's own maze, and is drawn apart from it. */
export function drawVenue(seed: number, scale: number, cellMm: number, place: "usual" | "elsewhere" | "ring"): Venue {
  const chance = new Chance(seed, place === "ring" ? Stream.Ring : Stream.Venue);
  const away = place === "elsewhere" ? scale : 0;
  const size = cellMm / 180;
  return {
    gripFactor: 1 + away * chance.between(-0.12, 0.05),
    brightness: Math.max(0.05, 1 + away * chance.within(0.25)),
    postBrightness: Math.max(0.05, 1 + scale * chance.between(-0.5, 0.1)),
    ambientCounts: scale * chance.between(0, 600),
    brightnessSpread: scale * 0.12,
    wallShiftMm: scale * size * 0.7,
    gripSpread: scale * 0.05,
    // The ring is small enough for one board.
    stepMm: place === "ring" ? 0 : scale * size,
  };
}
