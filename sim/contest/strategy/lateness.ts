// Tells an answer that stopped the mouse from a stop that it would have made anyway.
import { Wall } from "../../../firmware/abi";
import type { Core } from "../../../firmware/app/core";
import { Status } from "../../../robot/generated/indices";

/** A search's path ends at a cell's centre, this many knots past the last one from which it can go straight on. */
const STRAIGHT_KNOTS = 2;
const TURN_KNOTS = 3;

/** Call it as the move is asked for, and what it returns as the move is given. */
export function watchLateness({ calls, status }: Core, cell: number, way: number): () => boolean {
  const heading = status[Status.Heading];
  const rolls = (): boolean => status[Status.PlannedMmPerSecond] > 0;
  const inTime = (): boolean =>
    calls.pathKnot(1) - calls.pathKnot(0) >= (way === heading ? STRAIGHT_KNOTS : TURN_KNOTS);
  const wasRolling = rolls();
  const couldRollOn = way >= 0 && way !== (heading ^ 2) && calls.wallAt(cell, way) === Wall.Open && inTime();
  return () => wasRolling && (!rolls() || (couldRollOn && !inTime()));
}
