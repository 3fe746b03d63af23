// The firmware from power-up: it waits at the menu, does one job at a time, and saves what is worth keeping.
import type { Hal } from "../../hal/hal";
import { Status } from "../../robot/generated/indices";
import type { Settings } from "../../robot/robot";
import { Fault, Need } from "../abi";
import { createBlackBox } from "./black-box";
import { createConsole, type Mouse } from "./console";
import { openCore } from "./core";
import { type AppState, type Step, Trouble } from "./state";
import { DISAGREEMENT_LIST, FAULT_LIST } from "./faults";
import { printFrame } from "./live-frame";
import { createMemory } from "./memory";
import { createMenu } from "./menu";
import type { Extras, Options } from "./options";
import { createPanel, Item, Led } from "./panel";
import { Kind, Log, toBytes } from "./records";
import { openSettings } from "./saved-settings";
import { loadSensors } from "./sensors";

export interface App {
  /** The console, for the board to make the global `mouse`. */
  mouse: Mouse;
  /** For the board to call with any uncaught exception. */
  fail(error: unknown): void;
  state: AppState;
}

/** Starts the firmware. `settings` are the robot file's, and it changes them in place. */
export function startApp(hal: Hal, settings: Settings, extras: Extras): App {
  const options: Options = Object.assign(settings, { strategy: extras.strategy, rules: extras.rules });
  const records = openSettings(hal, options, extras);
  const core = openCore(hal, options, JSON.parse(extras.sensors).length);
  loadSensors(core, options, extras);
  const calls = core.calls;
  const status = core.status;
  const memory = createMemory(hal, core, records);
  const panel = createPanel(hal, status, options);
  const blackBox = createBlackBox(core, hal.log);
  const state = {
    hal,
    core,
    options,
    extras,
    records,
    memory,
    panel,
    blackBox,
    said: "",
    say,
    save,
    start,
    recordFault,
  } as AppState;
  state.choose = createMenu(state);
  /** The text of an exception that is waiting for the wheels to stop. */
  let thrown = "";

  function say(line: string): void {
    state.said += line + "\n";
    hal.print(line);
  }

  function save(kind: Kind, contents: Uint8Array): boolean {
    const saved = records.save(kind, contents);
    if (!saved) panel.error = panel.error || Trouble.StoreFull;
    if (!saved || records.freeBytes < Log.NearlyFullBytes)
      hal.print((saved ? "store nearly full" : "NOT SAVED: store full") + ": flash to make room");
    return saved;
  }

  function noteText(error: unknown): void {
    hal.print("" + error);
    thrown = thrown || ("" + error).slice(0, 64).replace(/[^ -~]/g, "?") || "?";
  }

  const cellAt = (axis: Status): number => (status[axis] / options.cellMm) | 0;

  function recordFault(fault: Fault, text?: string): void {
    if (text) noteText(text);
    const cause = (state.fault = FAULT_LIST.split(",")[fault]);
    panel.error = fault;
    say("stopped: " + cause);
    if (fault === Fault.Sensors) say("dead or blinded, in cell " + cellAt(Status.XMm) + "," + cellAt(Status.YMm));
    else if (fault === Fault.Placing) say("put it down with the maze's edge behind it and on its left");
    else if (fault >= Fault.SetupWheels && fault <= Fault.SetupSensors)
      say(DISAGREEMENT_LIST.split(",")[fault - Fault.SetupWheels] + ": run micromouse setup");
    const at = [status[Status.XMm] | 0, status[Status.YMm] | 0];
    save(Kind.Fault, toBytes({ cause, at, text: thrown || undefined }));
    blackBox.end(fault);
    thrown = "";
  }

  function start(job: Step): void {
    state.said = thrown = "";
    state.armed = state.fault = undefined;
    panel.item = panel.item || Item.Search;
    panel.error = 0;
    panel.reset();
    hal.setLeds(Led.Red);
    calls.stop(Fault.None);
    blackBox.begin(0);
    job();
  }

  function fail(error: unknown, inPoll?: boolean): void {
    calls.stop(Fault.Exception);
    // A slip of the keys at the console, with the mouse at rest, is not worth a record.
    if (!state.step && (thrown || !(inPoll || error === "watchdog"))) return hal.print("" + error);
    // A contest gets one chance to stop in good order.
    if (thrown) state.contest = undefined;
    noteText(error);
    state.step = () => {};
  }

  function attend(): void {
    if (!state.step) {
      if (panel.poll(records.freeBytes < Log.NearlyFullBytes))
        start(panel.item ? () => state.choose(panel.item) : state.armed!);
      return;
    }
    blackBox.drain();
    if (state.contest) return state.contest.poll();
    calls.feed();
    if (!status[Status.Fault]) state.step();
    else if (status[Status.Need] === Need.Orders) {
      state.step = undefined;
      recordFault(status[Status.Fault]);
    }
  }

  const mouse = createConsole(state);
  hal.start(() => {
    try {
      if (status[Status.Need] === Need.Move && state.contest) state.contest.chooseMove();
      else attend();
      if (mouse.frameAt !== undefined && status[Status.Need] !== Need.Move) printFrame(state, mouse);
    } catch (error) {
      fail(error, true);
    }
  });
  return { mouse, fail, state };
}
