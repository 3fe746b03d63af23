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

/** Until its first turn in the start cell, its pose counts from the maze's corner, where no robot can be. */
export const isPlaced = computed(() => {
  const [frame, robot] = [liveFrame.value, liveRobot.value];
  return !!frame && !!robot && Math.min(frame.xMm, frame.yMm) > robot.wallMm;
});

/** The newest frame, as a replay of one row. */
export const liveRecording = computed(() => {
  const [frame, robot, map] = [liveFrame.value, liveRobot.value, liveMap.value];
  if (!frame || !robot || !map) return null;
  const row = new Float32Array(Column.Count);
  const atStart = [robot.cellMm / 2, robot.cellMm / 2, Math.PI / 2];
  row.set(isPlaced.value ? [frame.xMm, frame.yMm, frame.headingRad] : atStart, Column.X);
  row.set(frame.readings, Column.Ir);
  return replayOf(row, map, robot);
});
