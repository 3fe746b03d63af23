// The diagnosis of each stop in a simulated contest, from the robot's black box, as `pull` would read it.
import type { Robot } from "../../robot/robot";
import { diagnoseEach } from "../diagnosis/diagnose";
import type { Diagnosis } from "../diagnosis/diagnosis";
import { decodeTake, readTakes } from "../log/black-box";
import type { Maze } from "../maze/maze";

export interface Stop {
  fault: string;
  seconds: number;
}

/** With the times on the contest's clock. */
export function diagnoseStops(stops: readonly Stop[], page: Uint8Array, robot: Robot, map: Maze): Diagnosis[] {
  if (!stops.length) return [];
  const left = readTakes(page).map((take) => decodeTake(take, robot));
  // A fault that finds the ring empty leaves no take.
  const takes = stops.flatMap(({ fault }) => {
    const at = left.findIndex((take) => take.fault);
    return left[at]?.fault === fault ? left.splice(0, at + 1) : { percent: 0, fault, rows: [] };
  });
  const ends = takes.filter(({ fault }) => fault).map(({ rows }) => rows.at(-1)?.[0] ?? 0);
  return diagnoseEach({ robot, map, takes })
    .filter((diagnosis) => !!diagnosis)
    .map(({ seconds, began, ...rest }, at) => {
      const onClock = (own: number): number => Math.round(1000 * (own - ends[at] + stops[at].seconds)) / 1000;
      return {
        seconds: onClock(seconds),
        ...rest,
        ...(began && { began: { ...began, seconds: onClock(began.seconds) } }),
      };
    });
}
