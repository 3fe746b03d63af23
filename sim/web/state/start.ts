import { signal } from "@preact/signals";
import type { Start } from "./case";

export const ownStrategy = signal<Start["own"]>(undefined);

export async function fetchStart(): Promise<Start> {
  const start: Start = await (await fetch("start.json")).json();
  if (JSON.stringify(start.own) !== JSON.stringify(ownStrategy.value)) ownStrategy.value = start.own;
  return start;
}

/** Coming back from the editor reruns a strategy that has changed. If the server has gone, the last one stays. */
export function watchOwnStrategy(): void {
  addEventListener("focus", () => ownStrategy.value && fetchStart().catch(() => {}));
}
