// What a program for mms has logged up to the moment on show.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { lastIndexAt } from "../record/recording";
import { shown } from "../state/contest";
import { positions } from "../state/player";
import { Log } from "./log";

const lineCount = computed(() => lastIndexAt(shown.value.recording?.changes.logs ?? [], positions.contest.value) + 1);

export function ProgramLog(): JSX.Element | null {
  const logs = shown.value.recording?.changes.logs ?? [];
  if (!logs.length) return null;
  return <Log label="The program's log" lines={logs.slice(0, lineCount.value).map(({ value }) => value)} />;
}
