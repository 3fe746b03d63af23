import { expect, test } from "vitest";
import { Phase } from "../../../firmware/app/contest";
import { Item } from "../../../firmware/app/panel";
import { Kind } from "../../../firmware/app/records";
import { PRESETS } from "../../../robot/presets";
import { Simulation } from "../../../sim/contest/simulate";
import { carve } from "../../../sim/maze/carve";
import { createMaze } from "../../../sim/maze/maze";
import { Chance, Stream } from "../../../sim/world/chance";
import { Floor } from "../../../sim/world/floor";
import { drawVenue } from "../../../sim/world/venue";
import { Rig } from "../../support/app-rig";
import { notesIn } from "../../support/floor-notes";

/** A contest on a level floor, or on one that rises by 1 mm at so many cells north. */
function race(name: keyof typeof PRESETS, jointCells = Infinity) {
  const simulation = new Simulation(carve({ width: 6, height: 6, seed: 2, contest: true }), { robot: PRESETS[name] });
  simulation.world["floor"].heightMm = (_, yMm) => +(yMm > 180 * jointCells);
  while (simulation.step());
  const { crashes, stops, bestRunSeconds } = simulation.result();
  expect([crashes, stops]).toEqual([0, []]);
  return { notes: notesIn(simulation.core.floorNotes).sort((a, b) => a.share - b.share), bestRunSeconds };
}

test.each(["racer", "ukmarsbot", "champion"] as const)("%s notes a step where it is, and slows for it", (name) => {
  const [level, stepped] = [race(name), race(name, 2.3)];
  expect(Math.abs(stepped.notes[0].y - 2.3)).toBeLessThan(0.75);
  expect(stepped.notes[0].share).toBeLessThan(Math.min(0.85, level.notes[0]?.share ?? 1));
  expect(stepped.bestRunSeconds! / level.bestRunSeconds!).toBeLessThan(1.12);
});

test("the notes outlast a power cut, one of a failure then fades, and they go with the map", () => {
  const rig = new Rig();
  rig.mouse.go(2);
  rig.until(() => rig.app.state.contest!.phase === Phase.Run && rig.world.cell);
  rig.wait(0.3);
  rig.press();
  rig.finish();
  const notes = () => notesIn(rig.app.state.core.floorNotes);
  const before = notes();
  expect(before.some(({ failed }) => failed)).toBe(true);
  rig.powerUp();
  expect(notes()).toEqual(before.map((note) => ({ ...note, failed: 0 })));
  rig.mouse.go(Item.Forget);
  expect([notes(), rig.records.newest[Kind.Floor]!.length]).toEqual([[], 0]);
});

test("the world's joints lie along posts, mid-cell and between, at least 2.3 to a side of a classic maze", () => {
  const joints = Array.from({ length: 60 }, (_, seed) => {
    const floor = new Floor(
      createMaze(16, 16),
      180,
      drawVenue(seed, 1, 180, "usual"),
      [],
      new Chance(seed, Stream.Floor),
    );
    return [...Array(2879).keys()].filter((mm) => floor.heightMm(mm + 1, 90) !== floor.heightMm(mm, 90));
  }).flat();
  const offsets = joints.map((mm) => (mm + 1) % 180);
  expect(joints.length / 60).toBeGreaterThan(2.3);
  for (const lies of [(mm: number) => mm === 0, (mm: number) => mm === 90, (mm: number) => mm % 90 > 0])
    expect(offsets.filter(lies).length).toBeGreaterThan(20);
});
