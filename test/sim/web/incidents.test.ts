import { expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import type { ContestResult } from "../../../sim/contest/contest-types";
import { createMaze } from "../../../sim/maze/maze";
import { findIncidents } from "../../../sim/web/record/incidents";
import { noChanges, Recording } from "../../../sim/web/record/recording";

function incidentsOf(crashSeconds: number[], stopSeconds: number[]) {
  const crashes = crashSeconds.map((seconds) => ({ seconds, value: { x: 200, y: 400, heading: 0 } }));
  const diagnoses = stopSeconds.map((seconds) => ({ seconds, cell: [3, 3], hit: true }));
  const recording = new Recording(createMaze(4, 8), PRESETS.racer, true);
  const result = { diagnoses } as ContestResult;
  recording.append({ rows: new Float32Array(), changes: { ...noChanges(), crashes }, runs: [], result });
  return findIncidents(recording).map(({ kind, seconds, cell, diagnosis }) => [
    kind,
    seconds,
    cell,
    diagnosis?.seconds,
  ]);
}

test("a crash is marked where it truly was, with the diagnosis of the stop after it, and any other stop alone", () => {
  expect(incidentsOf([20], [10, 21, 30])).toEqual([
    ["stop", 10, [3, 3], 10],
    ["crash", 20, [1, 2], 21],
    ["stop", 30, [3, 3], 30],
  ]);
});

test("a crash that the contest ended on is marked with no diagnosis", () => {
  expect(incidentsOf([20], [])).toEqual([["crash", 20, [1, 2], undefined]]);
});
