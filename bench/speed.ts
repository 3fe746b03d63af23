// The simulator's speed beside another build's, such as an earlier release's. The two take turns, so that both see the
// same machine.
//
//   npm run bench:speed -- OTHER_CHECKOUT [--rounds N] [--contests N]
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, contests: { type: "string", default: "100" } },
  allowPositionals: true,
});
if (positionals.length !== 1) throw new Error("Name another checkout, in which `npm ci` has been run");
const checkouts = [fileURLToPath(new URL("..", import.meta.url)), positionals[0]];

function simulatedPerSecond(checkout: string, robot: string): number {
  const command = [
    join(checkout, "dist/micromouse.js"),
    "bench",
    "--robot",
    robot,
    "--seeds",
    values.contests,
    "--json",
  ];
  const beganAt = performance.now();
  const rows = execFileSync(process.execPath, command, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  const simulated = rows
    .trim()
    .split("\n")
    .reduce((sum, row) => sum + JSON.parse(row).simulatedSeconds, 0);
  return (1000 * simulated) / (performance.now() - beganAt);
}

for (const robot of ["racer", "ukmarsbot"]) {
  const rounds = Array.from({ length: Number(values.rounds) }, () =>
    checkouts.map((each) => simulatedPerSecond(each, robot)),
  );
  const [ours, theirs] = [0, 1].map((side) => Math.max(...rounds.map((round) => round[side])));
  console.log(
    `${robot}: ${ours.toFixed(0)} simulated seconds a second, against ${theirs.toFixed(0)}: ${(ours / theirs).toFixed(2)}`,
  );
}
