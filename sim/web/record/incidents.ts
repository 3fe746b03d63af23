// What the page marks: each crash and each stop, with its diagnosis.
import type { Diagnosis, Place } from "../../diagnosis/diagnosis";
import type { Recording } from "./recording";

export const LEAD_UP_SECONDS = 0.5;
/** A stop follows a crash within a second or so, and to carry the robot back takes far longer. */
const SAME_SECONDS = 2.5;

export interface Incident extends Place {
  /** A stop is one without contact. */
  kind: "crash" | "stop";
  /** Absent if the robot logged no fault. */
  diagnosis?: Diagnosis;
}

/** A real robot's, where only the log can say whether it hit anything. */
export function loggedIncident(diagnosis: Diagnosis): Incident {
  const { hit, seconds, cell } = diagnosis;
  return { kind: hit ? "crash" : "stop", seconds: Math.fround(seconds), cell, diagnosis };
}

/** A simulated contest's, once it is over. A crash is marked where it truly was, and the stop that follows is part of it. */
export function findIncidents({ result, changes, trueRobot }: Recording): Incident[] {
  if (!result) return [];
  const cellAt = (mm: number): number => Math.floor(mm / trueRobot.cellMm);
  const crashes = changes.crashes.map(({ seconds, value: { x, y } }): Incident => {
    const diagnosis = result.diagnoses.find((one) => Math.abs(one.seconds - seconds) < SAME_SECONDS);
    return { kind: "crash", seconds, cell: [cellAt(x), cellAt(y)], diagnosis };
  });
  const stops = result.diagnoses
    .filter((diagnosis) => !crashes.some((crash) => crash.diagnosis === diagnosis))
    .map((diagnosis): Incident => ({ ...loggedIncident(diagnosis), kind: "stop" }));
  return [...crashes, ...stops].sort((a, b) => a.seconds - b.seconds);
}
