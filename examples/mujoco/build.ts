// The true robot, as plain data: what its file says, or what a builder with a ruler and a data sheet ends up with.
import { type FullRobot, type Sensor, sensorsOf } from "micromouse";
import { type Dice, diceFor } from "./dice.js";
import { SKID_FRICTION, SKID_REACH } from "./model.js";

export interface BuiltSensor extends Sensor {
  /** The echo goes with the cosine of the angle to the wall, to this power. */
  cosinePower: number;
  /** What the glint adds, square on. */
  gloss: number;
  noiseCounts: number;
  /** Above the floor. Only a range sensor's cone is wide enough for that to matter. */
  upMm: number;
}

/**
 * The settings are the true ones, and `gripG` is the tyres' coefficient of friction. The shares of it for speeding up and
 * braking are not read: they follow from the centre of mass.
 */
export interface Build extends FullRobot {
  sensors: BuiltSensor[];
  /** How much larger the left wheel is than the mean, and the right one smaller. */
  wheelMismatchShare: number;
  /** The same for the motors' speed per volt. */
  motorMismatchShare: number;
  /** The rotors' part of the inertia, driving straight. */
  rotorShare: number;
  /** The gears' free play, at the tyre. */
  backlashMm: number;
  /** The tyres' slip angle at the limit of grip. With 0 they have MuJoCo's own friction. */
  slipDeg: number;
  massUpMm: number;
  massAheadMm: number;
  gyroBiasDps: number;
  /** The gyro's noise at 1 m/s. It grows with speed. */
  gyroShakeDps: number;
  batteryVolts: number;
  /** From the middle of the axle to the gyro's chip, and what its accelerometer reads at rest. */
  chipAheadMm: number;
  chipLeftMm: number;
  accelBiasG: number;
  /** From the axle forward to the middle of the fan's skirt, and the gap under that on a flat floor. */
  fanAheadMm: number;
  skirtGapMm: number;
  /** Its turns a second at `fanVolts`, and what its rotor's want of balance then does to the gyro, at the peaks. */
  fanHz: number;
  fanShakeDps: number;
}

/** A robot that is just what its file says, and middling in what a file cannot say. */
export function asItStands(robot: FullRobot): Build {
  // By moments about the tyres, the height at which the rear skid leaves them the file's grip for speeding up.
  const aheadG = robot.aheadGripShare * robot.gripG;
  const onSkidShare = (robot.gripG - aheadG) / (robot.gripG + SKID_FRICTION);
  const massAheadMm = -1;
  const massUpMm = (onSkidShare * SKID_REACH * robot.tailMm + massAheadMm) / aheadG;
  return {
    ...robot,
    sensors: sensorsOf(robot).map((sensor) => ({ ...sensor, cosinePower: 1.1, gloss: 0.2, noiseCounts: 4, upMm: 22 })),
    wheelMismatchShare: 0,
    motorMismatchShare: 0,
    rotorShare: 0.2,
    backlashMm: 0.35,
    slipDeg: robot.slipDeg || 6.5,
    massUpMm: Math.max(0, massUpMm),
    massAheadMm,
    gyroBiasDps: 0.5,
    gyroShakeDps: 25,
    batteryVolts: (robot.batteryLowVolts + robot.batteryHighVolts) / 2,
    chipAheadMm: 0,
    chipLeftMm: 0,
    accelBiasG: 0.03,
    fanAheadMm: 0,
    skirtGapMm: 1,
    fanHz: 650,
    fanShakeDps: 25,
  };
}

/** A ready-made sensor is nearer to its data sheet than a builder's own circuit is to a guess. */
function rangingAsBuilt(sensor: Sensor, { between }: Dice): Partial<Sensor> {
  const analog = sensor.kind === "triangulator";
  return {
    counts: sensor.counts * between(0.85, 1.15),
    strayCounts: sensor.strayCounts,
    offsetMm: sensor.offsetMm + (analog ? between(-5, 5) : between(-10, 25)),
    rangeScale: sensor.rangeScale! * between(0.95, 1.05),
    beamDeg: sensor.beamDeg * between(0.8, 1.2),
    periodMs: sensor.periodMs! * between(0.9, 1.1),
    delayMs: sensor.delayMs! + between(-2, 3),
  };
}

/** One of the robots that this file might have been written for. */
export function asBuilt(robot: FullRobot, seed: number): Build {
  const { between, plusMinus } = diceFor("robot", seed);
  const parts = diceFor("parts", seed);
  const off = (value: number, share: number): number => value * (1 + plusMinus(share));
  // The ranges are for a classic mouse.
  const size = robot.cellMm / 180;
  return {
    ...robot,
    mmPerCount: off(robot.mmPerCount, 0.03),
    trackMm: robot.trackMm * between(0.92, 1.15),
    mmPerVoltSecond: off(robot.mmPerVoltSecond, 0.25),
    driveLagSeconds: off(robot.driveLagSeconds, 0.25),
    turnLagSeconds: off(robot.turnLagSeconds, 0.25),
    frictionVolts: off(robot.frictionVolts, 0.25),
    gripG: robot.gripG * between(0.75, 1.15),
    gyroCountsPerDps: off(robot.gyroCountsPerDps, 0.02),
    wheelMismatchShare: plusMinus(0.003),
    motorMismatchShare: plusMinus(0.03),
    rotorShare: between(0.1, 0.3),
    backlashMm: between(0.1, 0.6),
    slipDeg: between(3, 10),
    massUpMm: size * between(8, 18),
    massAheadMm: size * plusMinus(3),
    gyroDelayMs: robot.gyroDelayMs + between(0, 1),
    gyroBiasDps: plusMinus(1),
    gyroShakeDps: between(5, 50),
    batteryVolts: between(robot.batteryLowVolts, robot.batteryHighVolts),
    accelCountsPerG: robot.accelCountsPerG * parts.between(0.97, 1.03),
    chipAheadMm: size * parts.plusMinus(8),
    chipLeftMm: size * parts.plusMinus(8),
    accelBiasG: parts.plusMinus(0.08),
    downforceG: robot.downforceG * parts.between(0.75, 1.25),
    fanLagSeconds: robot.fanLagSeconds * parts.between(0.75, 1.25),
    fanSagVolts: robot.fanSagVolts * parts.between(0.75, 1.25),
    fanAheadMm: size * parts.plusMinus(3),
    skirtGapMm: size * parts.between(0.8, 1.5),
    fanHz: parts.between(500, 800),
    fanShakeDps: parts.between(10, 40),
    sensors: sensorsOf(robot).map((sensor) => ({
      ...sensor,
      xMm: sensor.xMm + size * plusMinus(3),
      yMm: sensor.yMm + size * plusMinus(3),
      aimDeg: sensor.aimDeg + plusMinus(4),
      counts: off(sensor.counts, 0.4),
      offsetMm: size * between(5, 45),
      strayCounts: between(0, 150),
      beamDeg: between(6, 20),
      saturationCounts: between(3100, 4095),
      cosinePower: between(0.7, 1.5),
      gloss: between(0, 0.4),
      noiseCounts: between(2, 7),
      upMm: size * parts.between(15, 28),
      ...(sensor.kind !== "reflective" && rangingAsBuilt(sensor, parts)),
    })),
  };
}
