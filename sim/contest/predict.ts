// One fast run of a real robot, as the simulator expects it from that robot's file and map.
import { Wall } from "../../firmware/abi";
import { Phase } from "../../firmware/app/contest";
import { isBlocked, type Maze } from "../maze/maze";
import type { ContestOptions } from "./contest-types";
import { Simulation } from "./simulate";

/** Calls `onTick` all through the run. The referee has no run if the map shows no route. */
export function holdFastRun(
  map: Maze,
  options: ContestOptions,
  { percent, floorNotes }: { percent: number; floorNotes?: Uint8Array },
  onTick?: (simulation: Simulation, ticks: number) => void,
): Simulation {
  const simulation = new Simulation(map, options);
  const { contest, core } = simulation;
  // The robot raced only through walls that it had seen open, so all others count as closed, as they do in the world.
  for (const cell of map.walls.keys()) {
    for (const heading of [0, 1] as const) {
      core.calls.setWall(cell, heading, isBlocked(map, cell, heading) ? Wall.Closed : Wall.Open);
    }
  }
  if (floorNotes) core.floorNotes.set(floorNotes);
  contest.pace.next = percent;
  while (contest.phase < Phase.Run && simulation.step());
  for (let ticks = 0; contest.phase === Phase.Run && simulation.step(); ticks++) onTick?.(simulation, ticks);
  return simulation;
}
