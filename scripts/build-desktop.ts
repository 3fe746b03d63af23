import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { dependencies } from "../package.json";
import { bundlePage, licencesOf } from "./build-page";
import { buildWasm, FOR_SPEED } from "./build-wasm";

/** Every thread of a benchmark needs these, and Node takes longer to find their files than to run a contest. */
const BUNDLED = /^(zod|jstat|jsonc-parser|crc-32|pure-rand|ml-.*)$/;

/** esbuild declares all at the top of a bundle with `var`, which the engine must look up again at every use. */
const withConstants = (bundle: string): string => bundle.replace(/^var (?=[A-Z][A-Z\d_]* = )/gm, "const ");

/** Bundles the command line and the page, with the kernel inside, into dist/. Files that are current are left alone. */
export async function buildDesktop(): Promise<void> {
  await buildWasm();
  await buildWasm("rays", FOR_SPEED, "sim/world/wasm/rays.ts");
  const { outputFiles, metafile } = await build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: {
      micromouse: "tools/cli/main.ts",
      library: "tools/library.ts",
      "bench-worker": "tools/cli/bench-worker.ts",
      "tune-worker": "tools/tune/trials.ts",
      "contest-worker": "tools/cli/contest-worker.ts",
      "mms-relay": "tools/mms/relay.ts",
    },
    outdir: "dist",
    bundle: true,
    // A command loads Babel only if it needs it.
    splitting: true,
    chunkNames: "chunk-[hash]",
    external: Object.keys(dependencies).filter((name) => !BUNDLED.test(name)),
    mainFields: ["module", "main"],
    platform: "node",
    format: "esm",
    target: "node20",
    loader: { ".wasm": "binary" },
    metafile: true,
    write: false,
  });
  const bundles = outputFiles.map(({ path, text }) => ({ path, text: withConstants(text) }));
  const dist = dirname(outputFiles[0].path);
  const licences = { path: join(dist, "licences.txt"), text: licencesOf(Object.keys(metafile.inputs)) };
  for (const { path, text } of [...bundles, licences, ...(await bundlePage())]) {
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  for (const path of readdirSync(dist).map((name) => join(dist, name))) {
    if (/chunk-\w+\.js$/.test(path) && !outputFiles.some((file) => file.path === path)) rmSync(path);
  }
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await buildDesktop();
