// Time and memory of the real commands on large mazes. A side of 1000 has ten times the cells of 316.
//
//   npm run bench:mazes
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const REPORT = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;
const folder = mkdtempSync(join(tmpdir(), "micromouse-"));
const file = join(folder, "maze.txt");

function measure(side: number, name: string, args: string[], status = 0): object {
  const began = performance.now();
  const run = spawnSync(process.execPath, ["--import", REPORT, "dist/micromouse.js", ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (run.status !== status) throw new Error(run.stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(run.stderr.slice(run.stderr.lastIndexOf("{")));
  return {
    side,
    command: name,
    s: +((performance.now() - began) / 1000).toFixed(2),
    "CPU s": +((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(2),
    MB: Math.round(usage.maxRSS / 1024),
  };
}

const carving = (side: number): string[] => ["carve", "--width", `${side}`, "--height", `${side}`, "-o", file];
const solving = (algorithm: string): string[] => [
  "solve",
  file,
  "--algorithm",
  algorithm,
  "--from",
  "top-left",
  "--to",
  "bottom-right",
];
try {
  console.table([
    // The smallest shows what starting Node costs.
    ...[2, 316, 1000, 2048].flatMap((side) => [
      measure(side, "carve", carving(side)),
      ...["bfs", "dfs", "flood"].map((name) => measure(side, name, [...solving(name), "--json"])),
      measure(side, "bfs, drawn", solving("bfs")),
    ]),
    measure(2049, "refusal", carving(2049), 2),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
