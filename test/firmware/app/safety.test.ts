import { describe, expect, test } from "vitest";
import { Fault } from "../../../firmware/abi";
import { Status } from "../../../robot/generated/indices";
import { PRESETS } from "../../../robot/presets";
import { createMaze, type Maze, setWall } from "../../../sim/maze/maze";
import { memoryStore } from "../../../sim/mouse/store";
import { obstruct, Rig } from "../../support/app-rig";

const LONG = { mazeWidth: 2, mazeHeight: 16, goalX: 0, goalY: 15, goalWidth: 1, goalHeight: 1 };

/** One straight to the goal, with its east wall open beside the cells in `gaps`. */
function corridor(gaps: number[] = []): Maze {
  const maze = { ...createMaze(2, 16), goals: [30] };
  for (let y = 0; y < 16; y++) if (!gaps.includes(y)) setWall(maze, 2 * y, 1, "closed");
  return maze;
}

describe.each(["racer", "ukmarsbot"] as const)("%s", (name) => {
  const robot = PRESETS[name];
  let searched: Uint8Array | undefined;

  function withMap(maze = corridor()) {
    if (!searched) {
      const rig = new Rig({ robot, maze: corridor(), told: LONG });
      rig.mouse.go(2);
      rig.finish();
      searched = rig.store.read(0, Infinity);
    }
    return new Rig({ robot, maze, told: LONG, store: memoryStore(searched.slice()) });
  }

  /** Returns the milliseconds until the fault is seen. The drive must then be off in 50, and the cause outlast the power. */
  function expectStop(rig: Rig, fault: Fault, cause: string, onSeen = () => {}) {
    const ms = rig.until(() => rig.status[Status.Fault], 30);
    expect(rig.status[Status.Fault]).toBe(fault);
    onSeen();
    rig.wait(0.049);
    expect(rig.staysOff(0.5)).toBe(true);
    rig.world.button = rig.hal.appHung = false;
    expect(rig.flashes()).toBe(`${fault} red`);
    rig.powerUp();
    expect(rig.savedFault?.cause).toBe(cause);
    return ms;
  }

  describe.each(["search", "fast run"])("in a %s", (kind) => {
    function underWay() {
      const rig = kind === "search" ? new Rig({ robot, maze: corridor(), told: LONG }) : withMap();
      rig.mouse.go(kind === "search" ? 2 : 6);
      rig.until(() => rig.world.body.yMm > 400);
      return rig;
    }

    test("the button stops it at once", () => {
      const rig = underWay();
      rig.world.button = true;
      expect(expectStop(rig, Fault.Button, "button")).toBe(1);
    });

    test("an uncaught exception stops it at once, and its text is kept", () => {
      const rig = underWay();
      rig.app.fail(new Error("café closed"));
      expect(expectStop(rig, Fault.Exception, "exception")).toBe(0);
      expect(rig.savedFault?.text).toBe("Error: caf? closed");
    });

    test("a stall is seen within 200 ms", () => {
      const rig = underWay();
      rig.world.body.halt();
      rig.world.body.step = () => {};
      expect(expectStop(rig, Fault.Collision, "collision")).toBeLessThanOrEqual(200);
    });

    function msToSeeCollision() {
      const rig = underWay();
      obstruct(rig);
      return expectStop(rig, Fault.Collision, "collision");
    }

    // In a closed corridor the view never changes, and these tyres push hardly more as they spin than as they speed it up.
    const isHidden = name === "ukmarsbot" && kind === "fast run";
    (isHidden ? test.fails : test)("a collision with something unseen is seen within 200 ms", () => {
      expect(msToSeeCollision()).toBeLessThanOrEqual(200);
    });

    test.runIf(isHidden)("and at the latest when it stops speeding up", () => {
      expect(msToSeeCollision()).toBeLessThanOrEqual(1200);
    });

    test("a flat battery is seen within 200 ms", () => {
      const rig = underWay();
      Object.assign(rig.world.faults, { flatFromSeconds: 0 });
      expect(expectStop(rig, Fault.FlatBattery, "flat-battery")).toBeLessThanOrEqual(200);
    });

    test("a dead app leaves the motors off within a second, with no crash", () => {
      const rig = underWay();
      rig.hal.appHung = true;
      if (kind !== "search") return expect(expectStop(rig, Fault.DeadApp, "dead-app")).toBeLessThanOrEqual(1000);
      rig.wait(1);
      expect([rig.driven, rig.world.crashed]).toEqual([false, false]);
    });

    test("lifting is seen within two cells of the wheels' travel", () => {
      const rig = underWay();
      const wheel = rig.world.body.left;
      const fromMm = wheel.travelMm;
      rig.world.lifted = true;
      rig.until(() => rig.status[Status.Fault], 5);
      expect(wheel.travelMm - fromMm).toBeLessThanOrEqual(2 * robot.cellMm);
      expectStop(rig, Fault.Lifted, "lifted");
      rig.world.putDown();
      rig.mouse.go(kind === "search" ? 2 : 3);
      expect(rig.finish()).toMatch(/^runs: /);
    });
  });

  test.each([-12, 0, 14])("it starts with its tail against the wall, %i mm to the right of the middle", (rightMm) => {
    const rig = new Rig({ robot });
    rig.world.body.moveTo(90 + rightMm, 6.5 + robot.tailMm, Math.PI / 2);
    rig.mouse.go(2);
    expect([rig.finish(), rig.world.crashed]).toEqual([expect.stringMatching(/^runs: /), false]);
  });

  test.each([3, 6])("another maze's map is found out within two cells of the first difference (item %i)", (item) => {
    const rig = withMap(corridor([6]));
    rig.mouse.go(item);
    expectStop(rig, Fault.WrongMaze, "wrong-maze", () => {
      // The side sensor looks up to half a cell ahead.
      expect(rig.world.body.yMm).toBeLessThan((6 - 0.5 + 2) * robot.cellMm);
    });
  });

  test("after another maze's map it searches afresh", () => {
    const rig = withMap(corridor([6]));
    rig.mouse.go(2);
    expect(rig.finish()).toBe("stopped: wrong-maze");
    rig.world.putDown();
    rig.start();
    expect(rig.finish()).toMatch(/^runs: /);
  });
});

test("the button also stops it while it stands between runs", () => {
  const rig = new Rig();
  rig.mouse.go(2);
  rig.until(() => rig.records.newest.length || rig.wait(0.1));
  rig.press();
  expect(rig.staysOff(4)).toBe(true);
  expect(rig.savedFault?.cause).toBe("button");
});

test("an exception in every poll stops it, and is recorded once", () => {
  const rig = new Rig();
  rig.mouse.go(2);
  rig.until(() => rig.world.cell);
  rig.hal.seconds = () => {
    throw new Error("no clock");
  };
  rig.until(() => rig.status[Status.Fault], 1);
  rig.wait(1);
  const { freeBytes } = rig.records;
  rig.wait(1);
  expect([rig.driven, rig.records.freeBytes, rig.savedFault?.text]).toEqual([false, freeBytes, "Error: no clock"]);
});

test("a typing mistake at rest is shown but not recorded, and a watchdog reset is recorded", () => {
  const rig = new Rig();
  rig.app.fail("ReferenceError: muose");
  rig.wait(0.2);
  expect([rig.printed, rig.savedFault, rig.flashes()]).toEqual(["ReferenceError: muose", undefined, "2 green"]);
  rig.app.fail("watchdog");
  rig.wait(0.2);
  expect(rig.savedFault?.text).toBe("watchdog");
});
