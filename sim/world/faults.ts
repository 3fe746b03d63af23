import type { Sensor } from "../../robot/robot";
import { facesAhead } from "../../robot/sensors";
import type { FaultName } from "../contest/contest-types";
import type { Heading } from "../maze/maze";
import type { Arena } from "./arena";
import { Chance, Stream } from "./chance";
import type { Held } from "./optics";
import { power } from "./trig";

const WRONG_SHARE = 0.01;
/** How far from the mouse, in half cells, a wall can be misread. No beam reads one further off. */
const SIGHT = 5;
const LATE_APP_SECONDS = 0.2;
export const DUST_GRIP = 0.5;
const LAMP_CELLS = 2;
const [LEAST_LAMP_COUNTS, MOST_LAMP_COUNTS] = [2500, 4000];
const ODD_SHARE = 0.2;
/** An odd wall is up to this many times brighter than it was, or dimmer. */
const ODD_FACTOR = 2.5;

/** A bad day. Where and when each fault strikes comes from the seed. */
export class Faults {
  /** What each sensor sees. Those that face ahead share one view. */
  readonly views: Held[];
  readonly lateSeconds: number;
  readonly deadSensor: number;
  readonly deadFromSeconds: number;
  readonly flatFromSeconds: number;
  /** The dusty cell, or -1. */
  readonly dustyCell: number;
  /** The ambient light that a lamp adds while the robot is in each cell, in a receiver's counts. */
  readonly lampCounts: Float32Array;
  private readonly misreading: boolean;
  private readonly chance: Chance;
  private observedFrom = -1;
  private observedAtSeconds = 0;

  /** `route` is where dust and a lamp will be in the way. */
  constructor(
    names: readonly FaultName[],
    seed: number,
    private readonly arena: Arena,
    route: readonly number[],
    sensors: Sensor[],
  ) {
    const chance = (this.chance = new Chance(seed, Stream.Faults));
    const from = (name: FaultName, seconds: number): number => (names.includes(name) ? seconds : Infinity);
    this.deadSensor = Math.floor(chance.between(0, sensors.length));
    this.deadFromSeconds = from("dead-sensor", chance.between(5, 20));
    this.flatFromSeconds = from("flat-battery", chance.between(5, 20));
    const dusty = route[Math.floor(chance.between(0.2, 0.8) * route.length)] ?? -1;
    this.dustyCell = names.includes("dust") ? dusty : -1;
    this.lateSeconds = names.includes("late-app") ? LATE_APP_SECONDS : 0;
    this.lampCounts = new Float32Array(arena.maze.walls.length);
    if (names.includes("lamp")) this.drawLamp(new Chance(seed, Stream.Lamp), route);
    if (names.includes("odd-walls")) this.drawOddWalls(new Chance(seed, Stream.OddWalls));
    this.misreading = names.includes("wrong-readings");
    const newView = (): Held => (this.misreading ? arena.optics.hold(arena.surfaces) : arena.surfaces);
    const ahead = newView();
    this.views = sensors.map((sensor) => (facesAhead(sensor) ? ahead : newView()));
  }

  private drawLamp(chance: Chance, route: readonly number[]): void {
    const first = Math.max(1, Math.floor(chance.between(0.2, 0.8) * route.length));
    const counts = chance.between(LEAST_LAMP_COUNTS, MOST_LAMP_COUNTS);
    for (const cell of route.slice(first, first + LAMP_CELLS)) this.lampCounts[cell] = counts;
  }

  private drawOddWalls(chance: Chance): void {
    const { columns, surfaces } = this.arena;
    for (let spot = 0; spot < surfaces.length; spot++) {
      const isWall = (spot % columns) % 2 !== Math.floor(spot / columns) % 2;
      if (isWall && chance.unit() < ODD_SHARE)
        surfaces[spot] *= power(ODD_FACTOR * ODD_FACTOR, chance.unit()) / ODD_FACTOR;
    }
  }

  /** Makes one wall `factor` times as bright, on both faces. */
  tintWall(cell: number, heading: Heading, factor: number): void {
    const { columns, surfaces, maze } = this.arena;
    const centre = (2 * Math.floor(cell / maze.width) + 1) * columns + 2 * (cell % maze.width) + 1;
    surfaces[centre + [columns, 1, -columns, -1][heading]] *= factor;
  }

  /** An observation is one view of one wall from one cell, for a second at most. This draws which are wrong. */
  observeFrom(cell: number, seconds: number): void {
    if (!this.misreading || (cell === this.observedFrom && seconds < this.observedAtSeconds + 1)) return;
    this.observedFrom = cell;
    this.observedAtSeconds = seconds;
    const { columns, rows, surfaces, maze } = this.arena;
    const views = new Set(this.views);
    for (const view of views) view.set(surfaces);
    const centreX = 2 * (cell % maze.width) + 1;
    const centreY = 2 * Math.floor(cell / maze.width) + 1;
    for (let y = Math.max(0, centreY - SIGHT); y <= Math.min(rows - 1, centreY + SIGHT); y++) {
      for (let x = Math.max(0, centreX - SIGHT); x <= Math.min(columns - 1, centreX + SIGHT); x++) {
        if (x % 2 === y % 2) continue;
        for (const view of views) {
          if (this.chance.unit() < WRONG_SHARE) view[y * columns + x] = surfaces[y * columns + x] ? 0 : 1;
        }
      }
    }
  }
}
