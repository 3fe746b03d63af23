// The test of the motors and the tyres.
import { Order, Row } from "../../firmware/calibrate/format";
import type { Robot } from "../../robot/robot";
import { stopIfSlid } from "./guards";
import { markOf, motorSlowness, NORTH, pace, set, SKID_ALLOWANCE, type Step, thereAndBack } from "./steps";
import { CLOCKWISE, intoCorner, isWide, outOfCorner, WATCHING } from "./turns";

/** Of the file's grip. */
const GENTLE_SHARE = 0.35;
/**
 * The tyres are pushed harder and harder, until well past the file's grip. A spin's push is the less certain, and rises
 * in small steps: a tyre grips best just before it slides, which only a push close to that shows.
 */
const STRAIGHT_SHARES = [0.55, 0.75, 0.95, 1.2, 1.5];
const SPIN_SHARES = [0.6, 0.68, 0.77, 0.87, 0.98, 1.1, 1.25, 1.5, 2];
/** Over a spin's push. In a skid the feedback adds to that, and strong motors would pass for a collision. */
const SPIN_ALLOWANCE = 2 * SKID_ALLOWANCE;
/** Rows that lay further apart would miss a short lag. */
const MOST_MOTOR_SLOWNESS = 2;

/** In the middle of the west corridor, where a skid has a cell's length to end in. A wide robot spins at its ends. */
export function motorsAndGrip(robot: Robot): Step[] {
  const { cellMm, gripG, brakingGripShare } = robot;
  const gently = [...set({ gripG, brakingGripShare }), ...pace(robot, GENTLE_SHARE, 1.8)];
  const slowness = Math.max(1, Math.sqrt(cellMm / 180 / gripG), motorSlowness(robot));
  const logMotors: Step[] = [
    ...set({ gripG: SKID_ALLOWANCE * gripG, searchGripShare: GENTLE_SHARE / SKID_ALLOWANCE }),
    [Order.Log, Row.Motors, 0, 11 * Math.min(slowness, MOST_MOTOR_SLOWNESS)],
  ];
  const logGrip: Step[] = [
    ...set({ gripG: SKID_ALLOWANCE * gripG, brakingGripShare: 1 }),
    [Order.Log, Row.Grip, 0, 5.8 * slowness],
  ];
  const gentleSpins = [180, -180].map((deg): Step => [Order.Spin, deg, 900, WATCHING]);
  const straights = STRAIGHT_SHARES.flatMap((share): Step[] => [
    ...set({ searchGripShare: share / SKID_ALLOWANCE }),
    ...thereAndBack(Order.Straight, 0.35 * cellMm, 3000),
    ...stopIfSlid(robot),
  ]);
  // Last, since without a gyro a skid in a spin loses the heading.
  const turns = SPIN_SHARES.flatMap((share) => [
    ...set({ gripG: SPIN_ALLOWANCE * share * gripG, searchGripShare: 1 / SPIN_ALLOWANCE }),
    ...thereAndBack(Order.Spin, 50, 1500),
  ]);
  const ifWide = (...steps: Step[]): Step[] => (isWide(robot) ? steps : []);
  const toNorthEnd: Step[] = [[Order.Drive, 1, 6, NORTH], ...intoCorner(robot, CLOCKWISE)];
  return [
    ...gently,
    ...ifWide(...logMotors, ...gentleSpins, markOf(robot), ...gently, ...outOfCorner(robot, CLOCKWISE)),
    [Order.Drive, 1, 3, NORTH],
    ...logMotors,
    [Order.Straight, 0.6 * cellMm, 1.2 * cellMm, WATCHING],
    [Order.Straight, -1.2 * cellMm, 3 * cellMm, WATCHING],
    [Order.Straight, 1.2 * cellMm, 3000, WATCHING],
    [Order.Straight, -0.6 * cellMm, 1.2 * cellMm, WATCHING],
    ...(isWide(robot) ? [] : gentleSpins),
    [Order.Log],
    ...gently,
    [Order.Drive, 0, 3, NORTH],
    // Back to where both side sensors see the middle of a wall, and not its end.
    // A wide robot must find its way on afterwards, so it goes on watching.
    [Order.Straight, -0.4 * cellMm, 1.8 * cellMm, +isWide(robot)],
    [Order.Note],
    ...logGrip,
    ...straights,
    ...ifWide(markOf(robot), ...gently, ...toNorthEnd, ...logGrip),
    // A robot whose weight is off its axle walks the way that it points as it skids, so it swings about the corridor's line.
    ...(isWide(robot)
      ? []
      : [...set({ searchGripShare: GENTLE_SHARE / SKID_ALLOWANCE }), [Order.Spin, -35, 900] as Step]),
    ...turns,
  ];
}
