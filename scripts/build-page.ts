import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type OutputFile } from "esbuild";
import type { Start } from "../sim/web/state/case";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The packages inside the bundle ask for their notices to go with it. */
export function licencesOf(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const files = readdirSync(join(ROOT, folder)).filter((name) => /^licen[cs]e/i.test(name));
    const texts = files.map((name) => readFileSync(join(ROOT, folder, name), "utf8").trim());
    return [folder.replace(/.*node_modules\//, ""), ...texts].join("\n\n");
  });
  return `${notices.join("\n\n---\n\n")}\n`;
}

/** The files of dist/page, which need no compiler and no network. The kernel must have been built. */
export async function bundlePage(): Promise<Pick<OutputFile, "path" | "text">[]> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      page: "sim/web/main.tsx",
      worker: "sim/web/record/worker.ts",
      "robot-worker": "sim/web/robot/robot-worker.ts",
      index: "sim/web/index.html",
      icon: "sim/web/icon.svg",
    },
    outdir: "dist/page",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    loader: { ".wasm": "binary", ".html": "copy", ".svg": "copy" },
    metafile: true,
    write: false,
  });
  return [
    ...outputFiles,
    // For a static host. `micromouse sim` serves its own in this one's place.
    { path: join(ROOT, "dist/page/start.json"), text: JSON.stringify({ address: "" } satisfies Start) },
    { path: join(ROOT, "dist/page/licences.txt"), text: licencesOf(Object.keys(metafile.inputs)) },
  ];
}
