import type { Eye, Sighting } from "./eye";
import { median } from "../../sim/fit/statistics";

const KNEE_GROUP = 10;
const SATURATED_SHORTFALL = 0.08;
const LINEAR_SHORTFALL = 0.02;
const KNEE_MARGIN = 0.95;

/** The lit reading at which a sensor begins to fall short of the curve. If none does, the file's figure stands. */
export function findKnee(eye: Eye): number {
  const lit = ({ reading, darkCounts }: Sighting): number => reading + darkCounts;
  const shortfall = (some: Sighting[]): number => median(some.map((one) => 1 - one.reading / one.predicted));
  // Saturated readings crowd together, so they are sorted by what they should have been.
  const beyond = eye.sightings
    .filter((one) => one.predicted + one.darkCounts > eye.linearCounts)
    .sort((a, b) => b.predicted - a.predicted);
  const groups = Array.from({ length: beyond.length / KNEE_GROUP }, (_, at) =>
    beyond.slice(at * KNEE_GROUP, (at + 1) * KNEE_GROUP),
  );
  const saturates = groups.length > 0 && shortfall(groups[0]) > SATURATED_SHORTFALL;
  const linear = groups.find((group) => shortfall(group) < LINEAR_SHORTFALL);
  const knee = Math.max(eye.linearCounts, linear ? KNEE_MARGIN * median(linear.map(lit)) : 0);
  return saturates ? knee : Math.max(knee, eye.sensor.saturationCounts);
}
