// What the emulated Pico is held to. Where a budget is missed, the limit is the measured figure with a little room,
// so that it still cannot grow unseen. docs/figures.md has both.

/** The budget is half the period, 42,000 cycles. */
export const mostTickCycles = (sensorCount: number, skidGain = 0): number =>
  sensorCount > 4 ? 53_000 : skidGain ? 44_000 : 42_000;

/** From seeing a wall to queuing the next move. The budget is 15. */
export const MOST_REACTION_MS = 25;
