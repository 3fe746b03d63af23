import { InvalidArgumentError, Option } from "commander";
import { parseValue, splitAssignment } from "./set-flag";

export interface SweepFlag {
  setting: string;
  /** Rising. */
  values: number[];
}

const MOST_VALUES = 50;

function parseSweep(text: string, earlier?: SweepFlag): SweepFlag {
  if (earlier) throw new InvalidArgumentError("One setting is swept at a time: fix the others with --set.");
  const [setting, given] = splitAssignment(text, "raceGripShare=0.6:0.9:0.05");
  const isRange = given.includes(":");
  const numbers = given.split(isRange ? ":" : ",").map(parseValue);
  if (!numbers.every((value): value is number => Number.isFinite(value)) || (isRange && numbers.length !== 3))
    throw new InvalidArgumentError("Give numbers, as FROM:TO:STEP or with commas between them.");
  const values = [...new Set(isRange ? listRange(numbers) : numbers)].sort((a, b) => a - b);
  if (values.length < 2 || values.length > MOST_VALUES)
    throw new InvalidArgumentError(`A sweep takes 2 to ${MOST_VALUES} values.`);
  return { setting, values };
}

function listRange([from, to, step]: number[]): number[] {
  if (step <= 0 || to < from) throw new InvalidArgumentError("FROM:TO:STEP must rise, by a step above 0.");
  // Decimal steps are not exact in binary, and must not lose the last value or grow a tail of digits.
  const count = Math.min(Math.floor((to - from) / step + 1e-9), MOST_VALUES) + 1;
  return Array.from({ length: count }, (_, at) => Number((from + at * step).toFixed(10)));
}

export const sweepOption = (): Option =>
  new Option("--sweep <name=values>", "try a setting at FROM:TO:STEP or at A,B,C, on the same mazes and seeds")
    .argParser(parseSweep)
    .conflicts(["versusRobot", "versusStrategy"]);
