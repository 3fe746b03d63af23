// What every kind of sensor does with a reading: its sightings go to the map, and it waits its turn for the filter.
import { Length } from "../../../robot/generated/indices";
import { Fault, Wall } from "../../abi";
import { sweptMm } from "../estimate/odometry";
import { castVote, noteConflict, recentConflicts } from "../map/evidence";
import { DRIVEN, votes } from "../map/map";
import { avoid, pilot, Task } from "../pilot/pilot";
import { raise } from "../pilot/safety";
import { knowsSensors } from "../pilot/survey";
import { robot } from "../settings";
import { sensorCount } from "./sensors";

const LOST_CONFLICTS = 6;
/** Readings from one place repeat one error, so the filter takes one only this often. */
const FRESH_CELLS: f32 = 0.03;

/** Per sensor: the sighting of its current run of readings, and the run's length. */
const runSightings = changetype<StaticArray<i32>>(memory.data(4 * Length.MostSensors, 4));
const runLengths = changetype<StaticArray<i32>>(memory.data(4 * Length.MostSensors, 4));
const usedAtMm = changetype<StaticArray<f32>>(memory.data(4 * Length.MostSensors, 4));
let mapOnTrial = false;

/** A map from Storage may be another maze's, so until it has been driven any wall that is wrong stops the mouse. */
export function setMapOnTrial(onTrial: i32): void {
  mapOnTrial = onTrial != 0;
}

/** Lets the walls now in view be reported once more. */
export function lookAgain(): void {
  for (let index = 0; index < sensorCount; index++) runLengths[index] = 0;
}

export function maySight(): bool {
  return pilot.task != Task.Survey || knowsSensors();
}

function report(slot: i32, wall: i32): void {
  const before: i32 = votes[slot];
  if (before * wall < -1) {
    noteConflict(slot);
    if (mapOnTrial) return raise(Fault.WrongMaze);
    if (pilot.task != Task.Survey && recentConflicts() >= LOST_CONFLICTS) return raise(Fault.Lost);
  }
  const inTheWay = wall == Wall.Closed && before != DRIVEN && avoid(slot);
  // A race changes the map only to save itself.
  if (inTheWay || pilot.task != Task.Race) castVote(slot, wall);
}

/**
 * A sighting is one more than a wall's slot, negative if the wall is open. 0 is none. It is reported once for each run
 * of `agreeing` readings or more, and for as long as it shows a wall that the map lacks.
 */
export function noteSighting(index: i32, sighting: i32, agreeing: i32): void {
  if (!sighting) {
    if (runLengths[index] < agreeing) runLengths[index] = 0;
    return;
  }
  const length = sighting == runSightings[index] ? runLengths[index] + 1 : 1;
  runLengths[index] = length;
  runSightings[index] = sighting;
  const slot = abs(sighting) - 1;
  const unheeded = sighting > 0 && votes[slot] < 0;
  if (length == agreeing || (unheeded && length > agreeing)) report(slot, sighting > 0 ? Wall.Closed : Wall.Open);
}

/** How long a sensor has waited to correct the pose. */
export function waitedMm(index: i32): f32 {
  return abs(sweptMm - usedAtMm[index]);
}

/** Whether a sensor may correct the pose now. If so, its wait begins again. */
export function takeTurn(index: i32): bool {
  if (waitedMm(index) < FRESH_CELLS * robot.cellMm) return false;
  usedAtMm[index] = sweptMm;
  return true;
}
