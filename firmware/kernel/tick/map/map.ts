// Stage 3: what this tick teaches of the walls and the floor.
import { Wall } from "../../../abi";
import { cellAt } from "../../model/grid";
import { DRIVEN, neighbour, setWall, slotOf, votesAt } from "../../model/map";
import { lesser } from "../../model/math";
import { robot } from "../../model/settings";
import { Estimate, MapNews, Motion, SurveyStep, Target, Task } from "../../state";
import { resetEvidence, setVotes, undoSightings } from "./evidence";
import { lookAgain, sightWall } from "./sightings";
import { clearTrail, distrustTrail, extendTrail, watchFloor } from "./trust";

/** A wall that is still in doubt after so long a look is taken for closed, unless light has blinded the mouse. */
const LOOK_SECONDS: f32 = 0.1;

let lookedSeconds: f32 = 0;

/** The robot has been put down in the start cell. */
export function restartMapping(news: Own<MapNews>): void {
  news.cell = news.lastCell = news.sawPastEdge = 0;
  news.hasLeftEdges = false;
  resetEvidence();
  clearTrail();
}

/** After a failure: drops the last `cells` of travel, and doubts the floor and the ways out where it happened. */
export function unlearnMap(cells: i32, estimate: Estimate, news: MapNews): void {
  undoSightings(cells, estimate.odometerMm);
  distrustTrail();
  for (let heading = 0; heading < 4; heading++) {
    const count = votesAt(news.cell, heading);
    if (count < 0 && count != DRIVEN) setWall(news.cell, heading, Wall.Unknown);
  }
}

function followCell(estimate: Estimate, target: Target, news: Own<MapNews>): void {
  if (target.motion == Motion.Follow) watchFloor(estimate, target);
  const cell = cellAt(estimate.xMm, estimate.yMm);
  if (cell < 0) news.lost = true;
  if (cell < 0 || cell == news.cell) return;
  for (let heading = 0; heading < 4; heading++) {
    if (neighbour(news.cell, heading) == cell) setVotes(slotOf(news.cell, heading), DRIVEN, estimate.odometerMm);
  }
  extendTrail(cell);
  news.cell = cell;
  if (lesser(estimate.xMm, estimate.yMm) > robot.cellMm) news.hasLeftEdges = true;
}

function followLook(estimate: Estimate, target: Target, news: Own<MapNews>): void {
  if (target.lookedSeconds == lookedSeconds) return;
  if (lookedSeconds == 0) lookAgain();
  lookedSeconds = target.lookedSeconds;
  if (lookedSeconds <= LOOK_SECONDS) return;
  if (estimate.blindedSensors) news.lookedBlind = true;
  else setVotes(target.lookedSlot, Wall.Closed, estimate.odometerMm);
}

export function updateMap(estimate: Estimate, target: Target, news: Own<MapNews>): void {
  news.lastCell = news.cell;
  news.wallInTheWay = news.failedTrial = news.lost = news.lookedBlind = false;
  if (target.task == Task.None) return;
  followLook(estimate, target, news);
  // A survey's first turn teaches the filter the sensors, so only the second may say which walls there are.
  if (target.task != Task.Survey || target.surveyStep >= SurveyStep.Right) {
    for (let at = 0; at < estimate.viewCount; at++) {
      if (estimate.soleView < 0 || at == estimate.soleView) sightWall(estimate.view(at), estimate, target, news);
    }
  }
  followCell(estimate, target, news);
}
