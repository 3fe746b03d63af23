import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { PluginObj } from "@babel/core";
import { toEspruino } from "../../hal/pico/host/dialect";
import type { ShortNames } from "../../hal/pico/host/image";
import { shorten } from "../../hal/pico/host/shorten";
import { InputError } from "../../robot/input-error";
import { compileModule, refuseAt } from "./compile-strategy";
import { aboutFile } from "./files";
import { isStrategyName, readStrategy, readStrategyFile } from "./strategy-flag";

const BOARD_CONSOLE = ["log", "debug", "info", "warn", "error", "trace"];

/** The desktop has all of `console`, so nothing else would show these before the mouse stops on one. */
const refuseDesktopConsole: PluginObj = {
  visitor: {
    MemberExpression({ node: { object, property, computed }, scope }) {
      if (computed || object.type !== "Identifier" || property.type !== "Identifier") return;
      if (object.name !== "console" || scope.getBinding("console") || BOARD_CONSOLE.includes(property.name)) return;
      refuseAt(property, `Espruino has no console.${property.name}: use console.log`);
    },
  },
};

/** The checks on a strategy, with the names that the bundle uses. */
export function readGuard(shortNames: ShortNames, weighted = false): string {
  const path = createRequire(import.meta.url).resolve(weighted ? "#board-weighted-guard" : "#board-guard");
  return shorten(readFileSync(path, "utf8"), shortNames);
}

/** A user's strategy with the checks on it, as an expression for `Plan.user` that Espruino runs. */
export async function boardStrategy(path: string, shortNames: ShortNames): Promise<string> {
  if (isStrategyName(path)) {
    throw new InputError(`flash takes a file for --strategy: choose ${path} with "strategy" in the robot file`);
  }
  // What would fail on the desktop is refused with the same message.
  await readStrategy(path);
  const module = readStrategyFile(path);
  const body = aboutFile(path, () => compileModule(module, refuseDesktopConsole));
  const script = `function LOAD_STRATEGY() {\n${body}\n}\n${readGuard(shortNames, /headingTo|costFrom/.test(body))}`;
  try {
    return `(function(PLAN_USER){${await toEspruino(script)};return PLAN_USER})()`;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
