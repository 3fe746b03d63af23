// A suction fan under the body.
import type { Robot } from "../../robot/robot";
import type { Chassis } from "./chassis";
import type { Floor } from "./floor";
import type { PartFlaws } from "./part-flaws";
import { power } from "./trig";

/** The air under the skirt takes about this long to follow its gap. */
const SEAL_SECONDS = 0.01;
/** A motor at rest draws this many times its running current. */
const INRUSH = 3;
/** Of the outline: where the skirt is. */
const SKIRT_SHARE = 0.7;
const STOPPED_SPEED = 1e-3;
const SPEED_STEPS = 512;

export class Fan {
  /** From 0 to 1. */
  duty = 0.0;
  /** As shares of their values at `fanVolts`. */
  speed = 0.0;
  current = 0.0;
  /** Over the robot's weight. */
  downforceG = 0.0;
  private seal = 1.0;
  /** The downforce on a flat floor, by the speed in steps. */
  private readonly suctionG: Float32Array;

  constructor(
    private readonly robot: Robot,
    private readonly flaws: PartFlaws,
    private readonly floor: Floor,
  ) {
    const steps = robot.downforceG ? (SPEED_STEPS * robot.batteryHighVolts) / robot.fanVolts + 2 : 0;
    this.suctionG = Float32Array.from(
      { length: steps },
      (_, step) => robot.downforceG * flaws.fanFactor * power(step / SPEED_STEPS, flaws.fanPower),
    );
  }

  /** How much the floor's steps open the gap under the skirt. */
  private gapMm({ xMm, yMm, cos, sin }: Chassis): number {
    const { floor, robot } = this;
    const along = (SKIRT_SHARE * (robot.noseMm + robot.tailMm)) / 2;
    const across = SKIRT_SHARE * robot.halfWidthMm;
    const rise = (east: number, north: number): number =>
      Math.abs(floor.heightMm(xMm + east, yMm + north) - floor.heightMm(xMm - east, yMm - north));
    return Math.max(rise(along * cos, along * sin), rise(-across * sin, across * cos));
  }

  step(body: Chassis, batteryVolts: number, dt: number): void {
    if (!this.suctionG.length || (!this.duty && !this.speed)) return;
    const { robot, flaws } = this;
    const wanted = (this.duty * batteryVolts) / robot.fanVolts;
    this.speed += ((wanted - this.speed) * dt) / (robot.fanLagSeconds * flaws.fanLagFactor + dt);
    if (!this.duty && this.speed < STOPPED_SPEED) this.speed = 0;
    this.current = wanted * (this.speed * this.speed + INRUSH * Math.max(0, wanted - this.speed));
    const seal = flaws.skirtGapMm / (flaws.skirtGapMm + this.gapMm(body));
    this.seal += ((seal - this.seal) * dt) / (SEAL_SECONDS + dt);
    this.downforceG = this.seal * this.suctionG[(this.speed * SPEED_STEPS + 0.5) | 0];
  }
}
