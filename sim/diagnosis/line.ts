// What there is to blame besides the robot's parts and the floor: the steering, the map or the line.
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
const LOOSE_SHARE = 0.3;
/** A wall that the nose is this near to is what it hit. */
const TOUCHING_CELLS = 0.2;
const SLOWER = 0.8;
const MORE_ROOM_CELLS = 0.025;

export const moreClearanceMm = ({ clearanceMm, cellMm }: Robot): number => clearanceMm + MORE_ROOM_CELLS * cellMm;

export function blameSteering(leadUp: Moment[], robot: Robot): Finding | undefined {
  const moments = lastSeconds(leadUp, LEAD_UP_SECONDS);
  const offMm = Math.max(...moments.map(({ crossErrorMm }) => Math.abs(crossErrorMm)));
  const usefulGain = (CLOSING_PER_CELL * Math.max(...moments.map(({ forward }) => forward.speed))) / robot.cellMm;
  const isLoose = Math.min(robot.steerGain, robot.turnGain / TURN_OVER_STEER) < LOOSE_SHARE * usefulGain;
  if (!(isLoose && offMm > USUAL_ERROR_CELLS * robot.cellMm)) return;
  const steerGain = Math.max(robot.steerGain, usefulGain);
  return {
    cause: "steering",
    evidence: `It strayed ${offMm.toFixed(0)} mm from its line, with gains that are low for its speed.`,
    changes: tidy({ steerGain, turnGain: Math.max(robot.turnGain, TURN_OVER_STEER * steerGain) }, 2),
  };
}

/** For a blow on tyres that held. */
export function blameLine(last: Moment, map: Maze, robot: Robot): Finding {
  const { cellMm } = robot;
  const [[unsureMm], [closedMm]] = castRay(map, robot, last.xMm, last.yMm, last.headingRad);
  if (unsureMm < closedMm && unsureMm < robot.noseMm + TOUCHING_CELLS * cellMm) {
    return {
      cause: "missed-wall",
      evidence: "Its nose was at a wall that its map does not have.",
      advice: "Check what its sensors read of that wall.",
      changes: tidy({ searchMmPerSecond: SLOWER * robot.searchMmPerSecond }, 2),
    };
  }
  return {
    cause: "clearance",
    evidence: "Its tyres held, and its map has the walls there.",
    advice: "Check its outline, and the walls there.",
    changes: tidy({ clearanceMm: moreClearanceMm(robot) }, 2),
  };
}
