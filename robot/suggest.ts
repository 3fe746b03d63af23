import { closest, distance } from "fastest-levenshtein";

/** Such as " (did you mean trackMm?)", or nothing if none of the `known` names is near. */
export function didYouMean(misspelt: string, known: string[]): string {
  const typed = misspelt.toLowerCase();
  const folded = known.map((name) => name.toLowerCase());
  const near = closest(typed, folded) ?? "";
  const best = distance(typed, near) <= typed.length / 3 ? near : folded.find((name) => name.startsWith(typed));
  return best ? ` (did you mean ${known[folded.indexOf(best)]}?)` : "";
}
