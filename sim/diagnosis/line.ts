// What is left to blame for a crash on tyres that held: the map, the steering or the line.
import type { Robot } from "../../robot/robot";
import { tidy } from "../fit/tidy";
import type { Maze } from "../maze/maze";
import { castRay } from "./sensors";
import type { Finding } from "./diagnosis";
import { lastSeconds, type Moment } from "./moments";

const LEAD_UP_SECONDS = 0.5;
/** A healthy mouse keeps this near to its line. */
const USUAL_ERROR_CELLS = 0.04;
/** The mouse closes an error at no more than this rate over the distance driven, so a higher gain would do nothing. */
const CLOSING_PER_CELL = 3;
const TURN_OVER_STEER = 4;
/** A wall that the nose is this near to is what it hit. */
const TOUCHING_CELLS = 0.1;
const SLOWER = 0.8;
const MORE_ROOM_CELLS = 0.025;

export function blameLine(log: { leadUp: Moment[]; hit: boolean; map: Maze; robot: Robot }): Finding | undefined {
  const { leadUp, hit, map, robot } = log;
  const { cellMm } = robot;
  const moments = lastSeconds(leadUp, LEAD_UP_SECONDS);
  const last = moments.at(-1);
  if (!last) return;
  const offMm = Math.max(...moments.map(({ crossErrorMm }) => Math.abs(crossErrorMm)));
  if (offMm > USUAL_ERROR_CELLS * cellMm) {
    const fastest = Math.max(...moments.map(({ forward }) => forward.speed));
    const steerGain = Math.max(robot.steerGain, (CLOSING_PER_CELL * fastest) / cellMm);
    const turnGain = Math.max(robot.turnGain, TURN_OVER_STEER * steerGain);
    if (steerGain === robot.steerGain && turnGain === robot.turnGain) return;
    const evidence = `It strayed ${offMm.toFixed(0)} mm from its line, on tyres that held.`;
    return { cause: "steering", evidence, changes: tidy({ steerGain, turnGain }, 2) };
  }
  if (!hit) return;
  const [[unsureMm], [closedMm]] = castRay(map, robot, last.xMm, last.yMm, last.headingRad);
  if (unsureMm < closedMm && unsureMm < robot.noseMm + 2 * TOUCHING_CELLS * cellMm) {
    return {
      cause: "missed-wall",
      evidence: "It kept to its line, and its nose was at a wall that its map does not have.",
      advice: "Check what its sensors read of that wall.",
      changes: tidy({ searchMmPerSecond: SLOWER * robot.searchMmPerSecond }, 2),
    };
  }
  return {
    cause: "clearance",
    evidence: "It kept to its line, on tyres that held.",
    advice: "Check its outline, and the walls there.",
    changes: tidy({ clearanceMm: robot.clearanceMm + MORE_ROOM_CELLS * cellMm }, 2),
  };
}
