// What a hand shows with the motors off: the encoders, the wheels' size and track, and how the gyro's chip lies.
import { Order } from "../../firmware/calibrate/format";
import { levelAxes, wiresOf } from "../../hal/stm32f4/wires";
import { Status } from "../../robot/generated/indices";
import type { RobotFile } from "../../robot/schema";
import type { Deed } from "../../sim/world/hand";
import type { Sample } from "../calibrate/log";
import { clamp, median } from "../../sim/fit/statistics";
import type { Step } from "../calibrate/steps";
import { MM_PER_SECOND2_PER_G } from "../calibrate/track";
import { countsIn, type Desk, logWheels, record, rounded, RULER_MM, SetupError, SIDES, sumOf, withPins } from "./desk";

/** As long as the kernel's ring holds rows this far apart. */
const ROW_MS = 200;
const PATIENCE_SECONDS = 100;
/** Fewer than the coarsest encoder gives along the ruler. */
const LEAST_COUNTS = 30;
const MOST_UNEVEN_SHARE = 0.08;
/** A half turn by hand, and a gyro's own error. */
const MOST_GYRO_ERROR = 0.3;
const LEAST_TILT_G = 0.5;

async function watch(desk: Desk, robot: RobotFile, deed: Deed): Promise<Sample[]> {
  const rests = Array<Step>(PATIENCE_SECONDS / 25).fill([Order.Rest, 25_000]);
  const log = await record(desk, robot, [logWheels(ROW_MS), ...rests], { deed });
  const samples = log.samples.flat();
  if (sumOf(samples, ({ seconds }) => seconds) > PATIENCE_SECONDS - 1)
    throw new SetupError(`that took over ${PATIENCE_SECONDS} s, so not all of it was logged`);
  return samples;
}

function checkRoll(robot: RobotFile, roll: Sample[]): void {
  const wires = wiresOf(robot);
  const counts = countsIn(roll).map(Math.abs);
  const encoders = SIDES.map((side) => `the encoder on ${wires[`${side}Encoder`].a} and ${wires[`${side}Encoder`].b}`);
  const problems = SIDES.flatMap((side, at) => {
    if (counts[at] >= LEAST_COUNTS) return [];
    const flickers = roll.some((sample) => sample[`${side}Counts`]);
    return flickers
      ? `${encoders[at]} has only one channel: check both of those wires`
      : `${encoders[at]} did not count: check its power and its wires`;
  });
  if (problems.length) throw new SetupError(problems.join("; "));
  if (Math.abs(counts[0] - counts[1]) > MOST_UNEVEN_SHARE * Math.max(...counts)) {
    throw new SetupError(
      `${encoders[0]} counted ${counts[0]}, but ${encoders[1]} ${counts[1]}: a wheel skidded, or an encoder loses counts`,
    );
  }
}

/** The wheel that a left turn rolls backwards is the left one. */
function mendEncoders(desk: Desk, robot: RobotFile, roll: Sample[], turn: Sample[]): RobotFile {
  const wires = wiresOf(robot);
  const rolled = countsIn(roll);
  const mmPerCount = (2 * RULER_MM) / sumOf(rolled, Math.abs);
  const turnedMm = countsIn(turn).map((counts, at) => counts * Math.sign(rolled[at]) * mmPerCount);
  const trackMm = Math.abs(turnedMm[1] - turnedMm[0]) / Math.PI;
  if (trackMm < 0.5 * robot.halfWidthMm || trackMm > 3 * robot.halfWidthMm) {
    const widthMm = 2 * robot.halfWidthMm;
    throw new SetupError(`by that turn the wheels are ${trackMm.toFixed(0)} mm apart, on a robot ${widthMm} mm wide`);
  }
  const found = SIDES.map((side, at) => {
    const { a, b, reversed } = wires[`${side}Encoder`];
    if (rolled[at] < 0) desk.say(`the encoder on ${a} and ${b} counted backwards`);
    return { a, b, ...(rolled[at] < 0 !== !!reversed && { reversed: true }) };
  });
  const isSwapped = turnedMm[0] > turnedMm[1];
  if (isSwapped) desk.say("the left and right encoders were swapped");
  const [leftEncoder, rightEncoder] = isSwapped ? found.reverse() : found;
  const sizes = { mmPerCount: rounded(mmPerCount), trackMm: rounded(clamp(trackMm, 0, 2.5 * robot.halfWidthMm)) };
  return withPins({ ...robot, ...sizes }, { leftEncoder, rightEncoder });
}

function isUpsideDown(robot: RobotFile, roll: Sample[], turn: Sample[]): boolean {
  const biasCounts = median(roll.map(({ gyroCounts }) => gyroCounts));
  const degrees =
    sumOf(turn, ({ gyroCounts, seconds }) => (gyroCounts - biasCounts) * seconds) / robot.gyroCountsPerDps;
  if (Math.abs(Math.abs(degrees) / 180 - 1) > MOST_GYRO_ERROR) {
    throw new SetupError(
      `the gyro read ${Math.abs(degrees).toFixed(0)}° in a turn of 180°: its chip must lie flat, and be the gyroChip of the file`,
    );
  }
  return degrees < 0 !== !!robot.pins?.gyro?.upsideDown;
}

/** Only the axis that the file calls forwards is sure to be read, so the robot is tipped until gravity lies along it. */
async function findForward(desk: Desk, robot: RobotFile, upsideDown: boolean): Promise<"x" | "-x" | "y" | "-y"> {
  const [read] = wiresOf(robot).gyro!.axes;
  for (const [axis, deed] of (["noseUp", "leftUp"] as const).entries()) {
    await desk.ask(deed);
    const g = (await desk.status())[Status.FeltAhead] / MM_PER_SECOND2_PER_G;
    if (Math.abs(g) < LEAST_TILT_G) continue;
    const up = g > 0 ? read : `-${read}`.replace("--", "");
    return (["x", "-x", "y", "-y"] as const).find((forward) => levelAxes(forward, upsideDown)[axis] === up)!;
  }
  throw new SetupError("the accelerometer felt neither tilt: its chip must lie flat, and be the gyroChip of the file");
}

export async function setUpByHand(desk: Desk, told: RobotFile): Promise<RobotFile> {
  await desk.ask("ruler");
  const roll = await watch(desk, told, "roll");
  checkRoll(told, roll);
  const turn = await watch(desk, told, "turn");
  const robot = mendEncoders(desk, told, roll, turn);
  if (!told.gyroCountsPerDps) return robot;
  const before = { upsideDown: false, forward: "x" as const, ...told.pins?.gyro };
  const upsideDown = isUpsideDown(told, roll, turn);
  if (upsideDown !== before.upsideDown) desk.say(`the gyro's chip faces ${upsideDown ? "down" : "up"}`);
  const forward = told.accelCountsPerG ? await findForward(desk, told, upsideDown) : before.forward;
  if (forward !== before.forward) desk.say(`the gyro's chip has ${forward} forwards`);
  return withPins(robot, { gyro: { ...before, upsideDown, forward } });
}
