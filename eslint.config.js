import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";
import noCircles from "./scripts/lint-circles.js";

/** The one file of the firmware that may name the board. */
const BOARD_ENTRY = "firmware/main.ts";

const folder = (names, message) => ({ regex: `^\\.\\.?/(.*/)?(${names})(/|$)`, message });
const TOOLS = folder("tools", "The tools import this, not the other way round.");
const COMMAND_LINE = folder("tools(?!/board/)", "Of the tools, the page shares only the talk with a board.");
const SIM = folder("sim|tools", "The firmware, the robot's description and the HAL never see the simulator.");
const BOARD_HAL = folder("espruino|stm32f4", "Only the board's entry file names a HAL.");
const ON_BOARD = { regex: "/espruino(/index)?$", message: "This runs only on the board." };
const FIRMWARE = { regex: "/firmware/(?!abi$)", message: "The firmware imports this, not the other way round." };
const ANYTHING = { regex: ".", message: "The HAL's interfaces import nothing." };
const APP = folder("app", "The kernel is compiled without the app.");
const KERNEL = { regex: "^\\.\\./(.*/)?kernel/", message: "The app reaches the kernel through the HAL." };
const WORLD = folder("world|contest|mouse|firmware|hal|robot(?!/input-error)", "Mazes know nothing of robots.");
const FRONT_ENDS = folder("tools|web", "The tools and the page import this, not the other way round.");
const PACKAGES = { regex: "^[^.]", message: "The board has no packages." };
const NODE = { regex: `^(node:|(${builtinModules.join("|")})$)`, message: "This runs in the page too." };
const NOT_PUBLIC = {
  regex: "^(?!\\./|node:|micromouse$|@mujoco/mujoco$)",
  message: "This is a second opinion, and users copy it: it shares nothing but the package's exports.",
};

const forbidImports = (files, ...patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

const STAGES = ["read", "estimate", "map", "check", "pilot", "control", "write", "log"];
const RECORDS = folder("records", "A stage is handed the records that it reads.");
const DRIVERS = folder("drivers", "Only the stages read and write touch the drivers.");
const TICK = folder("state|records|orders|tick|drivers", "This knows nothing of the tick: pass it what it needs.");
const PLAN = folder("plan", "The model is below planning.");
const kernelImports = (files, ...patterns) => forbidImports(files, SIM, BOARD_HAL, PACKAGES, APP, ...patterns);

function stageImports(stage, at) {
  const later = [...STAGES.slice(at + 1), "tick", "orders"].join("|");
  const order = { regex: `^(\\.\\.?/)+(${later})(/|$)`, message: `The tick flows one way: ${STAGES.join(" → ")}.` };
  const files = [`firmware/kernel/tick/${stage}.ts`, `firmware/kernel/tick/${stage}/**`];
  return kernelImports(files, order, RECORDS, ...(["read", "write"].includes(stage) ? [] : [DRIVERS]));
}

const INEXACT_MATH =
  "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow cbrt hypot";
const INEXACT = "Engines differ in the last bits of this, and a seed must give the same contest in all of them.";

export default defineConfig(
  globalIgnores(["build", "dist", "test/support/fixtures"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] } },
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },

  // Espruino's built-in modules come only by `require`.
  {
    files: ["hal/espruino/**"],
    rules: { "@typescript-eslint/no-require-imports": ["error", { allow: ["^(Storage|Flash)$"] }] },
  },

  // A later entry replaces an earlier one for the files that both match.
  forbidImports(["hal/*.ts"], ANYTHING),
  forbidImports(["hal/espruino/**"], SIM, FIRMWARE, PACKAGES),
  forbidImports(["hal/espruino/host/**", "hal/stm32f4/**"], SIM, FIRMWARE),
  forbidImports(["robot/**"], SIM, FIRMWARE, ON_BOARD, NODE),
  forbidImports(["robot/migrate/**"], ON_BOARD, NODE),
  forbidImports(["firmware/**"], SIM, BOARD_HAL, PACKAGES),
  forbidImports(["firmware/app/**", "firmware/calibrate/**"], SIM, BOARD_HAL, PACKAGES, KERNEL),
  kernelImports(["firmware/kernel/**"]),
  kernelImports(["firmware/kernel/model/**"], TICK, PLAN),
  kernelImports(["firmware/kernel/plan/**"], TICK),
  STAGES.map(stageImports),
  forbidImports([BOARD_ENTRY], SIM, PACKAGES),
  forbidImports(["tools/**"], ON_BOARD),
  forbidImports(["examples/mujoco/**"], NOT_PUBLIC),
  forbidImports(["sim/**"], BOARD_HAL, TOOLS),
  forbidImports(["sim/web/**"], BOARD_HAL, COMMAND_LINE),
  forbidImports(["sim/world/**", "sim/mouse/**", "sim/contest/**"], BOARD_HAL, NODE, FRONT_ENDS),
  forbidImports(["sim/mouse/loom.ts"], folder("espruino", "Only the wires are needed."), NODE, FRONT_ENDS),
  forbidImports(["sim/maze/**"], NODE, FRONT_ENDS, WORLD),

  {
    // The page's bundler refuses Node's modules, but not its globals.
    files: ["tools/board/**"],
    ignores: ["tools/board/{backup,cli-link,flash,installer,kept,ports}.ts"],
    rules: { "no-restricted-globals": ["error", "Buffer", "process"] },
  },
  {
    files: ["firmware/**"],
    plugins: { local: { rules: { "no-circles": noCircles } } },
    rules: { "local/no-circles": "error" },
  },
  {
    files: ["firmware/kernel/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "ExportNamedDeclaration > VariableDeclaration[kind!='const'], ExportNamedDeclaration[source=null][declaration=null]",
          message:
            "What others read goes in a record, which has one writer. Export only constants, where they are declared.",
        },
      ],
    },
  },
  {
    files: ["sim/maze/**", "sim/world/**", "sim/mouse/**", "sim/contest/*.ts"],
    ignores: ["sim/world/wasm/**"],
    // Any global that is not the language's own belongs to Node or the DOM.
    languageOptions: { globals: { WebAssembly: "readonly", TextDecoder: "readonly", TextEncoder: "readonly" } },
    rules: { "no-undef": "error", "no-restricted-globals": ["error", "Date", "globalThis"] },
  },
  {
    files: ["sim/world/**", "sim/mouse/**", "sim/contest/*.ts"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...INEXACT_MATH.split(" ").map((property) => ({ object: "Math", property, message: INEXACT })),
        { object: "Math", property: "random", message: "Draw from the seed." },
      ],
      "no-restricted-syntax": ["error", { selector: "[operator='**'], [operator='**=']", message: INEXACT }],
    },
  },
);
