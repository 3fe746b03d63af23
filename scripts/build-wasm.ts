import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Bytes } from "../hal/espruino/board-file";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

// Eight pages hold a 64×64 maze. The board gives the kernel only what its maze needs.
const FLAGS = `-O3 --runtime stub --noAssert --uncheckedBehavior always --use abort= --memoryBase ${Bytes.Globals}
  --initialMemory 8 --disable bulk-memory --lib scripts/kernel-lib`.split(/\s+/);

/** `--debug` only keeps the names, for a profiler. */
export const FOR_SPEED = ["--enable", "simd", "--debug"];

const MOST_INLINED_NODES = 400;

const SHARED = ["firmware/abi.ts", "hal/drivers.ts", "robot/generated/indices.ts", "scripts/kernel-lib/readonly.ts"];

function sourceHash(flags: string[], entry: string): string {
  const sourcesIn = (folder: string): string[] =>
    readdirSync(ROOT + folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => `${folder}/${name}`);
  const files = [...SHARED, ...["firmware/kernel", dirname(entry)].flatMap(sourcesIn).sort()];
  const hash = createHash("sha256").update(flags.join());
  for (const file of files) hash.update(readFileSync(ROOT + file));
  return hash.digest("hex");
}

/** Node does not inline in WebAssembly, and AssemblyScript has no flag for these limits. */
async function inline(path: string): Promise<void> {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const module = binaryen.readBinary(readFileSync(path));
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.NontrappingFPToInt | binaryen.Features.SignExt);
  binaryen.setAlwaysInlineMaxSize(MOST_INLINED_NODES);
  binaryen.setOneCallerInlineMaxSize(15 * MOST_INLINED_NODES);
  module.runPasses(["inlining-optimizing"]);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  module.optimize();
  writeFileSync(path, module.emitBinary());
  module.dispose();
}

/** Compiles the kernel to build/NAME.wasm, unless that is current, and returns its path. */
export async function buildWasm(
  name = "kernel",
  moreFlags = FOR_SPEED,
  entry = "firmware/kernel/index.ts",
): Promise<string> {
  const path = `${ROOT}build/${name}.wasm`;
  const stampPath = `${path}.source`;
  const flags = [...FLAGS, ...moreFlags];
  const hash = sourceHash(flags, entry);
  if (existsSync(path) && existsSync(stampPath) && readFileSync(stampPath, "utf8") === hash) return path;
  mkdirSync(`${ROOT}build`, { recursive: true });
  const asc = await import("assemblyscript/asc");
  const outputs = ["-o", `build/${name}.wasm`, "-t", `build/${name}.wat`];
  const { error, stderr } = await asc.main([entry, "--baseDir", ROOT, ...flags, ...outputs]);
  if (error) throw new Error(`The kernel does not compile:\n${stderr.toString()}`);
  if (readFileSync(`${ROOT}build/${name}.wat`, "utf8").includes("f64")) {
    throw new Error(`The kernel uses doubles, which the boards have no hardware for. Find f64 in build/${name}.wat.`);
  }
  if (moreFlags === FOR_SPEED) await inline(path);
  writeFileSync(stampPath, hash);
  return path;
}
