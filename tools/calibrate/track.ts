// Where the robot was at each row of the log. The track is cut into short legs. Each starts from a pose that is
// unknown, follows the wheels and the gyro, and should end near where the next one starts (multiple shooting).
import { Row } from "../../firmware/calibrate/format";
import type { Robot } from "../../robot/robot";
import type { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import type { Look } from "./log";

export const MM_PER_SECOND2_PER_G = 9810;
export const RAD_PER_DEG = Math.PI / 180;
const LEG_CELLS = 1.5;
/** Turning counts as the travel of a point this far out. */
const SWEEP_CELLS = 0.6;
/** How far the end of a leg may be from the start of the next. A bend taken fast is three times as doubtful. */
const WANDER_CELLS = 0.003;
const WANDER_RAD = { gyro: 0.002, wheels: 0.006 };
const TICK_SECONDS = 0.001;

/** What a row moves the robot by is linear in these. */
export const enum Term {
  /** The true travel and turn, over what the robot file makes of the counts. */
  Travel,
  Turn,
  /** With a gyro its bias in rad/s, and without it the curve from unequal wheels in rad/mm. */
  Drift,
  GyroDelaySeconds,
  SlipRadPerG,
  /** How much faster than the floor the tyres run, for each g of speeding up, and of speeding up a turn. */
  CreepPerG,
  TurnCreepPerG,
  Count,
}

export interface Place {
  look: Look;
  x: number;
  y: number;
  rad: number;
  mmPerSecond: number;
  radPerSecond: number;
  /** The index of its leg's x, which y and the heading follow. */
  leg: number;
  /** By `Term`: what one unit of it adds to this row's travel ahead, travel to the left and turn. */
  steps: Float64Array;
  /** By `Term`: the slopes of x, y and the heading. */
  slopes: Float64Array;
}

const wrapRad = (rad: number): number => rad - 2 * Math.PI * Math.round(rad / (2 * Math.PI));

function placesOf(robot: Robot, looks: Look[]): Place[] {
  const gyro = robot.gyroCountsPerDps > 0;
  const speeds = looks.map((look) => (((look.leftCounts + look.rightCounts) / 2) * robot.mmPerCount) / look.seconds);
  const rates = looks.map((look) =>
    gyro
      ? (look.gyroCounts / robot.gyroCountsPerDps) * RAD_PER_DEG
      : ((look.rightCounts - look.leftCounts) * robot.mmPerCount) / robot.trackMm / look.seconds,
  );
  /** From means over the rows on each side to the moment between them. */
  const atEnd = (means: number[], at: number): number => {
    const [before, after] = [Math.max(0, at), Math.min(looks.length - 1, at + 1)];
    const share = looks[before].seconds / (looks[before].seconds + looks[after].seconds);
    return means[before] + share * (means[after] - means[before]);
  };
  return looks.map((look, at) => {
    const [speed, rate, { seconds }] = [speeds[at], rates[at], look];
    const [mmPerSecond, radPerSecond] = [atEnd(speeds, at), atEnd(rates, at)];
    const [gained, swung] = [mmPerSecond - atEnd(speeds, at - 1), radPerSecond - atEnd(rates, at - 1)];
    const perG = Math.abs(speed) / MM_PER_SECOND2_PER_G;
    const steps = new Float64Array(3 * Term.Count);
    steps[3 * Term.Travel] = speed * seconds;
    // A sum of the gyro's readings runs half a tick ahead of their integral.
    steps[3 * Term.Turn + 2] = rate * seconds - (gyro ? (swung * TICK_SECONDS) / 2 : 0);
    steps[3 * Term.Drift + 2] = gyro ? seconds : speed * seconds;
    steps[3 * Term.GyroDelaySeconds + 2] = gyro ? swung : 0;
    steps[3 * Term.SlipRadPerG + 1] = -perG * speed * rate * seconds;
    steps[3 * Term.CreepPerG] = -perG * gained;
    steps[3 * Term.TurnCreepPerG + 2] = gyro ? 0 : -perG * swung;
    const slopes = new Float64Array(3 * Term.Count);
    return { look, x: 0, y: 0, rad: 0, mmPerSecond, radPerSecond, leg: 0, steps, slopes };
  });
}

export class Track {
  /** The index of the first `Term`. */
  readonly terms: number;
  readonly stretches: Place[][];
  private readonly values: number[];

  constructor(
    private readonly robot: Robot,
    looks: Look[][],
    unknowns: Unknowns,
  ) {
    const { cellMm } = robot;
    this.values = unknowns.values;
    this.terms = unknowns.add(1, 0.1);
    unknowns.add(1, 0.3);
    unknowns.add(0, robot.gyroCountsPerDps ? 0.2 : 0.03 / robot.trackMm);
    // Range sensors are late too, and little but the straights tells their delay from the gyro's.
    unknowns.add(robot.gyroDelayMs / 1000, 0.0007);
    unknowns.add(0.1, 0.2);
    unknowns.add(0, 0.1);
    unknowns.add(0, 0.1);
    this.stretches = looks.map((stretch) => placesOf(robot, stretch));
    for (const places of this.stretches) {
      let [leg, sweptMm] = [0, Infinity];
      for (const place of places) {
        const { pose, seconds } = place.look;
        sweptMm += (Math.abs(place.mmPerSecond) + SWEEP_CELLS * cellMm * Math.abs(place.radPerSecond)) * seconds;
        if (sweptMm > LEG_CELLS * cellMm) {
          [leg, sweptMm] = [unknowns.add(pose[0], cellMm / 4), 0];
          unknowns.add(pose[1], cellMm / 4);
          unknowns.add(pose[2], 0.5);
        }
        place.leg = leg;
      }
    }
    this.values[this.terms + Term.Turn] = this.turnScaleOfFilter();
  }

  /** The board's filter has already found how far the robot really turns, which a first guess needs. */
  private turnScaleOfFilter(): number {
    let [product, square] = [0, 1e-9];
    for (const places of this.stretches) {
      places.slice(1).forEach(({ look, steps }, before) => {
        product += steps[3 * Term.Turn + 2] * wrapRad(look.pose[2] - places[before].look.pose[2]);
        square += steps[3 * Term.Turn + 2] ** 2;
      });
    }
    return product / square;
  }

  term(term: Term): number {
    return this.values[this.terms + term];
  }

  /** Works out every place from the unknowns, and ties each leg to the next. */
  follow(equations: NormalEquations): void {
    const wanderRad = WANDER_RAD[this.robot.gyroCountsPerDps ? "gyro" : "wheels"];
    for (const places of this.stretches) {
      places.forEach((place, at) => {
        const { leg } = place;
        if (at) this.advance(places[at - 1], place);
        if (at && leg === places[at - 1].leg) return;
        const [x, y, rad] = this.values.slice(leg, leg + 3);
        [place.x - x, place.y - y, wrapRad(place.rad - rad)].forEach((gap, axis) => {
          if (!at) return;
          const doubt = place.look.kind === Row.FastLap ? 3 : 1;
          this.addSlopes(equations, { ...place, leg: places[at - 1].leg }, +(axis === 0), +(axis === 1), +(axis === 2));
          equations.slope(leg + axis, -1);
          equations.measure(-gap, (doubt * (axis < 2 ? WANDER_CELLS * this.robot.cellMm : wanderRad)) ** -2);
        });
        Object.assign(place, { x, y, rad }).slopes.fill(0);
      });
    }
  }

  private advance(from: Place, to: Place): void {
    const { steps, slopes } = to;
    let [ahead, aside, turn] = [0, 0, 0];
    for (let term = 0; term < Term.Count; term++) {
      const value = this.values[this.terms + term];
      ahead += value * steps[3 * term];
      aside += value * steps[3 * term + 1];
      turn += value * steps[3 * term + 2];
    }
    const cos = Math.cos(from.rad + turn / 2);
    const sin = Math.sin(from.rad + turn / 2);
    const east = ahead * cos - aside * sin;
    const north = ahead * sin + aside * cos;
    to.x = from.x + east;
    to.y = from.y + north;
    to.rad = from.rad + turn;
    for (let at = 0; at < 3 * Term.Count; at += 3) {
      const swing = from.slopes[at + 2] + steps[at + 2] / 2;
      slopes[at] = from.slopes[at] + steps[at] * cos - steps[at + 1] * sin - swing * north;
      slopes[at + 1] = from.slopes[at + 1] + steps[at] * sin + steps[at + 1] * cos + swing * east;
      slopes[at + 2] = from.slopes[at + 2] + steps[at + 2];
    }
  }

  /** The chain rule, for a prediction with these slopes by a place's x, y and heading. */
  addSlopes(equations: NormalEquations, place: Place, perX: number, perY: number, perRad: number): void {
    const { leg, slopes, x, y } = place;
    equations.slope(leg, perX);
    equations.slope(leg + 1, perY);
    equations.slope(leg + 2, perRad + perY * (x - this.values[leg]) - perX * (y - this.values[leg + 1]));
    for (let term = 0, at = 0; term < Term.Count; term++, at += 3)
      equations.slope(this.terms + term, perX * slopes[at] + perY * slopes[at + 1] + perRad * slopes[at + 2]);
  }
}
