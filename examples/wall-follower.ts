// Keeps its left hand on the wall. That finds any goal that touches the outer wall, and no goal on an island.
import type { MouseView } from "micromouse";

// Left, ahead, right, back.
const TURNS = [3, 0, 1, 2];

export default function followLeftWall(mouse: MouseView): number | null {
  if (mouse.goalSeen) return null;
  for (const turn of TURNS) {
    const heading = (mouse.heading + turn) % 4;
    if (mouse.wall(mouse.cell, heading) !== "closed") return heading;
  }
  return null;
}
