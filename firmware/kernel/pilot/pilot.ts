// Turns the app's orders into motions. It runs in the tick, so each step follows the last at once.
import { State } from "../../../robot/generated/indices";
import { Fault, Need, Wall } from "../../abi";
import { waitsForFan } from "../drive/fan";
import { beginMove, follow, halt, halting, Motion, motion } from "../drive/motion";
import { judgeCell } from "../drive/skid-control";
import { state } from "../estimate/kalman";
import { headingCos, headingSin } from "../estimate/odometry";
import { setVotes } from "../map/evidence";
import { extendTrail, linePercent } from "../map/floor";
import { cellAt, centreXMm, centreYMm, headingRad } from "../map/grid";
import { DRIVEN, neighbour, slotOf, unknownSide, votesAt } from "../map/map";
import { PI, root, wrapRad } from "../math";
import { FIRST_KNOT } from "../plan/line";
import { Spot } from "../plan/path";
import { route } from "../plan/route";
import { beginSearchPath, hasRoom, searchWillCross } from "../plan/search-path";
import { lookAgain } from "../sense/report";
import { robot } from "../settings";
import { fault, raise } from "./safety";
import { timeCrossing } from "./stopwatch";
import { advanceSurvey } from "./survey";

export const enum Task {
  /** Nothing, or a test move that knows of no maze. */
  None,
  Survey,
  /** Wants a move for `pilot.cell`. */
  Explore,
  /** These three stop in `pilot.cell`, face `wantedHeading`, and then search on, stand, or follow the line. */
  Leave,
  Park,
  Launch,
  Race,
}

const SPIN_RAD_PER_SECOND: f32 = 20;
const LOOK_RAD_PER_SECOND: f32 = 6;
const LOOK_SECONDS: f32 = 0.1;

@unmanaged
class Pilot {
  task!: i32;
  /** Where the path ends, and the heading that it ends with. */
  cell!: i32;
  heading!: i32;
  occupiedCell!: i32;
  lineMoves!: i32;
  lineGrip!: f32;
  /** Whether the line was planned for the fan's grip. */
  lineHasFan!: bool;
  /** How far along the line's route the mouse is. */
  lineMove!: i32;
}

export const pilot = changetype<Pilot>(memory.data(offsetof<Pilot>(), 4));
const spot = changetype<Spot>(memory.data(offsetof<Spot>(), 4));
let wantedHeading = 0;
let lookedSeconds: f32 = 0;
let centringTries = 0;
let turned = false;

export function assign(next: i32, heading: i32): void {
  wantedHeading = heading;
  lookedSeconds = 0;
  centringTries = 0;
  turned = false;
  pilot.task = next;
}

export function wantsFan(): bool {
  return pilot.lineHasFan && pilot.task >= Task.Launch && !fault;
}

export function need(): i32 {
  if (fault || pilot.task == Task.None) return motion == Motion.Off ? Need.Orders : Need.Nothing;
  if (pilot.task != Task.Explore) return Need.Nothing;
  const asking =
    motion == Motion.Off || (motion == Motion.Follow && !halting && hasRoom() && unknownSide(pilot.cell) < 0);
  return asking ? Need.Move : Need.Nothing;
}

/** Whether the path goes through a wall that has just been seen closed. If so, the mouse brakes. */
export function avoid(slot: i32): bool {
  if (motion != Motion.Follow) return false;
  let blocked = pilot.task != Task.Race && searchWillCross(slot);
  for (
    let move = pilot.lineMove, cell = pilot.occupiedCell;
    pilot.task == Task.Race && move < min(pilot.lineMove + 3, pilot.lineMoves);
    move++
  ) {
    if (slotOf(cell, route[move]) == slot) blocked = true;
    cell = neighbour(cell, route[move]);
  }
  if (!blocked) return false;
  halt();
  if (pilot.task != Task.Race) pilot.task = Task.Explore;
  return true;
}

/** Starts the next step towards the centre of the cell, if the mouse is too far from it to turn round. */
function centre(): bool {
  const eastMm: f32 = centreXMm(pilot.cell) - state[State.X];
  const northMm: f32 = centreYMm(pilot.cell) - state[State.Y];
  const offMm = root(eastMm * eastMm + northMm * northMm);
  if (offMm < 0.05 * robot.cellMm || centringTries++ > 5) return false;
  const aheadMm: f32 = eastMm * headingCos + northMm * headingSin;
  const asideMm: f32 = northMm * headingCos - eastMm * headingSin;
  if (abs(aheadMm) > 0.03 * robot.cellMm && abs(asideMm) < 2 * abs(aheadMm)) {
    beginMove(Motion.Straight, aheadMm, 0.5 * robot.searchMmPerSecond);
  } else beginMove(Motion.Spin, (aheadMm < 0 ? -asideMm : asideMm) / offMm, SPIN_RAD_PER_SECOND);
  return true;
}

function proceed(dt: f32): void {
  if (waitsForFan() || centre()) return;
  let turnRad = wrapRad(headingRad(wantedHeading) - state[State.Heading]);
  // Turning round always the same way would pile up the error of scale.
  if (abs(turnRad) > 0.9 * PI && (pilot.cell & 1) != i32(turnRad > 0)) turnRad -= turnRad > 0 ? 2 * PI : -2 * PI;
  if (abs(turnRad) > 0.05) {
    turned = true;
    return beginMove(Motion.Spin, turnRad, SPIN_RAD_PER_SECOND);
  }
  pilot.heading = wantedHeading;
  if (pilot.task == Task.Park) pilot.task = Task.None;
  else if (pilot.task == Task.Launch) {
    follow(FIRST_KNOT, pilot.lineGrip);
    pilot.task = Task.Race;
  } else if (votesAt(pilot.cell, wantedHeading)) {
    pilot.task = Task.Explore;
    if (votesAt(pilot.cell, wantedHeading) > 0) return;
    beginSearchPath(spot, pilot.cell, wantedHeading);
    pilot.cell = neighbour(pilot.cell, wantedHeading);
  } else if (!turned) {
    // It already faces a wall that is in doubt, so the other sensors should have their say.
    turned = true;
    beginMove(Motion.Spin, 2 * PI, LOOK_RAD_PER_SECOND);
  } else {
    if (lookedSeconds == 0) lookAgain();
    lookedSeconds += dt;
    if (lookedSeconds > LOOK_SECONDS) setVotes(slotOf(pilot.cell, wantedHeading), Wall.Closed);
  }
}

function noteCell(): void {
  const cell = cellAt(state[State.X], state[State.Y]);
  if (cell < 0) return raise(Fault.Lost);
  if (cell == pilot.occupiedCell) return;
  for (let heading = 0; heading < 4; heading++) {
    if (neighbour(pilot.occupiedCell, heading) == cell) setVotes(slotOf(pilot.occupiedCell, heading), DRIVEN);
  }
  if (pilot.task == Task.Race) pilot.lineMove += cell == neighbour(pilot.occupiedCell, route[pilot.lineMove]) ? 1 : -1;
  if (linePercent) judgeCell(pilot.occupiedCell);
  timeCrossing(pilot.occupiedCell, cell);
  pilot.occupiedCell = cell;
  extendTrail(cell);
}

export function fly(dt: f32): void {
  if (fault) pilot.task = Task.None;
  if (pilot.task == Task.None) return;
  noteCell();
  if (motion != Motion.Off) return;
  pilot.cell = pilot.occupiedCell;
  if (pilot.task == Task.Race) {
    pilot.heading = route[max(0, min(pilot.lineMove, pilot.lineMoves) - 1)];
    pilot.task = Task.None;
  } else if (pilot.task == Task.Survey) {
    if (advanceSurvey()) pilot.task = Task.None;
  } else if (pilot.task != Task.Explore) proceed(dt);
}
