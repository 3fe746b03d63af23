// What the app tells the tick. These run outside it, and hold it off while they change what it uses.
import { holdTick, releaseTick } from "../../hal/drivers";
import { Fault, Mark, Need, Steer } from "../abi";
import { easeFloor } from "./model/floor";
import { neighbour, votesAt } from "./model/map";
import { greater, lesser, RAD_PER_DEG } from "./model/math";
import { path, Spot } from "./model/path";
import { robot } from "./model/settings";
import { downforceAt } from "./model/supply";
import { maze, tables } from "./model/tables";
import { Tyres } from "./model/tyres";
import { KNOWN } from "./plan/flood";
import { drawLine } from "./plan/line";
import { findRoute } from "./plan/route";
import { canExtend, extendSearch } from "./plan/search-path";
import { estimate, faults, news, readings, target } from "./records";
import { Motion, Task } from "./state";
import { clearFault, expectVolts, feed, raise } from "./tick/check/check";
import { topMmPerSecond } from "./tick/control/motors";
import { restartEstimate } from "./tick/estimate/estimate";
import { showMotors } from "./tick/estimate/observers";
import { estimateTyres } from "./tick/estimate/traction";
import { showRequest } from "./tick/log/status";
import { restartMapping, unlearnMap } from "./tick/map/map";
import { beginMove, beginNudge, beginVolts, brake } from "./tick/pilot/motion";
import { assign, need, setLine } from "./tick/pilot/pilot";
import { limitSearchPace, paceSearch } from "./tick/pilot/search";

const RUN_OUT_CELLS = 2;
/** A safe run keeps further from the walls too: twice as far at four fifths of the grip. */
const CLEARANCE_PER_PERCENT: f32 = 0.05;
const MOST_CLEARING_PERCENT = 20;

const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));
const lineTyres = changetype<Tyres>(memory.data(offsetof<Tyres>(), 4));

/** Shows the order in the status, and lets the tick go on. */
function announce(): void {
  showRequest(faults, target);
  releaseTick();
}

/** The mouse stands in the start cell, facing north. The wheels may have rolled anywhere since the pose was last true. */
export function survey(): void {
  holdTick();
  clearFault(faults);
  restartEstimate(estimate);
  restartMapping(news);
  target.cell = target.heading = target.surveyStep = 0;
  assign(Task.Survey, 0, target);
  announce();
}

export function explore(): void {
  holdTick();
  path.isTimed = false;
  target.task = Task.Explore;
  announce();
}

export function setSearchPace(percent: i32): void {
  limitSearchPace(percent);
}

/** Leaves `cell` along `heading`, or with `park` stops there facing it. Returns 0 if that move is no longer wanted. */
export function steer(cell: i32, heading: i32, park: i32): i32 {
  holdTick();
  feed();
  const wanted = cell == target.cell && need(faults, target) == Need.Move;
  const leaves = !park && heading < Steer.Look;
  const rolling =
    leaves && target.motion == Motion.Follow && heading != (target.heading ^ 2) && votesAt(cell, heading) < 0;
  const extending = wanted && rolling && canExtend(target.knot, target.fraction, heading != target.heading);
  if (extending) {
    extendSearch(cell, target.heading, heading);
    target.cell = neighbour(cell, heading);
    target.heading = heading;
  } else if (wanted) assign(park ? Task.Park : Task.Leave, heading, target);
  releaseTick();
  if (extending) paceSearch(spot, estimate, target);
  holdTick();
  announce();
  return i32(wanted);
}

/** The clock stops on the threshold, so the rest of the goal is room to brake in. Returns the route's new length. */
function addRunOut(moves: i32): i32 {
  const route = tables.route;
  const onward = route[moves - 1];
  let end = target.cell;
  for (let move = 0; move < moves; move++) end = neighbour(end, route[move]);
  const most = moves + RUN_OUT_CELLS;
  for (; moves < most && votesAt(end, onward) < 0; route[moves++] = onward) {
    end = neighbour(end, onward);
    if (!(maze.marks[end] & Mark.Goal)) break;
  }
  return moves;
}

/** Plans a line from where the mouse stands to a cell that bears `mark`. Returns its moves, or -1 if none is known. */
export function planLine(mark: i32, fewestCells: i32, gripPercent: i32): i32 {
  const moves = findRoute(target.cell, mark, KNOWN, fewestCells);
  target.lineMoves = moves;
  if (moves <= 0) return moves;
  // Only a run to the goal is timed, so only that is worth the fan's current.
  const isTimed = mark == Mark.Goal;
  const hasFan = isTimed && robot.downforceG > 0;
  estimateTyres(lineTyres, hasFan ? downforceAt(readings.batteryVolts - robot.fanSagVolts) : 0);
  showMotors(estimate);
  const grip: f32 = 0.01 * f32(gripPercent) * robot.raceGripShare * lineTyres.trustedGrip;
  setLine(isTimed ? addRunOut(moves) : moves, grip, hasFan, target);
  path.isTimed = isTimed;
  const clearing: f32 = 1 + CLEARANCE_PER_PERCENT * f32(min(MOST_CLEARING_PERCENT, 100 - gripPercent));
  let top = topMmPerSecond(readings.batteryVolts, estimate);
  // Motors that suit a fan are too fast for the bare tyres.
  if (robot.downforceG > 0 && !hasFan) top = lesser(robot.transitMmPerSecond, top);
  drawLine(lineTyres, target.cell, target.lineMoves, robot.clearanceMm * clearing, grip, top);
  return moves;
}

/** Drives the line that `planLine` made. */
export function launch(): void {
  if (path.isTimed) easeFloor();
  holdTick();
  target.lineMove = 0;
  if (target.lineMoves > 0) assign(Task.Launch, tables.route[0], target);
  announce();
}

export function unlearn(cells: i32): void {
  unlearnMap(cells, estimate, news);
}

export function stop(cause: i32): void {
  holdTick();
  if (cause) {
    raise(cause, faults);
    brake(target);
  } else clearFault(faults);
  announce();
}

function beginTest(motion: i32, amount: f32, top: f32, extent: f32): void {
  holdTick();
  const free = target.task == Task.None || (target.task == Task.Explore && target.motion == Motion.Off);
  // A press between two steps of a job must not be lost.
  if (free && faults.cause != Fault.Button) {
    clearFault(faults);
    expectVolts(greater(abs(amount), abs(top)), estimate);
    if (motion == Motion.Volts) beginVolts(amount, top, extent, target);
    else if (motion == Motion.Nudge) beginNudge(amount, top, extent, target);
    else beginMove(motion, amount, top, estimate, target);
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

export function testNudge(leftMillivoltsPerSecond: i32, rightMillivoltsPerSecond: i32, mm: i32): void {
  beginTest(Motion.Nudge, 0.001 * f32(leftMillivoltsPerSecond), 0.001 * f32(rightMillivoltsPerSecond), f32(mm));
}
