// The kernel's entry points. firmware/kernel-calls.ts describes them; they take and return only integers.
// `tick` runs in an interrupt, and the app calls the rest. Where both use one function, each passes its own scratch.
import { MotorState, State } from "../../robot/generated/indices";
import { Block, NoRange } from "../abi";
import { path } from "./model/path";
import { givesRange, plainRangeMm, SENSOR_BLOCK, sensors } from "./model/sensors";
import { robot } from "./model/settings";
import { maze, placeTables, tables } from "./model/tables";
import { news, readings, target } from "./records";
import { sizeFilter, state } from "./tick/estimate/kalman";
import { rawLog } from "./tick/log/raw-log";
import { STATUS_BLOCK } from "./tick/log/status";

export { adoptFloor } from "./model/floor";
export { clearMap, packMap, setGoal, setWall, unpackMap, wallAt } from "./model/map";
export { explore, launch, planLine, setSearchPace, steer, stop, survey, unlearn } from "./orders";
export { testNudge, testSpin, testStraight, testVolts } from "./orders";
export { beginSearch, chooseMove, downhill, findTargets } from "./plan/explore";
export { flood } from "./plan/flood";
export { takeReopened } from "./plan/reopened";
export { findRoute, lastRouteCost } from "./plan/route";
export { weightedFlood } from "./plan/weighted-flood";
export { feed } from "./tick/check/check";
export { addScaled } from "./tick/estimate/kalman";
export { resetCalibration } from "./tick/estimate/priors";
export { telemetryRows } from "./tick/log/telemetry";
export { setMapOnTrial } from "./tick/map/sightings";
export { testFan } from "./tick/pilot/pilot";
export { tick } from "./tick/tick";

export function layOut(width: i32, height: i32): i32 {
  return placeTables(width, height, sizeFilter(sensors.count));
}

export function addressOf(block: i32): usize {
  if (block == Block.Settings) return changetype<usize>(robot);
  if (block == Block.Sensors) return SENSOR_BLOCK;
  if (block == Block.RawLog) return changetype<usize>(rawLog);
  if (block == Block.Status) return STATUS_BLOCK;
  if (block == Block.Calibration) return changetype<usize>(state) + 4 * State.Drift;
  if (block == Block.Distances) return changetype<usize>(tables.distances);
  if (block == Block.PackedMap) return changetype<usize>(maze.packed);
  if (block == Block.FloorNotes) return changetype<usize>(maze.floorNotes);
  if (block == Block.Route) return changetype<usize>(tables.route);
  if (block == Block.PathPoints) return changetype<usize>(tables.points);
  return block == Block.PathSpeeds ? changetype<usize>(tables.speeds) : changetype<usize>(tables.telemetry);
}

export function useSensors(count: i32): i32 {
  sensors.count = count;
  // The filter takes only as much memory as these sensors need.
  layOut(maze.width, maze.height);
  return sizeFilter(count) - State.Drift + MotorState.Count;
}

export function rangeMm(sensor: i32): i32 {
  const reading = readings.sensor(sensor);
  if (givesRange(sensor) && reading.value >= f32(NoRange.Valid)) return -1;
  return max(0, i32(plainRangeMm(sensor, reading.value, reading.darkCounts)));
}

export function seemsMisplaced(): i32 {
  return i32(news.sawPastEdge != 0 && !news.hasLeftEdges);
}

export function pathKnot(last: i32): i32 {
  return last ? path.lastKnot : target.knot;
}
