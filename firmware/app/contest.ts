// A whole contest: calibrate, search, then fast runs while the rules and the clock make them worth it.
import { Setting, Status } from "../../robot/generated/indices";
import { Choice, Fault, Mark, Need, Size, Strategy } from "../abi";
import type { Core } from "./core";
import { createLedger } from "./ledger";
import { type Pace, returnPercent, SAFE_PERCENT, shownPercent, speedUp, stepBack, testingPercent } from "./pace";
import type { Rules } from "./rules";
import type { UserSearch } from "./user-search";

export const enum Phase {
  Ready,
  Survey,
  Search,
  Pause,
  Run,
  Return,
  /** Stopped by a fault, or by the button between runs. It goes on once it is back in the start cell. */
  Stopped,
  Over,
  NoRoute,
}

export interface Plan {
  strategy: Strategy;
  rules: Rules;
  /** Hands the search to a user's strategy. Its code is flashed with that strategy, so it costs the others nothing. */
  user?: (core: Core) => UserSearch;
  /** Searches even if a route is known. */
  searchOnly?: boolean;
  /** Called once the mouse has been told to turn round in a search. */
  onTurnRound?: () => void;
  /** Called while the mouse stands, on entering each phase. */
  onPhase?: (phase: Phase) => void;
}

export interface Contest {
  phase: Phase;
  runs: number;
  pace: Pace;
  user?: UserSearch;
  /** A calibration to fall back on: the last that was learned while all was well. */
  calibration?: Float32Array;
  /** Starts, or after a fault goes on. The mouse must stand in the start cell, facing north. */
  begin(): void;
  poll(): void;
  /** All that `poll` does when the kernel wants a move, by the shortest way. */
  chooseMove(): void;
}

const SECOND_LOOKS = 2;
const LOST_CELLS = 4;
/** Enough to come home from anywhere, and to make two fast runs. */
const RESERVE_SECONDS = 120;

export function createContest(core: Core, seconds: () => number, plan: Plan): Contest {
  const calls = core.calls;
  const status = core.status;
  const user = plan.user && plan.user(core);
  const choose = user ? user.choose : calls.chooseMove;
  const rules = plan.rules;
  const pace: Pace = { next: SAFE_PERCENT, banked: 0, failed: 0 };
  const fewestCells = +(plan.strategy !== Strategy.Fastest);
  const ledger = createLedger(calls, rules, pace, fewestCells);
  /** Where the clock counts, a proof of the best route costs more than it gains, so it explores only on its way home. */
  const exploresOnReturn = rules.timePenalty > 0 && !user && !plan.searchOnly && !fewestCells;
  const contest: Contest = {
    phase: Phase.Ready,
    runs: 0,
    pace,
    user,
    begin,
    poll,
    chooseMove,
  };
  let endsAt = 0;
  let phaseBeganAt = 0;
  let searchPercent = rules.timePenalty ? testingPercent(core.settings) : 100;
  /** Why the last search ended. */
  let ending = Choice.Done;
  /** Worked out between moves, since reading the clock would add a millisecond to each. */
  let homeward = 0;

  function enter(phase: Phase): void {
    contest.phase = phase;
    phaseBeganAt = seconds();
    if (plan.onPhase) plan.onPhase(phase);
  }

  const routeKnown = (): boolean => calls.flood(Mark.Goal, 0) !== Size.Unreached;
  const runsLeft = (): number => rules.runs - contest.runs;
  const hurried = (): boolean => exploresOnReturn || seconds() > endsAt - RESERVE_SECONDS;

  function begin(): void {
    if (contest.phase === Phase.Ready) endsAt = seconds() + rules.seconds;
    else ledger.touched = true;
    if (contest.calibration) core.calibration.set(contest.calibration);
    calls.resetCalibration(contest.calibration ? 1 : 0);
    calls.survey();
    enter(Phase.Survey);
  }

  function search(): void {
    calls.beginSearch(plan.strategy, +routeKnown(), SECOND_LOOKS);
    calls.setSearchPace(searchPercent);
    homeward = +hurried();
    enter(Phase.Search);
    calls.explore();
  }

  function chooseMove(): void {
    const cell = status[Status.Cell];
    const heading = status[Status.Heading];
    const choice = choose(cell, heading, homeward);
    if (choice >= 0) {
      if (calls.steer(cell, choice, 0) && choice === (heading ^ 2) && plan.onTurnRound) plan.onTurnRound();
    } else if (calls.steer(cell, choice === Choice.Done ? 0 : heading, 1)) ending = choice;
  }

  function leaveStart(): void {
    if (!runsLeft() || (pace.banked && !ledger.pays(seconds() + rules.pauseSeconds, false))) return enter(Phase.Over);
    calls.beginSearch(plan.strategy, 1, 0);
    if (plan.searchOnly || !routeKnown() || (!user && runsLeft() > 1 && !hurried() && calls.findTargets())) {
      contest.runs++;
      return search();
    }
    enter(Phase.Pause);
    calls.planLine(Mark.Goal, fewestCells, pace.next);
  }

  function endSearch(): void {
    contest.calibration = new Float32Array(core.calibration);
    if (rules.timePenalty && !pace.banked && !pace.failed)
      pace.next = shownPercent(core.settings, searchPercent, status[Status.Strain]);
  }

  function endRun(): void {
    const runSeconds = seconds() - phaseBeganAt;
    calls.flood(Mark.Goal, 0);
    // A wall across the line has stopped it short, and is now on the map.
    if (core.distances[status[Status.Cell]]) return search();
    calls.setMapOnTrial(0);
    ledger.enterRun(phaseBeganAt, runSeconds);
    contest.calibration = new Float32Array(core.calibration);
    const again = speedUp(pace, runsLeft() === 1 || rules.timePenalty > 0, status[Status.Strain]);
    const nextAt = seconds() + 1.3 * runSeconds + rules.pauseSeconds;
    if (!runsLeft() || nextAt + runSeconds > endsAt) return enter(Phase.Over);
    // To search on the way back takes about one run longer.
    if (exploresOnReturn && calls.findTargets() && ledger.pays(nextAt + runSeconds, true)) return search();
    if (!again || !ledger.pays(nextAt, false)) return enter(Phase.Over);
    calls.planLine(Mark.Start, 0, returnPercent(core.settings, pace));
    enter(Phase.Return);
    calls.launch();
  }

  function recover(fault: Fault): void {
    const phase = contest.phase;
    const inStart = Math.max(status[Status.XMm], status[Status.YMm]) < core.settings[Setting.CellMm];
    // Stopped in the start cell between runs, to have its tyres wiped.
    if (fault === Fault.Button && phase >= Phase.Pause && inStart && rules.runs > 1) {
      if (phase === Phase.Run) contest.runs--;
      calls.stop(Fault.None);
      return enter(Phase.Stopped);
    }
    if (fault !== Fault.FlatBattery && fault !== Fault.WrongMaze) calls.unlearn(LOST_CELLS);
    if (phase === Phase.Search) searchPercent = Math.max(50, Math.min(100, searchPercent) - 20);
    const again = phase !== Phase.Run || stepBack(pace);
    enter(again && runsLeft() ? Phase.Stopped : Phase.Over);
  }

  function giveUp(): void {
    if (user && user.mistake) {
      calls.stop(Fault.Strategy);
      enter(Phase.Over);
    } else if (ending === Choice.NoProgress) calls.stop(Fault.NoProgress);
    else if (calls.seemsMisplaced()) calls.stop(Fault.Placing);
    else enter(Phase.NoRoute);
    ending = Choice.Done;
  }

  function poll(): void {
    calls.feed();
    const need: Need = status[Status.Need];
    if (need === Need.Move) return chooseMove();
    const phase = contest.phase;
    if (phase === Phase.Search) homeward = +hurried();
    if (need !== Need.Orders || phase === Phase.Ready || phase >= Phase.Stopped) return;
    if (status[Status.Fault]) recover(status[Status.Fault]);
    else if (ending !== Choice.Done) giveUp();
    else if (phase === Phase.Run) endRun();
    else if (phase === Phase.Return && status[Status.Cell]) search();
    else if (phase !== Phase.Pause) {
      if (phase === Phase.Search) endSearch();
      leaveStart();
    } else if (seconds() > phaseBeganAt + rules.pauseSeconds) {
      contest.runs++;
      enter(Phase.Run);
      calls.launch();
    }
  }

  return contest;
}
