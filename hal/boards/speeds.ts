import type { Board } from "../board";

/** Of Espruino on a Cortex-M4 with two wait states. */
export const SPEEDS_AT_84_MHZ: Board["speeds"] = {
  planningMicrosPerMove: 14_000,
  reactionSeconds: 0.008,
  reactionMicrosPerCell: 13,
  // `npm run bench:answers -- --fit` fits these.
  workMicros: {
    ...{ answers: 6300, nodes: 21, nodesRead: 2.4, passes: 21, calls: 200, builtIns: 130, links: 4.4, items: 32 },
    ...{ walls: 1300, neighbours: 560, floods: 1100, weightedFloods: 2100, weightedCells: 4.5 },
    ...{ argumentChecks: 1200, lists: 3100 },
  },
};
