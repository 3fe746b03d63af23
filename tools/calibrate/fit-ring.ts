// One fit of the track, the wheels, the gyro and the wall sensors to every reading taken in the ring.
import type { Robot } from "../../robot/robot";
import { isRangeSensor, isReflective } from "../../robot/sensor-kinds";
import { Crosstalk } from "./crosstalk";
import { Eye } from "./eye";
import { findKnee } from "./knee";
import { NormalEquations, Unknowns } from "../../sim/fit/least-squares";
import type { Look } from "./log";
import { Optics } from "./optics";
import { Rangefinder } from "./rangefinder";
import { median } from "../../sim/fit/statistics";
import { Track } from "./track";

/** The first steps are far from the answer. They use every third row, and take these many noises for no outlier. */
const ROUGH_SPREADS = [8, 5, 3, 2, 1];
const ROUGH_STRIDE = 3;
const FINE_STEPS = 3;
/** From the median size of normal errors to their standard deviation. */
const DEVIATIONS_PER_MEDIAN = 1.483;

export interface RingFit {
  track: Track;
  optics: Optics;
  eyes: Eye[];
  rangefinders: Rangefinder[];
  unknowns: Unknowns;
}

export function fitRing(robot: Robot, looks: Look[][]): RingFit {
  const unknowns = new Unknowns();
  const optics = new Optics(robot, unknowns);
  const crosstalk = new Crosstalk(unknowns);
  const eyes = robot.sensors.flatMap((sensor, index) =>
    isReflective(sensor) ? new Eye(robot, index, looks.flat(), optics, crosstalk, unknowns) : [],
  );
  const track = new Track(robot, looks, unknowns);
  const rangefinders = robot.sensors.flatMap((sensor, index) =>
    isRangeSensor(sensor) ? new Rangefinder(robot, index, track, unknowns) : [],
  );
  const all = track.stretches.flat();
  const some = all.filter((_, at) => at % ROUGH_STRIDE === 0);

  function linearise(rough?: number): NormalEquations {
    const equations = new NormalEquations(unknowns);
    optics.refresh();
    eyes.forEach(({ slant }, at) => slant.restrain(equations, eyes.at(at - 1)!.slant));
    crosstalk.keepSmooth(equations);
    track.follow(equations);
    const places = rough ? some : all;
    for (const eye of eyes) eye.shine(places);
    for (const eye of eyes) eye.correctSpots(places, eyes);
    const spreadOf = ({ errors }: Eye | Rangefinder): number =>
      Math.max(rough ?? 1, DEVIATIONS_PER_MEDIAN * median(errors.map(Math.abs)) || 1);
    for (const eye of eyes) eye.observe(equations, track, places, eyes, spreadOf(eye));
    for (const finder of rangefinders) finder.observe(equations, rough ? ROUGH_STRIDE : 1, spreadOf(finder));
    return equations;
  }

  linearise(ROUGH_SPREADS[0]);
  for (const eye of eyes) eye.scaleGain();
  for (const spread of ROUGH_SPREADS) linearise(spread).solve();
  for (let step = 0; step < FINE_STEPS; step++) {
    if (step === FINE_STEPS - 1) for (const eye of eyes) eye.linearCounts = findKnee(eye);
    linearise().solve();
  }
  return { track, optics, eyes, rangefinders, unknowns };
}
