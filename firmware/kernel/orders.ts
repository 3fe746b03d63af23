// What the app tells the pilot. These run outside the tick, and hold it off while they change what it uses.
import { holdTick, releaseTick } from "../../hal/drivers";
import { Status } from "../../robot/generated/indices";
import { Fault, Mark, Need, Wall } from "../abi";
import { expectedDownforceG } from "./drive/fan";
import { beginMove, beginVolts, Motion, motion } from "./drive/motion";
import { topMmPerSecond } from "./drive/motors";
import { trustedGrip } from "./drive/tyres";
import { undoSightings } from "./map/evidence";
import { KNOWN } from "./map/flood";
import { clearTrail, distrustTrail, setLinePercent } from "./map/floor";
import { DRIVEN, marks, neighbour, setWall, votesAt } from "./map/map";
import { greater, lesser, RAD_PER_DEG } from "./math";
import { assign, need, pilot, Task } from "./pilot/pilot";
import { clearFault, expectVolts, fault, feed, raise } from "./pilot/safety";
import { beginSurvey } from "./pilot/survey";
import { drawLine, FIRST_KNOT } from "./plan/line";
import { lastKnot, Spot } from "./plan/path";
import { findRoute, route } from "./plan/route";
import { canExtend, extendSearch, shapeSearch } from "./plan/search-path";
import { limitSpeeds } from "./plan/speed";
import { feelsSkids, robot, setDownforce } from "./settings";
import { status } from "./status";
import { publish } from "./tick";

const RUN_OUT_CELLS = 2;
/** A gentler run shows nothing of the floor. */
const LEAST_TELLING_PERCENT = 70;

const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));

/** Lets the tick go on. The order shows in the status first, so the app never takes the old state for the new. */
function announce(): void {
  publish();
  releaseTick();
}

/** The mouse stands in the start cell, facing north. */
export function survey(): void {
  holdTick();
  clearFault();
  beginSurvey();
  clearTrail();
  pilot.cell = pilot.heading = pilot.occupiedCell = 0;
  pilot.task = Task.Survey;
  announce();
}

export function explore(): void {
  holdTick();
  setLinePercent(0);
  pilot.task = Task.Explore;
  announce();
}

/** Leaves `cell` along `heading`, or with `park` stops there facing it. Returns 0 if that move is no longer wanted. */
export function steer(cell: i32, heading: i32, park: i32): i32 {
  holdTick();
  feed();
  const wanted = cell == pilot.cell && need() == Need.Move;
  const rolling = !park && motion == Motion.Follow && heading != (pilot.heading ^ 2) && votesAt(cell, heading) < 0;
  const extending = wanted && rolling && canExtend(heading != pilot.heading);
  if (extending) {
    extendSearch(cell, pilot.heading, heading);
    pilot.cell = neighbour(cell, heading);
    pilot.heading = heading;
  } else if (wanted) assign(park ? Task.Park : Task.Leave, heading);
  releaseTick();
  if (extending) shapeSearch(spot);
  holdTick();
  announce();
  return i32(wanted);
}

/** Plans a line from where the mouse stands to a cell that bears `mark`. Returns its moves, or -1 if none is known. */
export function planLine(mark: i32, fewestCells: i32, gripPercent: i32): i32 {
  const moves = findRoute(pilot.cell, mark, KNOWN, fewestCells);
  pilot.lineMoves = moves;
  if (moves <= 0) return moves;
  let end = pilot.cell;
  for (let move = 0; move < moves; move++) end = neighbour(end, route[move]);
  // The clock stops on the threshold, so the rest of the goal is room to brake in.
  const onward: i32 = route[moves - 1];
  while (
    pilot.lineMoves < moves + RUN_OUT_CELLS &&
    votesAt(end, onward) < 0 &&
    marks[neighbour(end, onward)] & mark & Mark.Goal
  ) {
    end = neighbour(end, onward);
    route[pilot.lineMoves++] = u8(onward);
  }
  // Only a run to the goal is timed, so only that is worth the fan's current.
  pilot.lineHasFan = mark == Mark.Goal && robot.downforceG > 0;
  if (pilot.lineHasFan) setDownforce(expectedDownforceG());
  pilot.lineGrip = 0.01 * f32(gripPercent) * robot.raceGripShare * trustedGrip();
  setLinePercent(mark == Mark.Goal && feelsSkids() && gripPercent >= LEAST_TELLING_PERCENT ? gripPercent : 0);
  // A safe run keeps further from the walls too: twice as far at three quarters of the grip.
  drawLine(pilot.cell, pilot.lineMoves, robot.clearanceMm * (1 + 0.04 * f32(min(25, 100 - gripPercent))));
  // Motors that suit a fan are too fast for the bare tyres.
  const fanless = robot.downforceG > 0 && !pilot.lineHasFan;
  const top = fanless ? lesser(robot.transitMmPerSecond, topMmPerSecond()) : topMmPerSecond();
  limitSpeeds(spot, FIRST_KNOT, lastKnot - 1, pilot.lineGrip, top);
  setDownforce(0);
  return moves;
}

/** Drives the line that `planLine` made. */
export function launch(): void {
  holdTick();
  pilot.lineMove = 0;
  status[Status.Strain] = 0;
  if (pilot.lineMoves > 0) assign(Task.Launch, route[0]);
  announce();
}

/** After a failure: drops the last `cells` of travel, and doubts the floor and the ways out where it happened. */
export function unlearn(cells: i32): void {
  undoSightings(cells);
  distrustTrail();
  for (let heading = 0; heading < 4; heading++) {
    const count = votesAt(pilot.occupiedCell, heading);
    if (count < 0 && count != DRIVEN) setWall(pilot.occupiedCell, heading, Wall.Unknown);
  }
}

export function stop(cause: i32): void {
  holdTick();
  if (cause) raise(cause);
  else clearFault();
  announce();
}

function beginTest(kind: i32, amount: f32, top: f32, seconds: f32): void {
  holdTick();
  const free = pilot.task == Task.None || (pilot.task == Task.Explore && motion == Motion.Off);
  // A press between two steps of a job must not be lost.
  if (free && fault != Fault.Button) {
    clearFault();
    expectVolts(greater(abs(amount), abs(top)));
    if (kind == Motion.Volts) beginVolts(amount, top, seconds);
    else beginMove(kind, amount, top);
  }
  announce();
}

export function testStraight(mm: i32, mmPerSecond: i32): void {
  beginTest(Motion.Straight, f32(mm), f32(mmPerSecond), 0);
}

export function testSpin(degrees: i32, degreesPerSecond: i32): void {
  beginTest(Motion.Spin, f32(degrees) * RAD_PER_DEG, f32(degreesPerSecond) * RAD_PER_DEG, 0);
}

export function testVolts(leftMillivolts: i32, rightMillivolts: i32, ms: i32): void {
  beginTest(Motion.Volts, 0.001 * f32(leftMillivolts), 0.001 * f32(rightMillivolts), 0.001 * f32(ms));
}
