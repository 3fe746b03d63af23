import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { rollup, type RollupOptions } from "rollup";
import type { Parts } from "../sim/board/image";
import { readKernel } from "./build-kernel";

const ROOT = new URL("..", import.meta.url);

/** Bundles the app and puts it in dist/ with the committed kernel, which must be current. */
export async function buildBoard(): Promise<Parts> {
  const { code, calls } = await readKernel();
  const config = (await import(new URL("rollup.config.js", ROOT).href)).default as RollupOptions;
  const build = await rollup(config);
  const { output } = await build.write([config.output!].flat()[0]);
  await build.close();
  const parts: Parts = { kernelBase64: code.toString("base64"), calls, bundle: output[0].code.trim() };
  mkdirSync(new URL("dist", ROOT), { recursive: true });
  writeFileSync(fileURLToPath(new URL("dist/board.json", ROOT)), JSON.stringify(parts));
  return parts;
}
