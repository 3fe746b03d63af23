// Calibrates robots as built, and compares what it finds with the simulated world's truth.
//
//   npm run bench:calibrate -- [--robot NAME] [--count N] [--first-seed N]
//
// NAME is a preset, or one of the robots in test/support/ranging-robots.ts.
import { parseArgs } from "node:util";
import jStat from "jstat";
import { readingAt } from "../robot/curve";
import { cautious, PRESETS } from "../robot/presets";
import type { RangeSensor, Robot } from "../robot/robot";
import { isRangeSensor } from "../robot/sensor-kinds";
import { Response } from "../sim/world/response";
import { RAD_PER_DEG } from "../sim/world/trig";
import { World } from "../sim/world/world";
import { RANGING_ROBOTS, rangeErrorMm } from "../test/support/ranging-robots";
import { trueGripsG } from "../test/support/true-grip";
import { alignTable } from "../tools/bench/tables";
import { ringMaze } from "../tools/calibrate/ring";
import { calibrateSimulated } from "../tools/calibrate/simulated";
import { rootMeanSquare } from "../sim/fit/statistics";

const { values: flags } = parseArgs({
  options: {
    robot: { type: "string", default: "racer" },
    count: { type: "string", default: "50" },
    "first-seed": { type: "string", default: "1000" },
  },
});

const figures = new Map<string, number[]>();
const add = (name: string, value: number): unknown => figures.set(name, [...(figures.get(name) ?? []), value]);
const addPercent = (name: string, found: number, truth: number): unknown =>
  add(`${name}, %`, 100 * (found / truth - 1));

function compareBody(found: Robot, world: World): void {
  const { robot: truth, flaws } = world;
  for (const name of ["mmPerCount", "trackMm", "driveLagSeconds", "turnLagSeconds"] as const)
    addPercent(name, found[name], truth[name]);
  // Without a divider, the firmware's volts are those of a middling battery.
  const middlingVolts = (truth.batteryLowVolts + truth.batteryHighVolts) / 2;
  const voltsPerVolt = truth.batteryVoltsPerCount || truth.boostVolts ? 1 : flaws.batteryVolts / middlingVolts;
  addPercent("mmPerVoltSecond", found.mmPerVoltSecond, truth.mmPerVoltSecond * voltsPerVolt);
  const grips = trueGripsG(world);
  addPercent("gripG", found.gripG, grips.turning);
  addPercent("grip ahead", found.gripG * found.aheadGripShare, grips.ahead);
  addPercent("grip braking", found.gripG * found.brakingGripShare, grips.braking);
  add("frictionVolts", found.frictionVolts * voltsPerVolt - truth.frictionVolts);
  add("slipDeg", found.slipDeg - flaws.slipRad / RAD_PER_DEG);
  if (!truth.gyroCountsPerDps) return;
  addPercent("gyroCountsPerDps", found.gyroCountsPerDps, truth.gyroCountsPerDps * flaws.gyroFactor);
  add("gyroDelayMs", found.gyroDelayMs - 1000 * flaws.gyroDelaySeconds);
}

function compareRanges(sensor: RangeSensor, world: World, at: number): void {
  const [real, flaws] = [world.robot.sensors![at] as RangeSensor, world.partFlaws.ranges[at]];
  add(`${sensor.kind}: beamDeg`, sensor.beamDeg - real.beamDeg * flaws.beamFactor);
  add(`${sensor.kind}: delayMs`, sensor.delayMs - real.delayMs - 1000 * flaws.lateSeconds);
  if (sensor.kind === "vl53l0x") add("vl53l0x: periodMs", sensor.periodMs - real.periodMs * flaws.periodFactor);
  for (const mm of [world.robot.cellMm / 4, (5 * world.robot.cellMm) / 6])
    add(`${sensor.kind}: range at ${mm} mm, mm`, rangeErrorMm(sensor, world, at, mm));
}

function compareFan({ gripG, downforceG, fanLagSeconds, fanSagVolts }: Robot, world: World): void {
  const { robot: truth, partFlaws } = world;
  addPercent("downforceG", downforceG, truth.downforceG);
  addPercent("grip with the fan", gripG * (1 + downforceG), trueGripsG(world).withFan);
  addPercent("fanLagSeconds", fanLagSeconds, truth.fanLagSeconds * partFlaws.fanLagFactor);
  add("fanSagVolts", fanSagVolts - truth.fanSagVolts);
}

function compareSensors(found: Robot, world: World): void {
  const { robot: truth, flaws } = world;
  found.sensors!.forEach((sensor, at) => {
    const [real, { beamFactor, strayCounts, rangePower }] = [truth.sensors![at], flaws.sensors[at]];
    const [cos, sin] = [Math.cos(real.aimDeg * RAD_PER_DEG), Math.sin(real.aimDeg * RAD_PER_DEG)];
    const [aheadMm, leftMm] = [sensor.xMm - real.xMm, sensor.yMm - real.yMm];
    add("aimDeg", sensor.aimDeg - real.aimDeg);
    add("across the beam, mm", leftMm * cos - aheadMm * sin);
    if (isRangeSensor(sensor)) return compareRanges(sensor, world, at);
    add("beamDeg", sensor.beamDeg - real.beamDeg * beamFactor);
    const response = new Response(real, 2 * truth.cellMm, rangePower);
    for (const mm of [truth.cellMm / 4, (5 * truth.cellMm) / 6].map(Math.round)) {
      const counts = readingAt(sensor, mm - aheadMm * cos - leftMm * sin);
      addPercent(`reading at ${mm} mm`, counts, response.strayCounts + strayCounts + response.echoes[mm]);
    }
  });
}

const robot = cautious(({ ...PRESETS, ...RANGING_ROBOTS } as Record<string, Robot>)[flags.robot]);
let fitted = 0;
for (let at = 0; at < Number(flags.count); at++) {
  const seed = Number(flags["first-seed"]) + at;
  const before = process.cpuUsage();
  const calibration = calibrateSimulated(robot, { asBuilt: true, seed });
  add("CPU, s", process.cpuUsage(before).user / 1e6);
  add("drive, s", calibration.seconds);
  add("log, KB", calibration.log.bytes / 1000);
  add("least clearance, mm", calibration.minClearanceMm);
  for (const { grade, text } of calibration.findings) console.log(`seed ${seed}: ${grade}: ${text}`);
  if (!calibration.robot) continue;
  fitted++;
  const world = new World(ringMaze(), robot, seed, { asBuilt: true, ring: true });
  compareBody(calibration.robot, world);
  compareSensors(calibration.robot, world);
  if (robot.downforceG) compareFan(calibration.robot, world);
}

const rows = [...figures].map(([name, values]) => [
  name,
  ...[jStat.mean(values), rootMeanSquare(values), Math.min(...values), Math.max(...values)].map((one) =>
    one.toFixed(2),
  ),
]);
console.log(`${fitted} of ${flags.count} made a file\n${alignTable([["", "Mean", "Rms", "Least", "Most"], ...rows])}`);
