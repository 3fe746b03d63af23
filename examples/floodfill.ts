// The textbook floodfill: hope that every unknown wall is open, and step downhill to the goal, then back to the start.
import type { MouseView } from "micromouse";

// Ahead first, since turns cost time.
const TURNS = [0, 1, 3, 2];

export default function floodfill(mouse: MouseView): number | null {
  const here = mouse.cell;
  const moves = mouse.flood(mouse.goalSeen ? "start" : "goal");
  for (const turn of TURNS) {
    const heading = (mouse.heading + turn) % 4;
    if (mouse.wall(here, heading) !== "closed" && moves[mouse.neighbour(here, heading)] < moves[here]) return heading;
  }
  return null;
}
