// Robots as built, on MuJoCo: each is calibrated in the ring, and races one of the classic mazes in MAZE_DATA.
//
//   npm run bench:mujoco -- [--robot NAME] [--count N] [--first-seed N] [--no-calibration] [--as-it-stands]
//                           [--mujoco-friction]
//
// A seed settles the robot, the venue and the maze, so `--first-seed SEED --count 1` repeats one contest.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { z } from "zod";
import { describeTrouble } from "../examples/mujoco/referee";
import { yardstickSeconds } from "../test/support/yardstick";
import { mean } from "../sim/fit/statistics";
import { onAllCores } from "../tools/cli/all-cores";
import { presetRobot } from "../tools/library";
import { contestMazes } from "./contest-mazes";
import type { Job, Reply } from "./mujoco-worker";

const CLASSIC_PRESETS = ["racer", "six", "ukmarsbot", "ukmarsbot-basic", "breakout", "champion"] as const;
/** Neighbours in the index are often one maze with small changes, so seeds stride through it. */
const STRIDE = 149;

const { values: flags } = parseArgs({
  options: {
    robot: { type: "string", default: "racer" },
    count: { type: "string", default: "40" },
    "first-seed": { type: "string", default: "1" },
    "no-calibration": { type: "boolean", default: false },
    "as-it-stands": { type: "boolean", default: false },
    "mujoco-friction": { type: "boolean", default: false },
  },
});
const whole = z.coerce.number().int();
const parsed = z
  .object({ robot: z.enum(CLASSIC_PRESETS), count: whole.min(1), "first-seed": whole.min(0) })
  .safeParse(flags);
if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
const { robot: name, count, "first-seed": firstSeed } = parsed.data;
const robot = presetRobot(name);

const mazes = contestMazes("classic");
if (!mazes.length) throw new Error("Set MAZE_DATA to the folder that holds mazes/index.tsv");
const entryOf = (seed: number): (typeof mazes)[0] => mazes[(seed * STRIDE) % mazes.length];

const jobs = Array.from({ length: count }, (_, at): Job => {
  const seed = firstSeed + at;
  return {
    robot,
    seed,
    maze: entryOf(seed).maze,
    calibrated: !flags["no-calibration"],
    asItStands: flags["as-it-stands"],
    mujocoFriction: flags["mujoco-friction"],
  };
});

// Not in dist/, which is shipped: MuJoCo is only a development dependency.
const worker = new URL("../build/mujoco-worker.js", import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL("mujoco-worker.ts", import.meta.url))],
  outfile: fileURLToPath(worker),
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  loader: { ".wasm": "binary" },
});

const totals = { contests: count, finished: 0, clean: 0, calibrationTroubles: 0 };
const overYardstick: number[] = [];
const predictionErrors: number[] = [];
for await (const [{ seed }, reply] of onAllCores<Job, Reply>(worker, "robots", jobs)) {
  const { contest, calibrationTrouble, gripG, predictedSeconds } = reply;
  const { row } = entryOf(seed);
  if (calibrationTrouble) {
    totals.calibrationTroubles++;
    console.error(`seed ${seed}, in the ring: ${calibrationTrouble}`);
  }
  if (!contest) continue;
  const { finished, troubles, bestRunSeconds } = contest;
  if (!troubles.length) totals.clean++;
  if (troubles.length || !finished) {
    const first = troubles.length ? `, first ${describeTrouble(troubles[0])}` : "";
    console.error(`seed ${seed}, ${row.path}: ${finished ? "" : "not "}finished, troubles: ${troubles.length}${first}`);
  }
  if (!finished) continue;
  totals.finished++;
  overYardstick.push(bestRunSeconds! / yardstickSeconds(name, row) / Math.sqrt(robot.gripG / gripG));
  if (predictedSeconds) predictionErrors.push(predictedSeconds / bestRunSeconds! - 1);
}

const roundedMean = (values: number[]): number => Number(mean(values).toFixed(3));
console.log(
  JSON.stringify({
    ...totals,
    bestRunOverYardstick: roundedMean(overYardstick),
    predicted: predictionErrors.length,
    predictionError: roundedMean(predictionErrors.map(Math.abs)),
    predictionBias: roundedMean(predictionErrors),
  }),
);
