import { Strategy } from "../../../firmware/abi";
import type { Plan } from "../../../firmware/app/contest";
import type { UserStrategy } from "../../../firmware/app/mouse-view";
import { guideSearch } from "../../../firmware/app/user-search";
import { addWeightedFlood } from "../../../firmware/app/weighted-view";
import type { StrategyChoice, StrategyName } from "../contest-types";
import { loadStrategy } from "./load";

export const STRATEGY_CODES: Record<StrategyName, Strategy> = {
  flood: Strategy.Flood,
  shortest: Strategy.Shortest,
  fastest: Strategy.Fastest,
};

/** After a user's search, the fast runs take the least-time route through what it found. */
export function planFor(strategy: StrategyChoice, seed?: number): Pick<Plan, "strategy" | "user"> {
  if (typeof strategy === "string") return { strategy: STRATEGY_CODES[strategy] };
  const load = (): UserStrategy => (typeof strategy === "function" ? strategy : loadStrategy(strategy, seed));
  return { strategy: Strategy.Fastest, user: (core) => guideSearch(core, load, addWeightedFlood) };
}
