// A ready-made range sensor. It gathers light from its whole cone for a whole period, and answers some time later.
import type { RangeSensor } from "../../robot/robot";
import type { Arena } from "./arena";
import type { Noise } from "./chance";
import type { Chassis } from "./chassis";
import type { Held } from "./optics";
import type { RangeFlaws } from "./part-flaws";
import { Sight } from "./sight";
import { power, RAD_PER_DEG } from "./trig";
import { MOST_RAYS, Row } from "./wasm/layout";

const RAYS = 11;
/** The world is looked at this many times in a measurement. */
const LOOKS = 3;
/** Of the cell. The cone is round, so beyond a short range some of it passes over the wall and some meets the floor. */
const WALL_HEIGHT_CELLS = 0.28;
const FLOOR_CELLS = 0.8;
/** The share of the cone that meets the floor, times the cosine that it meets it at. */
const FLOOR_SHARE = 0.04;
/** Past this, a white wall gives too little light for a reading. A triangulator's is a share of its `farthestMm`. */
const REACH_MM = 700;
const TRIANGULATOR_REACH = 2;
/** How fast a reading that has folded back falls with range. */
const FOLDED_SLOPE = 0.31;
/** The ambient light, in a receiver's counts, that doubles the noise. */
const NOISY_AMBIENT_COUNTS = 1500;
/** A lamp of this many counts doubles the light that a time-of-flight reading needs. */
const DAZZLING_COUNTS = 250;
const ADC_NOISE_COUNTS = 8;

export class Rangefinder extends Sight {
  /** The answer on show, in mm as the sensor believes them, and whether it has been fetched. */
  private answerMm = Infinity;
  private fetched = true;
  private waiting: { mm: number; atSeconds: number }[] = [];
  private looks = 0;
  private lookAtSeconds: number;
  /** Sums over this measurement: the light, and the light times what the sensor takes the mean of. */
  private light = 0.0;
  private moment = 0.0;
  private periodSeconds: number;
  private readonly shortestSeconds: number;
  private readonly latencySeconds: number;
  private readonly coneRad: number;

  constructor(
    private readonly sensor: RangeSensor,
    aimRad: number,
    private readonly flaws: RangeFlaws,
    private readonly hall: { slant: Held; floorBrightness: number; ambientCounts: number; noise: Noise },
    arena: Arena,
  ) {
    const coneRad = flaws.beamFactor * sensor.beamDeg * RAD_PER_DEG;
    super(sensor, aimRad, coneRad, RAYS, hall.slant, arena);
    this.coneRad = coneRad;
    this.periodSeconds = this.shortestSeconds = (flaws.periodFactor * sensor.periodMs) / 1000;
    // An analog output is held for a period, which makes it half a period later again.
    const inherentMs = sensor.kind === "triangulator" ? sensor.periodMs : sensor.periodMs / 2;
    this.latencySeconds = Math.max(0, (sensor.delayMs - inherentMs) / 1000 + flaws.lateSeconds);
    this.lookAtSeconds = this.periodSeconds * (1 + Math.abs(hall.noise.next()));
  }

  /** The light from a white wall, square on. */
  private lightFrom(mm: number): number {
    return Math.min(1, (WALL_HEIGHT_CELLS * this.arena.cellMm) / (this.coneRad * mm)) / (mm * mm);
  }

  /** Time of flight averages ranges. Triangulation averages where the spot falls, which goes with their inverse. */
  private averaged(value: number): number {
    return this.sensor.kind === "triangulator" ? 1 / value : value;
  }

  private gather(light: number, mm: number): void {
    this.light += light / LOOKS;
    this.moment += (light * this.averaged(mm)) / LOOKS;
  }

  private look(body: Chassis, surfaces: Held): void {
    const { beam, hall } = this;
    this.cast(body, surfaces);
    for (let ray = 0; ray < RAYS; ray++) {
      const mm = Math.max(1, beam[Row.Mm * MOST_RAYS + ray]);
      this.gather(beam[Row.Light * MOST_RAYS + ray] * this.lightFrom(mm), mm);
    }
    const floorMm = (FLOOR_CELLS * this.arena.cellMm * 25 * RAD_PER_DEG) / this.coneRad;
    if (this.rangeMm > floorMm) this.gather((FLOOR_SHARE * hall.floorBrightness) / (floorMm * floorMm), floorMm);
  }

  private conclude(lampCounts: number): number {
    const { sensor, flaws, hall } = this;
    const { nearestMm } = sensor;
    const dropped = Math.abs(hall.noise.next()) < 1.25 * flaws.dropShare;
    const reachMm = sensor.kind === "triangulator" ? TRIANGULATOR_REACH * sensor.farthestMm : REACH_MM;
    const dazzle = sensor.kind === "triangulator" ? 1 : 1 + lampCounts / DAZZLING_COUNTS;
    if (dropped || this.light < dazzle * this.lightFrom(reachMm)) return Infinity;
    let mm = this.averaged(this.moment / this.light);
    mm = Math.min(mm, flaws.foldingMm - FOLDED_SLOPE * (mm - flaws.foldingMm));
    // Too near, a time-of-flight sensor levels off, and a triangulator's spot leaves its detector and reads far.
    if (mm < nearestMm && sensor.kind === "triangulator") mm = (nearestMm * nearestMm * nearestMm) / (mm * mm);
    else if (mm < nearestMm) mm += ((nearestMm - mm) * (nearestMm - mm)) / (1.5 * nearestMm);
    const noiseMm =
      (flaws.noiseMm + flaws.noiseShare * mm) * (1 + (hall.ambientCounts + lampCounts) / NOISY_AMBIENT_COUNTS);
    const bent = mm * power(mm / (this.arena.cellMm / 2), flaws.bend);
    const scaled = bent * sensor.rangeScale * flaws.scaleFactor;
    return Math.max(1, scaled + sensor.offsetMm + flaws.offsetMm + noiseMm * hall.noise.next());
  }

  /** Without `surfaces` it sees nothing. */
  follow(seconds: number, body: Chassis, lampCounts: number, surfaces?: Held): void {
    if (seconds >= this.lookAtSeconds) {
      const gapSeconds = this.periodSeconds / LOOKS;
      this.lookAtSeconds += gapSeconds;
      if (surfaces) this.look(body, surfaces);
      if (++this.looks % LOOKS === 0) {
        const mm = this.conclude(lampCounts);
        this.waiting.push({ mm, atSeconds: seconds + gapSeconds / 2 + this.latencySeconds });
        this.periodSeconds =
          this.shortestSeconds * (1 + this.flaws.slowingShare * Math.min(1, mm / this.sensor.farthestMm));
        this.light = this.moment = 0;
      }
    }
    if (!this.waiting.length || seconds < this.waiting[0].atSeconds) return;
    this.answerMm = this.waiting.shift()!.mm;
    this.fetched = false;
  }

  /** As `Hardware.rangeMm`. */
  fetchMm(): number | undefined {
    if (this.fetched) return undefined;
    this.fetched = true;
    return this.answerMm;
  }

  /** A triangulator's output, which holds until the next measurement. */
  outputCounts(): number {
    const { counts, strayCounts, referenceMm, offsetMm } = this.sensor;
    const held = strayCounts + ((counts - strayCounts) * (referenceMm + offsetMm)) / this.answerMm;
    return held + ADC_NOISE_COUNTS * this.hall.noise.next();
  }
}
