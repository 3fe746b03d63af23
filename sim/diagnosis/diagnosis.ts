// What a diagnosis says, and its words.
import { stopCause } from "../contest/verdict";

const CAUSES = {
  "low-grip": "less grip than its settings say",
  dust: "a slippery place, such as dust",
  step: "a step in the floor",
  "moved-sensor": "a sensor that has moved",
  "dark-sensor": "a dead or blinded sensor",
  "weak-motors": "motors that are weaker than its settings say",
  "strong-motors": "motors that are stronger than its settings say",
  "flat-battery": "a flat battery",
  "missed-wall": "a wall that it had not seen",
  steering: "loose steering",
  clearance: "a line with too little room",
  fault: "the fault itself",
  unknown: "not known",
};

export type Cause = keyof typeof CAUSES;

/** By the robot's own estimate. The cell is a column and a row, from 0,0 at the start. */
export interface Place {
  seconds: number;
  cell: [number, number];
}

export interface Finding {
  cause: Cause;
  /** Sentences. */
  evidence: string;
  /** Sentences: what to do, beside `changes` or in place of them. */
  advice?: string;
  /** New values, by the names that `mouse.set` and `--set` take. */
  changes?: Record<string, number>;
  /** Where the tyres let go. A time below zero is in the take before. */
  began?: Place;
}

/** Of one stop. Its place is that of the blow, if the log shows one. */
export interface Diagnosis extends Finding, Place {
  /** As the firmware names it. */
  fault: string;
  /** Of the fast run, in percent; else 0. */
  pace: number;
  hit: boolean;
}

/** For a tally. A fault that is its own cause goes by its name. */
export const causeName = ({ cause, fault }: Diagnosis): string => (cause === "fault" ? fault : cause);

export const describePlace = ({ seconds, cell }: Place, digits = 2): string =>
  `at ${seconds.toFixed(digits)} s, in cell ${cell}`;

/** The likely cause, the evidence and the cure, a line each. */
export function explain({ cause, fault, began, evidence, advice, changes = {} }: Diagnosis): string[] {
  const settings = Object.entries(changes).map(([name, value]) => `${name}=${value}`);
  const slid =
    began && (began.seconds < 0 ? `at the end of the run before, in cell ${began.cell}` : describePlace(began));
  const cure = [advice, settings.length && `${advice ? "Or set" : "Set"} ${settings.join(" ")}.`];
  return [
    `Likely cause: ${cause === "fault" ? stopCause(fault) : CAUSES[cause]}.`,
    [slid && `Its tyres let go ${slid}.`, evidence].filter(Boolean).join(" "),
    cure.filter(Boolean).join(" "),
  ].filter(Boolean);
}

/** For a terminal. */
export function formatDiagnosis(diagnosis: Diagnosis): string {
  const { hit, fault, pace } = diagnosis;
  const run = pace ? `, in a fast run at ${pace}%` : "";
  const what = `${hit ? "Hit something" : "Stopped"} ${describePlace(diagnosis)}${run}, with the fault ${fault}.`;
  return [what, ...explain(diagnosis)].join("\n  ");
}
