// How one seed's range sensors, fan and accelerometer differ from their description. Most ranges are assumptions.
import type { Robot } from "../../robot/robot";
import { Chance, Stream } from "./chance";

export interface RangeFlaws {
  offsetMm: number;
  scaleFactor: number;
  /** Added to the power of range that the reading goes with. */
  bend: number;
  beamFactor: number;
  periodFactor: number;
  /** How much longer a measurement takes at the end of its range. */
  slowingShare: number;
  /** Beyond this range, its reading falls again. */
  foldingMm: number;
  /** Added to the delay. */
  lateSeconds: number;
  noiseMm: number;
  noiseShare: number;
  /** The share of readings that are invalid for no reason. */
  dropShare: number;
}

export interface PartFlaws {
  /** By the sensor's place in the list. */
  ranges: RangeFlaws[];
  /** The floor's brightness, over a wall's. */
  floorBrightness: number;
  fanFactor: number;
  /** The power of its speed that the downforce goes with. */
  fanPower: number;
  fanLagFactor: number;
  /** A step in the floor of this height would halve the suction. */
  skirtGapMm: number;
  /** Rms, at full speed. */
  fanShakeDps: number;
  fanShakeG: number;
  /** Forwards, and to the left. */
  accelFactors: number[];
  /** Its own, and that of a chip that is not level. */
  accelBiasesG: number[];
  /** Rms, for each m/s. */
  accelShakeG: number;
  /** From the middle of the axle to the chip. */
  accelAheadMm: number;
  accelAsideMm: number;
  /** How far the chip is turned on its board. */
  accelSkewRad: number;
}

/** `scale` and `exact` are as for `drawImperfections`. */
export function drawPartFlaws(robot: Robot, seed: number, scale: number, exact: boolean): PartFlaws {
  const chance = new Chance(seed, Stream.Parts);
  const ownScale = exact || robot.measured ? 0 : scale;
  const guessScale = robot.measured ? 0 : scale;
  const factor = (spread: number, by = scale): number => Math.max(0.05, 1 + by * chance.within(spread));
  const size = robot.cellMm / 180;
  return {
    floorBrightness: scale * chance.between(0.03, 0.15),
    fanFactor: factor(0.1, ownScale),
    fanPower: 2 - Math.min(1, scale) * chance.between(0, 0.4),
    fanLagFactor: factor(0.25),
    skirtGapMm: size * chance.between(1.5, 3),
    fanShakeDps: scale * chance.between(5, 30),
    fanShakeG: scale * chance.between(0.2, 1),
    accelFactors: [factor(0.03), factor(0.03)],
    accelBiasesG: [scale * chance.within(0.08), scale * chance.within(0.08)],
    accelShakeG: scale * chance.between(0.1, 0.4),
    accelAheadMm: size * scale * chance.within(5),
    accelAsideMm: size * scale * chance.within(5),
    accelSkewRad: scale * chance.within(0.02),
    ranges: robot.sensors.map(({ kind }) => ({
      offsetMm: ownScale * chance.within(kind === "vl53l0x" ? 10 : 3),
      scaleFactor: factor(kind === "vl53l0x" ? 0.03 : 0.08, ownScale),
      bend: scale * chance.within(kind === "vl53l0x" ? 0.02 : 0.06),
      beamFactor: factor(0.2, guessScale),
      periodFactor: factor(kind === "vl53l0x" ? 0.1 : 0.22),
      lateSeconds: guessScale * chance.within(0.002),
      noiseMm: scale * chance.between(1, 2.5),
      noiseShare: scale * chance.between(0.01, 0.02),
      dropShare: kind === "vl53l0x" ? scale * chance.between(0, 0.01) : 0,
      slowingShare: kind === "vl53l0x" ? scale * chance.between(0, 0.65) : 0,
      foldingMm: kind === "vl53l0x" ? chance.between(250, 500) / Math.min(1, scale) : Infinity,
    })),
  };
}
