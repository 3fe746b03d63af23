import { fileURLToPath } from "node:url";
import { build, type OutputFile } from "esbuild";

/** What the host sends to the board beside its program, as plain scripts. The host supplies the names in capitals. */
const SCRIPTS = {
  "dist/board-guard.js": `import { guideSearch } from "./firmware/app/user-search";
    PLAN_USER = (core) => guideSearch(core, LOAD_STRATEGY);`,
  "dist/board-weighted-guard.js": `import { guideSearch } from "./firmware/app/user-search";
    import { addWeightedFlood } from "./firmware/app/weighted-view";
    PLAN_USER = (core) => guideSearch(core, LOAD_STRATEGY, addWeightedFlood);`,
  "dist/board-calibration.js": `import { startCalibration } from "./firmware/calibrate/job";
    START = startCalibration;`,
};

export async function bundleGuard(): Promise<OutputFile[]> {
  return (await Promise.all(Object.entries(SCRIPTS).map(bundleScript))).flat();
}

async function bundleScript([outfile, contents]: [string, string]): Promise<OutputFile[]> {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const { outputFiles } = await build({
    absWorkingDir: root,
    stdin: { contents, resolveDir: root },
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  return outputFiles;
}
