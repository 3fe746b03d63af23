// What is wrong with a log or a fit, and what to do about it.
import { Ranged } from "../../firmware/calibrate/format";
import type { Robot, Sensor } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";
import { stopCause } from "../../sim/contest/verdict";
import { PUSHES } from "./drive-model";
import type { DriveFit } from "./fit-drive";
import type { FanFit } from "./fit-fan";
import type { Log, Look } from "./log";
import { quantile, shareOf } from "../../sim/fit/statistics";

export interface Finding {
  /** After an error no robot file is made. */
  grade: "error" | "warning";
  about: "setup" | "drive" | "blind" | "saturated" | "curve" | "maze" | "size" | "wheels" | "motors" | "grip" | "fan";
  text: string;
}

export const error = (about: Finding["about"], text: string): Finding => ({ grade: "error", about, text });
export const warning = (about: Finding["about"], text: string): Finding => ({ grade: "warning", about, text });
export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const CHECK_RING =
  "Build the ring as the manual draws it, and put the robot in the middle of the south-west cell, facing north";
export const RUN_SETUP = "Run `micromouse setup`";

/** What the kernel's survey found to disagree. */
const SETUP_STOPS = {
  "setup-wheels": "a motor or an encoder is reversed, swapped or dead",
  "setup-gyro": "the chip is turned round, or mmPerCount or trackMm is wrong",
  "setup-motors": "the robot file's motors or its mmPerCount are wrong",
  "setup-sensors": "two sensors are swapped, or mmPerCount is wrong",
};
/** A mistake in the robot may be the true cause of these. */
const ASTRAY_STOPS: Record<string, Finding> = {
  ...Object.fromEntries(
    Object.entries(SETUP_STOPS).map(([fault, text]) => [
      fault,
      error("setup", `It stopped for ${stopCause(fault)}: ${text}. ${RUN_SETUP}.`),
    ]),
  ),
  "wrong-maze": error("maze", `It saw a wall across its way. ${CHECK_RING}.`),
  lost: error(
    "maze",
    `It did not get where it meant to. ${CHECK_RING}. If all that is right, run \`micromouse setup\`.`,
  ),
  lifted: error("maze", `It saw no walls, as if it had been lifted or its wheels were spinning. ${CHECK_RING}.`),
  collision: error(
    "drive",
    `It did not move as its volts should have made it. Unless you saw it hit something, the robot file is wrong about its motors or its wheels. ${RUN_SETUP}.`,
  ),
  skid: error("drive", `Its tyres slid. Clean them and the floor. If it happens again, lower gripG.`),
  stall: error(
    "drive",
    `A driven wheel did not turn. Unless you saw it held, a motor or an encoder is at fault. ${RUN_SETUP}.`,
  ),
};
export const wentAstray = ({ fault = "" }: Log): boolean => fault in ASTRAY_STOPS;

const STOPS: Record<string, Finding> = {
  ...ASTRAY_STOPS,
  sensors: error("blind", "A sensor or the gyro stopped answering. Watch them with mouse.sensors(10)."),
  "flat-battery": error("drive", "The battery is flat. Charge it."),
  "stuck-bus": error("drive", "The I2C bus stuck. Check its wires and its pull-up resistors."),
  "loose-wire": error("drive", "A part on the bus stopped answering. Check its wires."),
  "sensor-reset": error("drive", "A part on the bus restarted. Give the sensors a regulator of their own."),
  button: error("drive", "It was stopped before the end. Calibrate again."),
};

const LEAST_ROWS = 20;
const BLIND_SWING = { counts: 100, mm: 25 };
const FULL_COUNTS = 3900;
const MOST_SATURATED_SHARE = 0.35;
export const MOST_MOTOR_ERROR = 0.12;
export const MOST_GRIP_ERROR = 0.3;
/** Of the file's downforce. */
const FAN_SHARES = { warning: 0.5, error: 0.15 };
const MOST_FAN_LAG_RATIO = 3;

const swingOf = (readings: number[]): number => quantile(readings, 0.98) - quantile(readings, 0.02);

function judgeLight({ name }: Sensor, index: number, looks: Look[]): Finding[] {
  const full = shareOf(looks, (look) => look.readings[index] + look.darkCounts[index] > FULL_COUNTS);
  if (full > MOST_SATURATED_SHARE) {
    const cure = "Shade the ring from daylight, or lower the emitter's current or the receiver's load resistor";
    return [error("saturated", `${name} is saturated in ${percent(full)} of its readings. ${cure}.`)];
  }
  const swing = swingOf(looks.map((look) => look.readings[index]));
  const cure = "Check its emitter, its receiver and their pins with mouse.sensors(10) and a hand";
  return swing < BLIND_SWING.counts
    ? [error("blind", `${name} is blind: the walls change its reading by only ${swing} counts. ${cure}.`)]
    : [];
}

function judgeRanges({ name, kind }: Sensor, index: number, looks: Look[]): Finding[] {
  const readings = looks.map((look) => look.readings[index]).filter((reading) => reading !== Ranged.Invalid);
  const [swing, unit] = [swingOf(readings), kind === "vl53l0x" ? "mm" : "counts"] as const;
  if (swing >= BLIND_SWING[unit]) return [];
  const sign = readings.length ? `the walls change its reading by only ${swing} ${unit}` : "it gives no valid reading";
  const cure = "Take any film off its window, and check its wires with mouse.sensors(10) and a hand";
  return [error("blind", `${name} is blind: ${sign}. ${cure}.`)];
}

/** A sensor that is blind or dazzled explains whatever stopped the mouse. */
export function judgeReadings(robot: Robot, log: Log): Finding[] {
  const looks = [...log.surveys, ...log.looks.flat()];
  const moved = looks.filter(({ leftCounts, rightCounts }) => leftCounts && rightCounts).length >= LEAST_ROWS;
  return robot.sensors.flatMap((sensor, index) =>
    !moved ? [] : isRangeSensor(sensor) ? judgeRanges(sensor, index, looks) : judgeLight(sensor, index, looks),
  );
}

/** Whether the drive was completed. */
export function judgeEnd(robot: Robot, log: Log): Finding[] {
  if (log.fault) return [STOPS[log.fault] ?? error("drive", `It stopped with the fault "${log.fault}".`)];
  if (log.cutShort) return [error("drive", "The log ends early, as if the power was cut. Calibrate again.")];
  const lacksFan = robot.downforceG > 0 && !log.fan.length;
  if (lacksFan && log.slid)
    return [error("fan", "The robot slid towards a wall before its fan was tried. Clean the tyres and the floor.")];
  const whole = log.looks.length && log.samples.length && !lacksFan;
  return whole ? [] : [error("drive", "The log lacks a part of the drive. Calibrate again.")];
}

export function judgeDrive({ motors, grip, slid, drive }: DriveFit, log: Log): Finding[] {
  if (!(motors.error < MOST_MOTOR_ERROR)) {
    const text = `The wheels do not follow the volts as a motor's would: ${percent(motors.error)} is unexplained`;
    return [error("motors", `${text}. Look for a wheel that slips or binds, and clean the tyres and the floor.`)];
  }
  if (!(grip.error < MOST_GRIP_ERROR))
    return [error("grip", "The tyres' skids follow no one grip. Clean the tyres and the floor.")];
  if (log.slid) {
    const text = "The test of grip ended early, since the robot slid towards a wall, so the file may have too little";
    return [warning("grip", `${text}. Clean the tyres and the floor, and calibrate again.`)];
  }
  const held = PUSHES.filter((push) => !slid[push]).map((push) => `${drive[push].toFixed(2)} g ${push}`);
  const text = `The tyres did not slide, so they have at least ${held.join(", ")}, which the file goes by`;
  return held.length
    ? [warning("grip", `${text}. If the motors can push harder, raise gripG and calibrate again.`)]
    : [];
}

export function judgeFan(
  { downforceG, fanVolts, fanLagSeconds }: Robot,
  { fan, slid, trace, batteryVolts }: FanFit,
): Finding[] {
  if (!(trace.error < MOST_GRIP_ERROR))
    return [error("fan", "The skids with the fan follow no one downforce. Clean the tyres, and check the skirt.")];
  const findings: Finding[] = [];
  const found = `${Math.max(0, fan.downforceG).toFixed(2)} g`;
  if (!slid) {
    const text = `The tyres did not slide with the fan on, so it gives at least ${found}, which the file goes by`;
    findings.push(warning("fan", `${text}. If the motors can push harder, raise downforceG and calibrate again.`));
  } else if (fan.downforceG < FAN_SHARES.warning * downforceG) {
    const grade = fan.downforceG < FAN_SHARES.error * downforceG ? error : warning;
    const cure = "Check its pin, that it turns the right way and that its skirt seals";
    findings.push(grade("fan", `The fan gives ${found}, where the robot file says ${downforceG}. ${cure}.`));
  }
  if (fan.lagSeconds > MOST_FAN_LAG_RATIO * fanLagSeconds) {
    const text = `The fan is ${(fan.lagSeconds / fanLagSeconds).toFixed(1)} times as slow as the robot file says, so it did not reach full speed`;
    findings.push(warning("fan", `${text}. Flash the new file, and calibrate again.`));
  }
  if (batteryVolts < fanVolts) {
    const text = `With the fan on the battery gives ${batteryVolts.toFixed(1)} V, so downforceG is worked out for ${fanVolts} V`;
    findings.push(warning("fan", `${text} and not measured there. Charge the battery, or lower fanVolts.`));
  }
  return findings;
}
