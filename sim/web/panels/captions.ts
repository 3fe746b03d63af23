// The line above the maze, which says what is going on.
import { computed } from "@preact/signals";
import { Fault } from "../../../firmware/abi";
import { Phase } from "../../../firmware/app/contest";
import { FAULT_NAMES } from "../../../firmware/app/faults";
import { Item } from "../../../firmware/app/panel";
import { Trouble } from "../../../firmware/app/state";
import { stopCause } from "../../contest/verdict";
import { editedRoute } from "../draw/scene";
import { type Activity, activityOf, latest } from "../record/recording";
import { linkState, session } from "../state/connection";
import { refusal, replay, shown } from "../state/contest";
import { liveFrame } from "../state/live";
import { position, span, stage } from "../state/player";
import { solving } from "../state/steps";

const ACTIVITIES: Record<Activity, string> = {
  calibrate: "Calibrating in the start cell",
  search: "Searching",
  wait: "Waiting at the start",
  race: "Fast run",
  return: "Returning to the start",
  carried: "Carried back to the start",
  over: "Contest over",
};

const solutionMoves = computed(() => solving.value.filter(({ kind }) => kind === "solution").length - 1);

function describeContest(): string {
  const { recording } = shown.value;
  if (replay.value) return `Replay of ${replay.value.path}`;
  const activity = recording && latest(recording.changes.activities, position.value);
  if (!activity) return refusal.value ? "No contest" : "Starting";
  const stop = recording.changes.stops.find(
    ({ seconds }) => seconds <= activity.seconds && seconds > activity.seconds - 2,
  );
  return stop ? `Stopped for ${stopCause(stop.value)}` : ACTIVITIES[activity.value];
}

const TROUBLES: Record<number, string> = {
  [Fault.Button]: "Stopped by Stop or its button",
  [Trouble.NoRoute]: "No route is known: search first",
  [Trouble.StoreFull]: "Its store is full: flash it to make room",
};

function describeRobot(): string {
  const [robot, frame] = [session.value, liveFrame.value];
  if (!robot || linkState.value !== "on") return robot ? "As it was last heard" : "Not connected";
  const kilobytes = Math.floor(robot.taskBytes.value / 1000);
  if (robot.doing.value) return robot.doing.value + (kilobytes ? `: ${kilobytes} kB` : "");
  if (!frame) return "Waiting for the mouse";
  const { job, error, item } = frame;
  if (job !== undefined) return job === Phase.Ready ? "Busy" : ACTIVITIES[activityOf(job)];
  if (error) return TROUBLES[error] ?? `Stopped for ${stopCause(FAULT_NAMES[error])}`;
  return item === Item.Test ? "Armed: hold its button, and then a hand starts it" : "Standing";
}

export const caption = computed(() => {
  if (stage.value === "live") return describeRobot();
  const done = position.value >= span.value.end;
  if (stage.value === "carve") return done ? "Carved" : "Carving";
  if (stage.value === "contest") return describeContest();
  if (stage.value === "edit") return editedRoute.value ? `Shortest: ${editedRoute.value.length - 1} moves` : "No route";
  return !done ? "Solving" : solutionMoves.value < 0 ? "No route" : `Solved in ${solutionMoves.value} moves`;
});
