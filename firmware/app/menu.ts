// What each item of the menu does, and what is saved along the way.
import { Status } from "../../robot/generated/indices";
import { Fault, Mark, Size } from "../abi";
import { type Contest, createContest, Phase, type Plan } from "./contest";
import { type AppState, Trouble } from "./state";
import { strategyNames } from "./options";
import { Item } from "./panel";
import { Kind, Log } from "./records";
import { rulesOf } from "./rules";
import { createRunTimes } from "./run-times";

/** The pace of an item that is one fast run. */
export const percentOf = (item: Item): number => [0, 0, 0, 60, 75, 90, 100][item];

/** Loads the saved map, and returns the function that starts an item. */
export function createMenu(state: AppState): AppState["choose"] {
  const hal = state.hal;
  const calls = state.core.calls;
  const status = state.core.status;
  const memory = state.memory;
  const panel = state.panel;
  let mapped = memory.loadMap();
  /** The last whole contest, which can go on if a fault has stopped it. */
  let whole: Contest | undefined;
  /** The maze did not match the map. Being picked up looks the same, so only a new search drops it. */
  let doubted = false;
  let endsAt = 0;
  const runTimes = createRunTimes(state);
  /** The saved map, before the search in hand added to it. */
  let soundMap: Uint8Array | undefined;
  let runPercent = 0;
  let touched = false;

  function forget(): void {
    calls.clearMap();
    mapped = doubted = false;
    whole = undefined;
  }

  function noRoute(cause?: string): void {
    panel.error = Trouble.NoRoute;
    state.say("no route is known" + (cause ? ": " + cause : ""));
  }

  function saveCalibration(calibration: Float32Array): void {
    state.save(Kind.Calibration, memory.packCalibration(calibration));
  }

  function saveMap(): void {
    state.save(Kind.Map, memory.packMap());
  }

  function saveStanding(phase: Phase, now: Contest): void {
    const fault: Fault = status[Status.Fault];
    // What one fast run adds to the calibration is not worth the room.
    const learned = phase === Phase.Over && now === whole;
    if (phase !== Phase.Pause) state.contest = state.step = undefined;
    doubted = fault === Fault.WrongMaze;
    const misread = doubted || fault === Fault.Placing;
    // In these cases the map from before the search stays, since it may be the readings that are wrong.
    if (misread || phase === Phase.NoRoute) state.save(Kind.Map, soundMap || new Uint8Array(0));
    else saveMap();
    if (phase === Phase.NoRoute) return noRoute(now.user && now.user.surrender);
    if (misread && !memory.loadMap()) calls.clearMap();
    // Each run changes most notes, so they wait for the end of the job.
    if (!misread && !state.contest) state.save(Kind.Floor, memory.packFloor());
    if (now.calibration && (learned || !memory.savedCalibration())) saveCalibration(now.calibration);
    if (fault) state.recordFault(fault, now.user && now.user.mistake);
    else if (!state.contest) state.say((phase === Phase.Over ? "runs: " : "paused after run ") + now.runs);
  }

  function onPhase(phase: Phase): void {
    const now = state.contest!;
    runTimes.note(runPercent, touched, phase === Phase.Search || phase === Phase.Run);
    runPercent = phase === Phase.Run ? now.pace.next : 0;
    state.blackBox.end(status[Status.Fault]);
    if (runPercent) state.blackBox.begin(runPercent);
    if (phase === Phase.Pause || phase >= Phase.Stopped) saveStanding(phase, now);
    if (phase === Phase.Pause || phase === Phase.Survey) soundMap = state.records.newest[Kind.Map];
    if (state.extras.hook) state.extras.hook(phase);
  }

  function onTurnRound(): void {
    if (state.records.freeBytes > Log.NearlyFullBytes) saveMap();
  }

  /** One fast run, a search, or a whole contest or the rest of one. */
  function race(item: Item): void {
    const isWhole = item === Item.Search;
    const percent = percentOf(item);
    if (percent && calls.flood(Mark.Goal, 0) === Size.Unreached) return noRoute();
    if (doubted && !percent) forget();
    let contest = isWhole && hal.seconds() < endsAt && whole && whole.phase === Phase.Stopped && whole;
    touched = !!contest;
    if (!contest) {
      const rules = rulesOf(state.options.rules, state.options);
      const strategy = strategyNames().indexOf(state.options.strategy);
      const plan: Plan = { strategy, rules, onPhase, onTurnRound, searchOnly: item === Item.SearchOnly };
      contest = createContest(state.core, () => hal.seconds(), Object.assign(plan, state.extras.plan));
      whole = isWhole ? contest : undefined;
      endsAt = hal.seconds() + rules.seconds;
      if (!isWhole) rules.runs = 1;
      if (percent) contest.pace.next = percent;
      else runTimes.restart();
      // The mouse may have been carried to another maze.
      calls.setMapOnTrial(+mapped);
    }
    mapped = true;
    contest.calibration = memory.savedCalibration() || contest.calibration;
    state.contest = contest;
    state.step = contest.poll;
    contest.begin();
  }

  function calibrate(): void {
    calls.setMapOnTrial(0);
    calls.resetCalibration(0);
    calls.survey();
    state.step = () => {
      if (status[Status.Need]) return;
      state.step = undefined;
      calls.unlearn(1);
      saveCalibration(state.core.calibration);
      state.say("calibrated; dead sensors: " + status[Status.DeadSensors]);
    };
  }

  return (item) => {
    if (item === Item.Calibrate) calibrate();
    else if (item !== Item.Forget) race(item);
    else {
      forget();
      panel.item = Item.Search;
      if (state.records.newest[Kind.Floor]) state.save(Kind.Floor, new Uint8Array(0));
      if (state.save(Kind.Map, new Uint8Array(0))) state.say("map forgotten");
    }
  };
}
