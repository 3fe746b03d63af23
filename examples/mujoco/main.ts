// The whole firmware on MuJoCo: a robot as built measures itself in the ring, and then races in another venue.
//
//   npm run example:mujoco -- [SEED] [PRESET]     in a clone
//   npx tsx main.ts [SEED] [PRESET]               in a copy of this folder
import { carve, presetRobot } from "micromouse";
import { asBuilt } from "./build.js";
import { calibrate } from "./calibrate.js";
import { holdContest } from "./contest.js";
import { describeTrouble } from "./referee.js";
import { drawRing, drawVenue } from "./venue.js";
import { World } from "./world.js";

const seed = Number(process.argv[2] ?? 1);
const maze = carve({ width: 8, height: 8, seed, contest: true });
const file = presetRobot((process.argv[3] ?? "racer") as "racer");
const build = asBuilt(file, seed);

const ring = new World(build, drawRing(file, seed), seed);
const { robot, trouble } = calibrate(file, ring);
ring.close();
if (!robot) throw new Error(trouble);
if (trouble) console.log(trouble);

for (const name of ["trackMm", "mmPerCount", "mmPerVoltSecond", "driveLagSeconds", "gripG", "downforceG"] as const) {
  if (!file[name]) continue;
  const [written, measured, truth] = [file, robot, build].map((source) => source[name].toPrecision(4));
  console.log(`${name}: written ${written}, measured ${measured}, true ${truth}`);
}

const venue = new World(build, drawVenue(maze, file, seed), seed);
const { runs, troubles } = holdContest(robot, venue);
venue.close();

for (const { fast, seconds } of runs) console.log(fast ? "fast run:" : "search:", seconds ? `${seconds} s` : "no time");
console.log(troubles.map(describeTrouble).join("\n") || "no crash and no stop");
