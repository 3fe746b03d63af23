// Going to a crash or a stop.
import { batch, computed } from "@preact/signals";
import { findIncidents, type Incident, LEAD_UP_SECONDS, loggedIncident } from "../record/incidents";
import { closeUp } from "./camera";
import { replay, shown } from "./contest";
import { playing, positions, seekContest, stage } from "./player";
import { diagnoseReplay } from "./replay";
import { pageSeconds } from "./settings";

const PLOTTED_SECONDS = 2;

export const incidents = computed(() => {
  if (!replay.value) return shown.value.recording ? findIncidents(shown.value.recording) : [];
  const diagnosis = diagnoseReplay(replay.value);
  return diagnosis ? [loggedIncident(diagnosis)] : [];
});

/** The incident at which the contest stands, or in whose lead-up. */
export const incidentAtHand = computed(() => {
  if (playing.value || stage.value !== "contest") return undefined;
  const now = positions.contest.value;
  const next = incidents.value.find(({ seconds }) => seconds >= Math.fround(now));
  return next && next.seconds - now <= LEAD_UP_SECONDS ? next : undefined;
});

export function goToIncident({ seconds }: Incident): void {
  batch(() => {
    playing.value = false;
    pageSeconds.value = PLOTTED_SECONDS;
    seekContest(seconds);
    closeUp();
  });
}

/** After the last comes the first. */
export function goToNextIncident(kind?: Incident["kind"]): void {
  const wanted = incidents.value.filter((incident) => !kind || incident.kind === kind);
  const next = wanted.find(({ seconds }) => seconds > positions.contest.value) ?? wanted.at(0);
  if (next) goToIncident(next);
}
