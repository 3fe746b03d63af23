// What the simulator makes of one fast run of a real robot, from that robot's file and map.
import type { ContestOptions } from "../../contest/contest-types";
import { holdFastRun } from "../../contest/predict";
import type { Maze } from "../../maze/maze";
import { type Chunk, Column, noChanges } from "./recording";

const ROW_TICKS = 5;

/** A real robot's fast run. */
export interface RealRun {
  percent: number;
  /** Its telemetry, of `Column.Count` numbers a row. */
  rows: Float32Array;
}

/** When the rows leave the start cell, or else their first time. */
function leftStartSeconds(rows: Float32Array, cellMm: number): number {
  const pastMm = (at: number): number => Math.max(rows[at + Column.X], rows[at + Column.Y]) - cellMm;
  for (let at = Column.Count; at < rows.length; at += Column.Count) {
    const before = at - Column.Count;
    if (pastMm(at) < 0 || pastMm(before) >= 0) continue;
    return rows[at] - ((rows[at] - rows[before]) * pastMm(at)) / (pastMm(at) - pastMm(before));
  }
  return rows[Column.Seconds];
}

/** The true pose, timed to leave the start cell when the real robot did. It has no rows if the map shows no route. */
export function predictRun(maze: Maze, options: ContestOptions, real: RealRun): Chunk {
  const values: number[] = [];
  const simulation = holdFastRun(maze, options, { percent: real.percent }, ({ world: { body } }, ticks) => {
    if (ticks % ROW_TICKS) return;
    const row = new Float32Array(Column.Count);
    row[Column.Seconds] = ticks / 1000;
    for (const x of [Column.X, Column.TrueX]) row.set([body.xMm, body.yMm, body.headingRad], x);
    values.push(...row);
  });
  const rows = Float32Array.from(values);
  const { cellMm } = simulation.world.robot;
  const lateSeconds = leftStartSeconds(real.rows, cellMm) - leftStartSeconds(rows, cellMm);
  for (let at = Column.Seconds; at < rows.length; at += Column.Count) rows[at] += lateSeconds;
  return { rows, changes: noChanges(), runs: simulation.referee.runs };
}
