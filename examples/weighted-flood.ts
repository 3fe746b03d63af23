// A flood that counts turns as well as moves, so that it keeps to the straights: to the goal, then back to the start.
import type { MouseView } from "micromouse";

// In moves. With a cost for unknown walls, it would keep to the ways that it knows and find no better route.
const TURN_COST = 0.7;

export default function weightedFlood(mouse: MouseView): number | null {
  return mouse.headingTo(mouse.goalSeen ? "start" : "goal", TURN_COST);
}
