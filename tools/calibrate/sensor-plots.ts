// Each wall sensor's part of the report.
import { Row } from "../../firmware/calibrate/format";
import { escapeHtml, plotFit, type Point } from "../bench/plots";
import type { Eye } from "./eye";
import type { RingFit } from "./fit-ring";
import { readingSquareOn } from "./measured-robot";
import type { Rangefinder } from "./rangefinder";
import { outlierShare } from "./ring-findings";
import { RAD_PER_DEG } from "./track";

/** A reading is plotted against range and angle if one wall gave this much of it. */
const ONE_WALL_SHARE = 0.95;
const STEEPEST_SINE = 0.87;
const CURVE_POINTS = 60;
/** Enough for two turns.  */
const SPIN_READINGS = 150;

export const plots = (figures: string[]): string => `<div class="plots">${figures.join("\n")}</div>`;
const curve = (from: number, to: number, y: (x: number) => number): Point[] =>
  Array.from({ length: CURVE_POINTS + 1 }, (_, at) => from + ((to - from) * at) / CURVE_POINTS).map((x) => [x, y(x)]);

/** Each plot takes the fit's word for everything but its own axis. */
export function eyePlots(ring: RingFit, eye: Eye): string {
  const stray = eye.value(eye.strayCounts);
  const clear = eye.sightings.filter(({ share, wall }) => share > ONE_WALL_SHARE && wall >= 0);
  const over = (at: number): number =>
    (clear[at].counts - clear[at].floorCounts) / (clear[at].predicted - clear[at].floorCounts);
  const byRange = clear.flatMap(({ mm, sine }, at): Point[] =>
    sine < STEEPEST_SINE && mm < 5 * ring.optics.referenceMm
      ? [[mm, stray + over(at) * (readingSquareOn(ring, eye, mm) - stray)]]
      : [],
  );
  const byAngle = clear.flatMap(({ mm, sine, saturated }, at): Point[] =>
    !saturated && mm < 2.5 * ring.optics.referenceMm
      ? [[Math.asin(sine) / RAD_PER_DEG, over(at) * eye.slant.at(sine)]]
      : [],
  );
  const ranges = byRange.map(([mm]) => mm);
  const rangeCurve = curve(Math.min(...ranges), Math.max(...ranges), (mm) => readingSquareOn(ring, eye, mm));
  const angleCurve = curve(0, 80, (deg) => eye.slant.at(Math.sin(deg * RAD_PER_DEG)));
  const places = ring.track.stretches.flat();
  const spins = eye.sightings.filter(
    (_, at) => at < ring.track.stretches[0].length && places[at].look.kind === Row.Spins,
  );
  const saturated = eye.sightings.filter((sighting) => sighting.saturated).length;
  const summary =
    `${eye.sightings.length} readings, of which ${saturated} were too bright to use. ` +
    `${(100 * outlierShare(eye)).toFixed(1)}% of the rest are far from the fit.`;
  return `<h2>${escapeHtml(eye.sensor.name)}</h2><p>${summary}</p>${plots([
    plotFit(["Curve, square on", "mm", "counts"], byRange, [rangeCurve]),
    plotFit(["At a slant", "° from square on", "share of the light"], byAngle, [angleCurve]),
    plotFit(
      ["Spinning: aim, beam and place", "row", "counts"],
      spins.map(({ counts }, row) => [row, counts]),
      [spins.map(({ predicted }, row) => [row, predicted])],
    ),
  ])}`;
}

export function rangefinderPlots(finder: Rangefinder): string {
  const { rangings, sensor } = finder;
  const unit = sensor.kind === "vl53l0x" ? "mm" : "counts";
  const valid = rangings.filter((ranging) => ranging.valid);
  const used = valid.filter(({ inReach }) => inReach);
  const spins = valid.filter(({ place }) => place.look.kind === Row.Spins).slice(0, SPIN_READINGS);
  const ranges = used.map(({ mm }) => mm);
  const summary =
    `${rangings.length} readings, of which ${used.length} were valid and of a wall in its reach. ` +
    `${(100 * outlierShare(finder)).toFixed(1)}% of those are far from the fit.`;
  return `<h2>${escapeHtml(sensor.name)}</h2><p>${summary}</p>${plots([
    plotFit(
      ["Offset and scale", "true mm", unit],
      valid.flatMap(({ mm, share, reading }): Point[] => (share > ONE_WALL_SHARE ? [[mm, reading]] : [])),
      [curve(Math.min(...ranges), Math.max(...ranges), (mm) => finder.readingAt(mm))],
    ),
    plotFit(
      ["Spinning: aim, beam and delay", "reading", unit],
      spins.map(({ reading }, at) => [at, reading]),
      [spins.map(({ predicted }, at) => [at, predicted])],
    ),
  ])}`;
}
