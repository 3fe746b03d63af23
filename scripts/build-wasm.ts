import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WASM_PATH = `${ROOT}build/kernel.wasm`;
const STAMP_PATH = `${WASM_PATH}.source`;

// Eight pages hold a 64×64 maze. The board gives the kernel only what its maze needs.
const FLAGS = `-O3 --runtime stub --noAssert --uncheckedBehavior always --use abort= --memoryBase 16
  --initialMemory 8 --disable bulk-memory`.split(/\s+/);

function sourceHash(): string {
  const kernel = readdirSync(`${ROOT}firmware/kernel`).filter((name) => name.endsWith(".ts"));
  const files = ["firmware/abi.ts", "hal/drivers.ts", ...kernel.map((name) => `firmware/kernel/${name}`)];
  const hash = createHash("sha256").update(FLAGS.join());
  for (const file of files) hash.update(readFileSync(ROOT + file));
  return hash.digest("hex");
}

/** Compiles the kernel to build/kernel.wasm, unless that is current. */
export async function buildWasm(): Promise<void> {
  const hash = sourceHash();
  if (existsSync(WASM_PATH) && existsSync(STAMP_PATH) && readFileSync(STAMP_PATH, "utf8") === hash) return;
  mkdirSync(`${ROOT}build`, { recursive: true });
  const asc = await import("assemblyscript/asc");
  const outputs = ["-o", "build/kernel.wasm", "-t", "build/kernel.wat"];
  const { error, stderr } = await asc.main(["firmware/kernel/index.ts", "--baseDir", ROOT, ...FLAGS, ...outputs]);
  if (error) throw new Error(`The kernel does not compile:\n${stderr.toString()}`);
  if (readFileSync(`${ROOT}build/kernel.wat`, "utf8").includes("f64")) {
    throw new Error("The kernel uses doubles, which the Pico has no hardware for. Find f64 in build/kernel.wat.");
  }
  writeFileSync(STAMP_PATH, hash);
}
