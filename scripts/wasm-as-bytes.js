// For `node --import`: does for a script what esbuild's binary loader does for the bundle.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export function load(url, context, next) {
  if (!url.endsWith(".wasm")) return next(url, context);
  const source = `import { readFileSync } from "node:fs"; export default readFileSync(new URL(${JSON.stringify(url)}));`;
  return { format: "module", source, shortCircuit: true };
}
