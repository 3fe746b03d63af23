// What the connected robot believes, in the forms that the page draws.
import { computed } from "@preact/signals";
import { unpackMap } from "../../../tools/board/pull";
import { distancesFrom } from "../../maze/bfs";
import { Column } from "../record/recording";
import { replayOf } from "../record/telemetry";
import { session } from "./connection";

export const liveFrame = computed(() => session.value?.frame.value);
export const liveRobot = computed(() => session.value?.robot.value);

export const liveMap = computed(() => {
  const walls = session.value?.walls.value;
  return walls && unpackMap(walls, liveRobot.value!);
});

/** As `mouse.map()` has it: the moves to the goal if every unknown wall is open. */
export const liveFlood = computed(() => {
  const map = liveMap.value;
  return map && distancesFrom({ ...map, walls: map.walls.map((bits) => bits & ~(bits >> 4) & 15) }, map.goals);
});

/** The newest frame, as a replay of one row. */
export const liveRecording = computed(() => {
  const [frame, robot, map] = [liveFrame.value, liveRobot.value, liveMap.value];
  if (!frame || !robot || !map) return null;
  const row = new Float32Array(Column.Count);
  row.set([frame.xMm, frame.yMm, frame.headingRad], Column.X);
  row.set(frame.readings, Column.Ir);
  return replayOf(row, map, robot);
});
