// A suction fan: a DC motor turns an impeller, which pumps against the air that leaks in under a skirt.
import type { Build } from "./build.js";
import type { Chassis } from "./chassis.js";
import { floorMmAt, type Venue } from "./venue.js";

/** Of `fanVolts`, what the windings take at full speed. The rest is the motor's own voltage. */
const WINDING_SHARE = 0.25;
/** The pressure that the leak costs on a flat floor, over what is left. It goes with the square of the gap. */
const LEAK = 0.4;
/** The skirt is an ellipse of this share of the outline, whose gap is felt at so many points. */
const SKIRT_SHARE = 0.75;
const SKIRT_POINTS = 12;
/** The time for the air under the robot to fill or empty. */
const PLENUM_SECONDS = 0.004;

/** In shares of their values at full speed. The air's drag goes with the square of the speed. */
const currentOf = (volts: number, speed: number): number =>
  Math.max(0, volts - (1 - WINDING_SHARE) * speed) / WINDING_SHARE;
const torqueOf = (volts: number, speed: number): number => currentOf(volts, speed) - speed * speed;

/** How long a rotor of unit inertia takes from rest to 63% of its speed. */
function unitLag(): number {
  let lag = 0;
  for (let percent = 0.5; percent < 63; percent++) lag += 0.01 / torqueOf(1, percent / 100);
  return lag;
}

export class Fan {
  duty = 0;
  /** As shares of their values at `fanVolts`. The second is of the battery's current. */
  speed = 0;
  drawShare = 0;
  rotorRad = 0;
  private pressure = 0;
  private readonly inertia: number;
  private readonly skirt: [aheadMm: number, leftMm: number][];

  constructor(
    private readonly build: Build,
    private readonly venue: Venue,
  ) {
    this.inertia = build.fanLagSeconds / unitLag();
    this.skirt = Array.from({ length: SKIRT_POINTS }, (_, at) => {
      const rad = (2 * Math.PI * at) / SKIRT_POINTS;
      const aheadMm = SKIRT_SHARE * Math.min(build.noseMm, build.tailMm) * Math.cos(rad);
      return [build.fanAheadMm + aheadMm, SKIRT_SHARE * build.halfWidthMm * Math.sin(rad)];
    });
  }

  /** Returns the downforce, over the robot's weight. */
  step(seconds: number, batteryVolts: number, chassis: Chassis): number {
    const { build } = this;
    const volts = (this.duty * batteryVolts) / build.fanVolts;
    this.speed += (torqueOf(volts, this.speed) * seconds) / this.inertia;
    this.drawShare = volts * currentOf(volts, this.speed);
    this.rotorRad += 2 * Math.PI * build.fanHz * this.speed * seconds;
    const opening = this.meanGapMm(chassis) / build.skirtGapMm;
    const settled = (this.speed ** 2 * (1 + LEAK)) / (1 + LEAK * opening ** 2);
    this.pressure += (settled - this.pressure) * (1 - Math.exp(-seconds / PLENUM_SECONDS));
    return build.downforceG * this.pressure;
  }

  /** As the body rises, rocks and crosses steps. The skirt bends where it meets the floor. */
  private meanGapMm({ xMm, yMm, headingRad, upMm, pitchRad, rollRad }: Chassis): number {
    const [cos, sin] = [Math.cos(headingRad), Math.sin(headingRad)];
    let sum = 0;
    for (const [aheadMm, leftMm] of this.skirt) {
      const floorMm = floorMmAt(this.venue, xMm + aheadMm * cos - leftMm * sin, yMm + aheadMm * sin + leftMm * cos);
      sum += Math.max(0, this.build.skirtGapMm + upMm - aheadMm * pitchRad + leftMm * rollRad - floorMm);
    }
    return sum / SKIRT_POINTS;
  }
}
