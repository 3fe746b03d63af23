// A robot in a venue, as the `Hardware` that the firmware runs on.
import type { Hardware } from "micromouse";
import type { Build } from "./build.js";
import { Chassis } from "./chassis.js";
import { type Dice, diceFor } from "./dice.js";
import { Fan } from "./fan.js";
import { Imu } from "./imu.js";
import { Receiver } from "./infrared.js";
import { type Gap, Outline } from "./outline.js";
import { Rangefinder } from "./rangefinder.js";
import type { Venue } from "./venue.js";

export const TICK_SECONDS = 0.001;

export class World implements Hardware {
  readonly chassis: Chassis;
  readonly fan: Fan;
  /** The speed at which the outline is touching a wall or a post, or 0. */
  touchMmPerSecond = 0;
  private readonly dice: Dice;
  private readonly outline: Outline;
  private readonly imu: Imu;
  private readonly sensors: (Receiver | Rangefinder)[];
  private duties = [0, 0];
  private batteryVolts: number;
  private touches: Gap[] = [];

  constructor(
    readonly build: Build,
    readonly venue: Venue,
    seed: number,
  ) {
    this.dice = diceFor("noise", seed);
    this.chassis = new Chassis(build, venue);
    this.outline = new Outline(build, venue);
    this.fan = new Fan(build, venue);
    this.imu = new Imu(build, this.dice);
    this.sensors = build.sensors.map(
      (sensor) => new (sensor.kind === "reflective" ? Receiver : Rangefinder)(sensor, venue, this.dice),
    );
    this.batteryVolts = build.batteryVolts;
    this.putInStart();
  }

  encoderCounts(side: 0 | 1): number {
    return this.chassis.encoderCounts(side);
  }

  gyroCounts(): number {
    return this.imu.gyroCounts;
  }

  accelerometerCounts(axis: number): number {
    return this.imu.accelerometerCounts(axis);
  }

  receiverCounts(sensor: number, litSeconds: number): number {
    return this.sensors[sensor].counts(this.chassis, litSeconds);
  }

  rangeMm(sensor: number): number | undefined {
    return (this.sensors[sensor] as Rangefinder).fetchMm();
  }

  batteryCounts(): number {
    return this.batteryVolts / this.build.batteryVoltsPerCount;
  }

  setMotors(left: number, right: number): void {
    this.duties = [left, right];
  }

  setFan(duty: number): void {
    this.fan.duty = duty;
  }

  /** By hand, so only roughly in the middle of the start cell and facing north. */
  putInStart(): void {
    const { plusMinus } = this.dice;
    const middleMm = (): number => this.venue.cellMm * (0.5 + plusMinus(0.015));
    this.chassis.place({ xMm: middleMm(), yMm: middleMm(), headingRad: Math.PI / 2 + plusMinus(0.035) });
    this.touches = [];
    this.touchMmPerSecond = 0;
  }

  /** One tick. */
  step(): void {
    const { build, chassis, fan } = this;
    const volts = this.duties.map((duty) => duty * (build.boostVolts || this.batteryVolts));
    const power = (side: number): number => volts[side] * (volts[side] - chassis.backVolts(side));
    const stallShare = (power(0) + power(1)) / (2 * build.driveLimitVolts ** 2);
    this.batteryVolts =
      build.batteryVolts - build.sagVolts * Math.max(0, stallShare) - build.fanSagVolts * fan.drawShare;
    if (build.downforceG) chassis.downforceG = fan.step(TICK_SECONDS, this.batteryVolts, chassis);

    chassis.step(TICK_SECONDS, volts, this.touches);
    this.touches = this.outline.gaps(chassis).filter(({ mm }) => mm < 0);
    this.touchMmPerSecond = Math.max(0, ...this.touches.map(({ xMm, yMm }) => chassis.mmPerSecond(xMm, yMm)));
    if (build.gyroCountsPerDps) this.imu.sample(chassis, fan);
    for (const sensor of this.sensors) if (sensor instanceof Rangefinder) sensor.step(1000 * TICK_SECONDS, chassis);
  }

  close(): void {
    this.chassis.close();
  }
}
