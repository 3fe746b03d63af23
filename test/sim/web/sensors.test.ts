import { describe, expect, test } from "vitest";
import { PRESETS } from "../../../robot/presets";
import type { ContestOptions } from "../../../sim/contest/contest-types";
import { createMaze } from "../../../sim/maze/maze";
import { plotsOf, valueOf } from "../../../sim/web/panels/plot-specs";
import { echoOf } from "../../../sim/log/readings";
import { Recorder } from "../../../sim/web/record/recorder";
import { Column, Recording } from "../../../sim/web/record/recording";
import { replayOf } from "../../../sim/web/record/telemetry";
import { RANGING_ROBOTS } from "../../support/ranging-robots";

const { racer, breakout, champion } = PRESETS;
const { mixed } = RANGING_ROBOTS;
/** The walls' faces are at 6 and 174 mm across, and at 6 and 354 mm along. */
const CORRIDOR = { ...createMaze(1, 2), goals: [1] };

function record(rows: number, options: ContestOptions) {
  const recording = new Recording(CORRIDOR, options.robot!, true);
  recording.append(new Recorder(CORRIDOR, options).next(rows));
  return recording;
}

describe("the plots", () => {
  const outline = (...args: Parameters<typeof plotsOf>) =>
    plotsOf(...args)
      .slice(4)
      .map(({ title, unit, series }) => `${title} ${unit}: ${series.map(({ label }) => label)}`);

  test("keep light apart from ranges, and have a fan only where it is known", () => {
    expect(outline(mixed, true)).toEqual(["IR counts: SL,SR", "Range mm: FL,FR"]);
    expect(outline(champion, true)).toEqual(["Fan g: downforce", "IR counts: FL,FR,SL,SR"]);
    expect(outline(champion, false)).toEqual(["IR counts: FL,FR,SL,SR"]);
  });

  test("tell sensors with the same initials apart", () => {
    const sensors = racer.sensors.map((sensor, at) => (at ? sensor : { ...sensor, name: "slantLeft" }));
    expect(outline({ ...racer, sensors }, true)).toEqual(["IR counts: slantLeft,FR,sideLeft,SR"]);
  });

  test("give both kinds of range sensor in true mm, and a gap for a wall out of reach", () => {
    const [ranging, , , triangulator] = mixed.sensors;
    const aside = [ranging, triangulator].map((sensor, at) => ({ ...sensor, name: `side${at}`, xMm: 0, aimDeg: 90 }));
    const robot = { ...mixed, sensors: [{ ...triangulator, offsetMm: 12, rangeScale: 1.2 }, ...aside] };
    const recording = record(16, { robot, imperfection: 0 });
    const [ahead, ...toSide] = plotsOf(robot, true)[4].series.map((series) => valueOf(recording, 15, series));
    expect(ahead).toBeNaN();
    toSide.forEach((mm, at) => expect(Math.abs(mm - (84 - aside[at].yMm))).toBeLessThan(6));
  });
});

describe("the beams", () => {
  test.each([
    ["reflective", racer.sensors[0], [1700, 300, 0]],
    ["vl53l0x", breakout.sensors[0], [45, 250, 8190]],
    ["triangulator", mixed.sensors[3], [1400, 600, 65]],
  ])("of a %s sensor are brightest for a near wall, and dimmest for none", (_, sensor, readings) => {
    const [near, far, none] = readings.map((reading) => echoOf(sensor, reading, 45));
    expect([near > 0.8, far > 0, far < 0.2, none]).toEqual([true, true, true, 0]);
  });

  test("of a replay end at each range, and an invalid reading has none", () => {
    const rows = new Float32Array(Column.Count);
    rows.set([250, 60, 8190], Column.Ir);
    const replay = replayOf(rows, CORRIDOR, breakout);
    expect([0, 1, 2].map((at) => replay.read(0, Column.Range + at))).toEqual([250, 60, NaN]);
  });

  test("of a robot as built end on the walls, from its true sensors", () => {
    const recording = record(10, { robot: racer, asBuilt: true, seed: 3 });
    const pose = recording.poseAt(recording.endSeconds, Column.TrueX);
    const missesMm = ({ sensors }: typeof racer) =>
      sensors.slice(2).map(({ xMm, yMm, aimDeg }, at) => {
        const beamMm = recording.read(9, Column.Range + 2 + at) * Math.cos(pose.heading + (aimDeg * Math.PI) / 180);
        const eastMm = pose.x + xMm * Math.cos(pose.heading) - yMm * Math.sin(pose.heading) + beamMm;
        return Math.abs(Math.abs(eastMm - 90) - 84);
      });
    expect(Math.max(...missesMm(recording.trueRobot))).toBeLessThan(1);
    expect(Math.max(...missesMm(racer))).toBeGreaterThan(2);
  });
});
