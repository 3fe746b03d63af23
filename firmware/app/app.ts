import type { Hal } from "../../hal/hal";
import { Strategy } from "../abi";
import { createContest, Phase } from "./contest";
import { openCore } from "./core";
import { RULE_BOOKS } from "./rules";
import type { Settings } from "./settings";

export interface App {
  /** The console, for the board to make the global `mouse`. */
  mouse: object;
}

/** Starts the firmware. `settings` are the robot file's. */
export function startApp(hal: Hal, settings: Settings): App {
  const core = openCore(hal, settings);
  const contest = createContest(core, hal.seconds.bind(hal), { strategy: Strategy.Fastest, rules: RULE_BOOKS.japan });
  let wasDown = false;
  hal.start(() => {
    const down = hal.buttonDown();
    if (wasDown && !down && contest.phase === Phase.Ready) contest.begin();
    wasDown = down;
    contest.poll();
  });
  return { mouse: {} };
}
