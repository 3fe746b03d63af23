// Why a robot stopped, from what it logged alone. docs/first-run.md has the order of the tests.
import type { Robot } from "../../robot/robot";
import type { Maze } from "../maze/maze";
import { blameSensor } from "./sensors";
import { blameLine, blameSteering } from "./line";
import { isInTheAir, wasUpset } from "./contact";
import type { Diagnosis, Finding } from "./diagnosis";
import { blameFloor } from "./floor";
import { effortsIn, readLeadUp } from "./lead-up";
import { type LoggedTake, MOMENT_MS, momentOf, placeOf } from "./moments";
import { blameMotors } from "./motors";

/** What `pull` gets from a robot. */
export interface Log {
  /** The settings in force. */
  robot: Robot;
  map: Maze;
  /** Oldest first. */
  takes: readonly LoggedTake[];
}

/** These say only that something went wrong on the way. */
const SYMPTOMS = ["collision", "skid", "stall", "lost", "lifted", "button"];
/** These come of the motors or of a sensor's aim, or else are their own cause. */
const DISAGREEMENTS = ["sensors", "wrong-maze", "runaway", "setup-gyro", "setup-motors", "setup-sensors"];
const LEAST_ROWS = 10;
/** A slide or a blow is over between the rows of a coarser log, and the ring of a finer one is too short to hold it. */
const [FINEST_MS, COARSEST_MS] = [5, 50];

const OWN_CAUSE: Finding = { cause: "fault", evidence: "" };
const unknown = (evidence: string): Finding => ({ cause: "unknown", evidence });

const wrongRate = ({ telemetryMs }: Robot): Finding => ({
  ...unknown(`With a row every ${telemetryMs} ms, the log cannot show what led up to a stop.`),
  changes: { telemetryMs: MOMENT_MS },
});

const flatBattery = ({ flatVolts }: Robot): Finding => ({
  cause: "flat-battery",
  evidence: `With its sag allowed for, the battery stayed under flatVolts, ${flatVolts} V.`,
  advice: "Charge it. If it is full, check batteryVoltsPerCount against a meter.",
});

/** Of a take that a fault has ended, by its place in the log. The times are that take's. */
export function diagnose({ robot, map, takes }: Log, at: number): Diagnosis {
  const take = takes[at];
  const fault = take.fault!;
  const leadUp = readLeadUp(takes, at, robot);
  const { motors, own, earlier, late } = leadUp;
  const { blow } = own;
  const isSymptom = SYMPTOMS.includes(fault);
  const isInHand = fault === "lifted" && isInTheAir(own.all, robot);
  const hit = isSymptom && !isInHand && !!blow;

  function findCause(): Finding {
    if (fault === "flat-battery") return flatBattery(robot);
    if (!isSymptom && !DISAGREEMENTS.includes(fault)) return OWN_CAUSE;
    const needsCause = isSymptom && fault !== "button";
    if (robot.telemetryMs < FINEST_MS || robot.telemetryMs > COARSEST_MS)
      return needsCause ? wrongRate(robot) : OWN_CAUSE;
    if (Math.max(own.all.length, late.length) < LEAST_ROWS)
      return needsCause ? unknown("It logged too little to tell from.") : OWN_CAUSE;
    const ofMotors = blameMotors(motors, robot);
    // Wheels in the air can make the motors seem strong, but never weak.
    if (isInHand && ofMotors?.cause !== "weak-motors") return OWN_CAUSE;
    const ofRobot = ofMotors ?? blameSensor(effortsIn([...earlier, own]), map, robot);
    if (ofRobot || !isSymptom) return ofRobot ?? OWN_CAUSE;
    const found =
      blameSteering(late, robot) ??
      blameFloor(leadUp) ??
      (hit ? blameLine(late.at(-1) ?? blow, map, robot) : undefined);
    // A builder who stops a calm robot has no mishap to be told of, but low grip is news in any run.
    const isCalm = fault === "button" && !hit && !wasUpset(late, robot);
    if (found && (!isCalm || found.cause === "low-grip")) return found;
    return ["button", "stall", "lifted"].includes(fault)
      ? OWN_CAUSE
      : unknown("Its tyres held, and its motors and sensors agree with its settings.");
  }

  const lastRow = take.rows.at(-1);
  const end = hit ? blow : lastRow && momentOf(lastRow, robot);
  return {
    ...(end ? placeOf(end, robot) : { seconds: 0, cell: [0, 0] }),
    fault,
    pace: take.percent,
    hit,
    ...findCause(),
  };
}

/** For each take, its diagnosis if a fault ended it. */
export const diagnoseEach = (log: Log): (Diagnosis | undefined)[] =>
  log.takes.map(({ fault }, at) => (fault ? diagnose(log, at) : undefined));
