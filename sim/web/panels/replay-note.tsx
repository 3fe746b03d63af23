import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { closeReplay } from "../state/contest";
import { adoptRobot } from "../state/files";
import { goToIncident, incidents } from "../state/incidents";
import { tell } from "../state/notice";
import { prediction } from "../state/prediction";
import type { Replay } from "../state/replay";
import { explanationOf, headlineOf } from "./incident";

function simulateRobot({ robot, robotPath }: Replay): void {
  batch(() => {
    adoptRobot(robot);
    closeReplay();
    tell(`The settings are now those of ${robotPath}. Undo brings back the last ones.`);
  });
}

/** Says which files the replay is made of. */
export function ReplayNote({ replay }: { replay: Replay }): JSX.Element {
  const predicted = prediction.value?.runs[0];
  return (
    <section class="results">
      <div class="headline">
        <h2>Replay</h2>
        {replay.robotPath && <button onClick={() => simulateRobot(replay)}>Simulate its robot</button>}
        <button onClick={closeReplay}>Close replay</button>
      </div>
      <div class="summary">
        {incidents.value.map((incident) => (
          <p class="diagnosis">
            <button class="link" onClick={() => goToIncident(incident)}>
              {headlineOf(incident)}
            </button>
            . {explanationOf(incident)}
          </p>
        ))}
        <p>Telemetry: {replay.path}</p>
        <p>Map: {replay.mapPath ?? "none. Open its .map file to see the walls"}</p>
        <p>
          Robot:{" "}
          {replay.robotPath ??
            "the page's settings stand in. Open its robot file for the true outline and the diagnosis"}
        </p>
        <p>The pose is the robot's own estimate, and each beam ends where its reading puts a wall.</p>
        {predicted && (
          <p>
            The ghost is the simulator's prediction at a pace of {replay.percent}%:{" "}
            {predicted.seconds === null ? "it does not reach the goal" : `${predicted.seconds.toFixed(3)} s`}.
          </p>
        )}
      </div>
    </section>
  );
}
