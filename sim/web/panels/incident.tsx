import type { JSX } from "preact";
import { describePlace, explain } from "../../diagnosis/diagnosis";
import type { Incident } from "../record/incidents";
import { incidentAtHand } from "../state/incidents";

export const headlineOf = (incident: Incident): string =>
  `${incident.kind === "crash" ? "Crash" : "Stop without contact"} ${describePlace(incident, 3)}`;

export const explanationOf = ({ diagnosis }: Incident): string =>
  diagnosis ? explain(diagnosis).join(" ") : "The contest ended before the robot logged a fault.";

export function IncidentNote(): JSX.Element | null {
  const incident = incidentAtHand.value;
  if (!incident) return null;
  return (
    <p class="incident" role="status">
      <b>{headlineOf(incident)}.</b> {explanationOf(incident)}
    </p>
  );
}
