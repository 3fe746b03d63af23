// The global `mouse`. docs/first-run.md describes it.
import type { SensorRow } from "../../robot/extras";
import { SensorField, SensorKind, Status } from "../../robot/generated/indices";
import type { SettingName } from "../../robot/robot";
import { Fault, Mark, NoRange, Size } from "../abi";
import { findFreeSlot, Slot } from "./black-box";
import { loadGoal } from "./core";
import { LiveFrame } from "./live-frame";
import type { AppState, Step } from "./state";
import { type Options, refuseTogether, refuseValue } from "./options";
import { Item } from "./panel";
import { Kind, toBytes } from "./records";
import { reload } from "./reload";
import { findSensorSetting } from "./sensors";
import { createTrials, type Trials } from "./trials";

/** Whatever can be refused answers with "ok" or the reason. @public */
export interface Mouse {
  help(): void;
  status(): void;
  sensors(seconds?: number): string;
  map(): void;
  get(name?: string): unknown;
  set(name: string | Partial<Options>, value?: unknown): string;
  move(mm: number, mmPerSecond?: number): string;
  spin(degrees: number, degreesPerSecond?: number): string;
  check(): string;
  measureMotors(): string;
  measureIr(): string;
  go(item: number): string;
  arm(): Mouse;
  stop(): void;
  /** For `micromouse pull`. */
  raw(): Raw;
  /** For the page, which sets it to ask for one live frame, with the packed walls from this byte on. */
  frameAt?: number;
}

/** @public */
export interface Raw {
  /** An earlier `pull` or `flash` refuses a later version, which it would misread. */
  version: number;
  frameMark: LiveFrame.Mark;
  busy: boolean;
  settings: Options;
  rest: string;
  sensors: string;
  map(): Uint8Array;
  rows(): number;
  telemetry: Uint8Array;
  /** By `Status`. */
  status: Float32Array;
  /** JSON: a `RunTime` for each of the last runs. */
  times?: string;
  /** JSON: the last fault's record. */
  fault?: string;
  /** For `micromouse setup` and `calibrate`, which send jobs of their own. */
  job(start: (state: AppState) => void): string;
}

const BUSY = "busy: mouse.stop() first";

export function createConsole(state: AppState): Mouse {
  const hal = state.hal;
  const core = state.core;
  const calls = core.calls;
  const status = core.status;
  const options = state.options;
  const extras = state.extras;
  // Made for each job, since they would otherwise hold RAM all through a contest.
  const trials = (): Trials => createTrials(state, set);
  let arming = false;

  function run(job: Step, refusal?: string | false): string {
    const later = arming;
    arming = false;
    if (state.step || refusal) return refusal || BUSY;
    if (!later) {
      state.start(job);
      return "ok";
    }
    state.armed = job;
    state.panel.item = Item.Test;
    state.panel.error = 0;
    state.panel.reset();
    return "armed: hold the button, then a hand starts it";
  }

  function drive(order: (amount: number, rate: number) => void, amount: number, rate: number): string {
    const sane = Math.abs(amount) <= 7200 && amount === +amount && rate >= 10 && rate <= 3000;
    return run(() => trials().move(() => order(amount, rate)), !sane && "give up to 7200, at 10 to 3000 a second");
  }

  function set(name: string | Partial<Options>, value?: unknown): string {
    const changes: Record<string, unknown> = name && typeof name === "object" ? name : {};
    if (changes !== name) changes[name as string] = value;
    const next = Object.assign({}, options, changes);
    let refusal = state.step && BUSY;
    for (const changed in changes) refusal = refusal || refuseValue(changed, next, extras);
    refusal = refusal || refuseTogether(next, hal.mostCells);
    if (refusal) return refusal;
    const saved = state.save(Kind.Settings, toBytes(changes));
    // The kernel's memory is laid out for one size.
    if (next.mazeWidth !== options.mazeWidth || next.mazeHeight !== options.mazeHeight) {
      if (saved) hal.restart();
      return saved ? "ok" : "not changed";
    }
    Object.assign(options, changes);
    reload(state);
    // The desktop can mark a goal that is no rectangle.
    if (Object.keys(changes).join().indexOf("goal") >= 0) loadGoal(core, options);
    return saved ? "ok" : "changed until power-off";
  }

  function savedText(kind: Kind): string | undefined {
    const contents = state.records.newest[kind];
    return contents && hal.store.text(contents);
  }

  function showSensors(): void {
    const show = (index: Status, digits: number): string => status[index].toFixed(digits);
    const readings = (JSON.parse(extras.sensors) as SensorRow[]).map((row, index) => {
      const value = show(Status.Ir + index, 0);
      const inMm = row[SensorField.Kind] === SensorKind.Vl53l0x;
      return row.pop() + " " + (!inMm ? value + " counts" : +value < NoRange.Valid ? value + " mm" : "no range");
    });
    const wheels = "left " + show(Status.LeftMm, 1) + " mm, right " + show(Status.RightMm, 1) + " mm";
    const heading = "heading " + ((status[Status.HeadingRad] * 180) / Math.PI).toFixed(0) + " deg";
    const battery = options.batteryVoltsPerCount ? show(Status.BatteryVolts, 2) + " V" : "not measured";
    hal.print(readings.join(", ") + "; wheels " + wheels + "; " + heading + "; battery " + battery);
  }

  function map(): void {
    // It takes too long to share the interpreter with a search.
    if (state.step) return hal.print(BUSY);
    const width = options.mazeWidth;
    calls.flood(Mark.Goal, 1);
    for (let row = core.route.length - width; row >= 0; row -= width) {
      let walls = "o";
      let cells = "|";
      for (let cell = row; cell < row + width; cell++) {
        const moves = core.distances[cell];
        walls += ["   o", " . o", "---o"][calls.wallAt(cell, 0) + 1];
        cells += ("   " + (moves === Size.Unreached ? "" : moves)).slice(-3) + " .|"[calls.wallAt(cell, 1) + 1];
      }
      hal.print(walls + "\n" + cells);
    }
    hal.print("o" + "---o".repeat(width));
  }

  const mouse: Mouse = {
    help: () =>
      hal.print(
        "status() sensors(seconds) map() stop()\n" +
          'get(name) get() set("goalX",2) set({goalX:2,goalY:2})\n' +
          "move(mm,speed) spin(degrees,speed)\n" +
          "check(): motor and encoder directions; micromouse setup mends them\n" +
          "measureMotors(): 1 m of clear floor\n" +
          "measureIr(): nose against a wall\n" +
          "go(n): 1 calibrate, 2 contest, 3-6 fast run, 7 forget map, 8 search\n" +
          "arm().move(180): starts by button and hand; status() has the result",
      ),
    status() {
      hal.print(state.said + (state.step ? "busy" : "menu " + state.panel.item));
      hal.print("last fault: " + (savedText(Kind.Fault) || "none"));
      hal.print("times [ms, start ms, pace, touched, fault]: " + (savedText(Kind.Runs) || "none"));
      const goal = options.goalWidth + "x" + options.goalHeight + " goal at " + options.goalX + "," + options.goalY;
      hal.print("maze: " + options.mazeWidth + "x" + options.mazeHeight + " with a " + goal);
      const percent = (100 * options.raceGripShare).toFixed(0);
      hal.print("pace: search at " + options.searchMmPerSecond + " mm/s, race at " + percent + "% of the grip");
      hal.print("worst tick: " + status[Status.WorstTickMicros] + " us");
      hal.print(
        "black box: " + ((100 * findFreeSlot(hal.log)) / (hal.log.bytes / Slot.Bytes - 1)).toFixed(0) + "% full",
      );
      hal.print(state.records.freeBytes + " bytes free");
    },
    sensors(seconds) {
      showSensors();
      return seconds ? run(() => trials().repeat(showSensors, seconds)) : "ok";
    },
    map,
    get(name) {
      if (!name) return Object.assign({}, options);
      if (name in options) return options[name as SettingName];
      return (findSensorSetting(options, extras, name) || ["no setting is called " + name])[0];
    },
    set,
    move: (mm, rate) => drive(calls.testStraight, mm, rate === undefined ? 300 : rate),
    spin: (degrees, rate) => drive(calls.testSpin, degrees, rate === undefined ? 360 : rate),
    check: () => run(trials().directions),
    measureMotors: () => run(trials().motors),
    measureIr: () => run(trials().infrared),
    go: (item) => run(() => state.choose(item), [1, 2, 3, 4, 5, 6, 7, 8].indexOf(item) < 0 && "give 1 to 8"),
    arm() {
      arming = true;
      return mouse;
    },
    stop() {
      arming = false;
      state.panel.reset();
      if (state.step) calls.stop(Fault.Button);
    },
    raw: () => ({
      version: 5,
      frameMark: LiveFrame.Mark,
      busy: !!state.step,
      settings: options,
      rest: extras.rest,
      sensors: extras.sensors,
      map: state.memory.packMap,
      rows: calls.telemetryRows,
      job: (start) => run(() => start(state)),
      telemetry: core.telemetry,
      status,
      times: savedText(Kind.Runs),
      fault: savedText(Kind.Fault),
    }),
  };
  return mouse;
}
