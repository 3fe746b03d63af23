// Hands each reading to the map and to the pose.
import { Status } from "../../../robot/generated/indices";
import { Motion, motion } from "../drive/motion";
import { localise } from "../estimate/localise";
import { refreshHeading } from "../estimate/odometry";
import { lesser } from "../math";
import { pilot, Task } from "../pilot/pilot";
import { robot } from "../settings";
import { status } from "../status";
import { aimBeam, Beam, plainRangeMm } from "./beam";
import { plainConeMm } from "./cone";
import { deadSensors, watchSensor } from "./health";
import { senseRanges } from "./ranges";
import { darkCounts } from "./readings";
import { maySight, noteSighting, takeTurn, waitedMm } from "./report";
import { facesAhead, isRangeSensor, rangeSensors, sensorCount } from "./sensors";
import { judgeBeam } from "./sighting";

/** Readings in a row that must agree on a wall. */
const AGREEING = 3;

const beam = changetype<Beam>(memory.data(offsetof<Beam>(), 4));

/** The app looks for a hand in this, and the survey for a wall. */
function measureFront(): void {
  let nearestMm = robot.cellMm;
  for (let index = 0; index < sensorCount; index++) {
    if (!facesAhead(index)) continue;
    nearestMm = lesser(nearestMm, isRangeSensor(index) ? plainConeMm(index) : plainRangeMm(index, darkCounts[index]));
  }
  status[Status.FrontMm] = nearestMm;
}

export function senseReflective(fresh: i32, mayLocalise: bool): void {
  let stalest = -1;
  let stalestMm: f32 = 0;
  for (let left = mayLocalise ? fresh & ~deadSensors : 0; left; left &= left - 1) {
    const sinceMm = waitedMm(ctz(left));
    if (sinceMm < stalestMm) continue;
    stalestMm = sinceMm;
    stalest = ctz(left);
  }
  for (let left = fresh; left; left &= left - 1) {
    const index = ctz(left);
    aimBeam(beam, index, darkCounts[index]);
    watchSensor(index, status[Status.Ir + index], beam.echoCounts, beam.fullCounts);
    if (deadSensors & (1 << index)) continue;
    if (maySight()) noteSighting(index, judgeBeam(beam, index), AGREEING);
    if (index != stalest || !takeTurn(index)) continue;
    localise(beam, index);
    refreshHeading();
  }
}

/** Takes a bit for each reflective sensor that has just been read. The tick has time to correct the pose once. */
export function sense(fresh: i32, mayLocalise: bool): void {
  const spent = rangeSensors != 0 && senseRanges(mayLocalise);
  if (pilot.task <= Task.Survey && motion == Motion.Off) measureFront();
  if (pilot.task != Task.None && fresh) senseReflective(fresh, mayLocalise && !spent);
}
