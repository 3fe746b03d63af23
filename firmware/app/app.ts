// The firmware from power-up: it waits at the menu, does one job at a time, and saves what is worth keeping.
import type { Hal } from "../../hal/hal";
import { Fault, Mark, Need, Size, Status } from "../abi";
import { createConsole, type Mouse } from "./console";
import { type Contest, createContest, Phase } from "./contest";
import { type Core, openCore } from "./core";
import { FAULT_NAMES } from "./faults";
import { createMemory, type Memory } from "./memory";
import { type Extras, type Options, strategyNames } from "./options";
import { createPanel, Item, Led, type Panel } from "./panel";
import { fromBytes, Kind, openRecords, type Records, toBytes } from "./records";
import { RULE_BOOKS } from "./rules";
import type { Settings } from "./settings";

/** Red flashes for what is not a `Fault`. */
export const enum Trouble {
  NoRoute = 11,
  StoreFull,
}

export interface App {
  /** The console, for the board to make the global `mouse`. */
  mouse: Mouse;
  /** For the board to call with any uncaught exception. */
  fail(error: unknown): void;
}

export type Step = () => void;

/** The app, as the console sees it. */
export interface Desk {
  hal: Hal;
  core: Core;
  options: Options;
  extras: Extras;
  records: Records;
  memory: Memory;
  panel: Panel;
  /** What the last job said. */
  said: string;
  /** What the job in hand does at each poll. Without one, the menu has the button. */
  step?: Step;
  /** What `Item.Test` starts. */
  armed?: Step;
  say(line: string): void;
  save(kind: Kind, contents: Uint8Array): boolean;
  start(job: Step): void;
  choose(item: Item): void;
}

/** Room for a contest in which every run goes wrong. */
const NEARLY_FULL_BYTES = 1200;

/** Starts the firmware. `settings` are the robot file's, and it changes them in place. */
export function startApp(hal: Hal, settings: Settings, extras: Extras): App {
  const options: Options = Object.assign(settings, { strategy: extras.strategy, rules: extras.rules });
  const records = openRecords(hal.store, (changes) => Object.assign(options, fromBytes(changes)));
  const core = openCore(hal, options);
  const calls = core.calls;
  const status = core.status;
  const memory = createMemory(hal, core, records);
  const panel = createPanel(hal, status, options);
  const desk: Desk = { hal, core, options, extras, records, memory, panel, said: "", say, save, start, choose };
  let mapped = memory.loadMap();
  let contest: Contest | undefined;
  /** The last whole contest, for as long as it can go on after a fault. */
  let whole: Contest | undefined;
  /** The maze did not match the map. Being picked up looks the same, so only a new search drops it. */
  let doubted = false;
  let endsAt = 0;
  let thrown = "";

  function say(line: string): void {
    desk.said += line + "\n";
    hal.print(line);
  }

  function save(kind: Kind, contents: Uint8Array): boolean {
    const saved = records.save(kind, contents);
    if (!saved) panel.error = panel.error || Trouble.StoreFull;
    if (!saved || records.freeBytes < NEARLY_FULL_BYTES)
      hal.print((saved ? "store nearly full" : "NOT SAVED: store full") + ": flash to make room");
    return saved;
  }

  function noteText(error: unknown): void {
    hal.print("" + error);
    thrown = thrown || ("" + error).slice(0, 64).replace(/[^ -~]/g, "?") || "?";
  }

  function recordFault(fault: Fault): void {
    const cause = FAULT_NAMES[fault];
    panel.error = fault;
    say("stopped: " + cause);
    const at = [status[Status.XMm] | 0, status[Status.YMm] | 0];
    save(Kind.Fault, toBytes({ cause, at, text: thrown || undefined }));
    thrown = "";
  }

  function start(job: Step): void {
    desk.said = thrown = "";
    desk.armed = undefined;
    panel.item = panel.item || Item.Search;
    panel.error = 0;
    panel.reset();
    hal.setLeds(Led.Red);
    // A test of no length clears the last job's fault.
    calls.testVolts(0, 0, 0);
    job();
  }

  function forget(): void {
    calls.clearMap();
    mapped = doubted = false;
    whole = undefined;
  }

  function noRoute(): void {
    panel.error = Trouble.NoRoute;
    say("no route is known");
  }

  function saveCalibration(calibration: Float32Array): void {
    save(Kind.Calibration, memory.packCalibration(calibration));
  }

  function onPhase(phase: Phase): void {
    if (phase !== Phase.Pause && phase < Phase.Stopped) return;
    const fault: Fault = status[Status.Fault];
    const now = contest!;
    // What one fast run adds to the calibration is not worth the room.
    const learned = phase === Phase.Over && now === whole;
    if (phase !== Phase.Pause) contest = desk.step = undefined;
    if (phase > Phase.Stopped) whole = undefined;
    doubted = fault === Fault.WrongMaze;
    // In these two cases the saved map stays, since it may be the readings that are wrong.
    if (phase === Phase.NoRoute) return noRoute();
    if (doubted) memory.loadMap();
    else save(Kind.Map, memory.packMap());
    if (now.calibration && (learned || !memory.savedCalibration())) saveCalibration(now.calibration);
    if (fault === Fault.Strategy) noteText(now.user!.mistake);
    if (fault) recordFault(fault);
    else if (!contest) say("runs: " + now.runs);
  }

  /** One fast run at `percent` or, with 0, a whole contest or the rest of one. */
  function race(percent: number): void {
    if (percent && calls.flood(Mark.Goal, 0) === Size.Unreached) return noRoute();
    if (doubted && !percent) forget();
    contest = percent || hal.seconds() > endsAt ? undefined : whole;
    if (!contest) {
      const rules = Object.assign({}, RULE_BOOKS[options.rules]);
      const plan = { strategy: strategyNames().indexOf(options.strategy), rules, onPhase };
      contest = createContest(core, () => hal.seconds(), Object.assign(plan, extras.plan));
      whole = percent ? undefined : contest;
      endsAt = hal.seconds() + rules.seconds;
      if (percent) {
        rules.runs = 1;
        contest.pace.next = percent;
      }
      // The mouse may have been carried to another maze.
      calls.setMapOnTrial(+mapped);
    }
    mapped = true;
    contest.calibration = memory.savedCalibration() || contest.calibration;
    desk.step = contest.poll;
    contest.begin();
  }

  function calibrate(): void {
    calls.setMapOnTrial(0);
    calls.resetCalibration(0);
    calls.survey();
    desk.step = () => {
      if (status[Status.Need]) return;
      desk.step = undefined;
      calls.unlearn(1);
      saveCalibration(core.calibration);
      say("calibrated; dead sensors: " + status[Status.DeadSensors]);
    };
  }

  function choose(item: Item): void {
    if (item === Item.Calibrate) calibrate();
    else if (item === Item.Search) race(0);
    else if (item < Item.Forget) race([60, 75, 90, 100][item - Item.Run]);
    else {
      forget();
      panel.item = Item.Search;
      if (save(Kind.Map, new Uint8Array(0))) say("map forgotten");
    }
  }

  function fail(error: unknown, inPoll?: boolean): void {
    calls.stop(Fault.Exception);
    // A slip of the keys at the console, with the mouse at rest, is not worth a record.
    if (!desk.step && (thrown || !(inPoll || error === "watchdog"))) return hal.print("" + error);
    // A contest gets one chance to stop in good order.
    if (thrown) contest = whole = undefined;
    noteText(error);
    desk.step = () => {};
  }

  function attend(): void {
    if (!desk.step) {
      if (panel.poll(records.freeBytes < NEARLY_FULL_BYTES)) start(panel.item ? () => choose(panel.item) : desk.armed!);
      return;
    }
    // The kernel watches the button only while the wheels turn.
    if (hal.buttonDown()) calls.stop(Fault.Button);
    if (contest) return contest.poll();
    calls.feed();
    if (!status[Status.Fault]) desk.step();
    else if (status[Status.Need] === Need.Orders) {
      desk.step = undefined;
      recordFault(status[Status.Fault]);
    }
  }

  hal.start(() => {
    try {
      if (contest && status[Status.Need] === Need.Move) contest.poll();
      else attend();
    } catch (error) {
      fail(error, true);
    }
  });
  return { mouse: createConsole(desk), fail };
}
