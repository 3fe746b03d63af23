import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { checkRobot } from "../../../robot/file";
import { type Difference, findDifferences, hasSameParts } from "../robot/differences";
import { canCommand, sendSettings } from "../state/commands";
import { adoptRobot } from "../state/files";
import { liveRobot } from "../state/live";
import { attempt } from "../state/notice";
import { tunedRobot } from "../state/settings";
import { Section } from "./fields";

const differences = computed(() => (liveRobot.value ? findDifferences(liveRobot.value, tunedRobot.value) : []));

const shorten = (value: number | string): number | string =>
  typeof value === "number" ? +value.toPrecision(6) : value;

function DifferenceRow({ difference }: { difference: Difference }): JSX.Element {
  const { name, onRobot, onPage, canSend } = difference;
  return (
    <tr>
      <th>{name}</th>
      <td>{shorten(onRobot)}</td>
      <td>{shorten(onPage)}</td>
      <td>
        <button
          class="link"
          aria-label={`Send ${name}`}
          title={canSend ? undefined : "Only flash can change this"}
          disabled={!canSend || !canCommand.value}
          onClick={() => sendSettings([difference])}
        >
          Send
        </button>
      </td>
    </tr>
  );
}

export function LiveSettings(): JSX.Element | null {
  const robot = liveRobot.value;
  if (!robot) return null;
  const isAlike = hasSameParts(robot, tunedRobot.value);
  if (isAlike && !differences.value.length) {
    return (
      <Section title="Settings">
        <p class="meaning">The robot has the page's settings. Change one in the Robot tab, and send it from here.</p>
      </Section>
    );
  }
  const sendable = differences.value.filter(({ canSend }) => canSend);
  return (
    <Section title="Settings that differ">
      {!isAlike && <p class="problem">The page's settings are for a robot with other parts. Take this one's first.</p>}
      <div class="row">
        <button onClick={() => attempt("Not taken", () => adoptRobot(checkRobot(robot)))}>Take the robot's</button>
        <button disabled={!isAlike || !sendable.length || !canCommand.value} onClick={() => sendSettings(sendable)}>
          Send all
        </button>
      </div>
      <table class="differences">
        <thead>
          <tr>
            {["Setting", "Robot", "Page", ""].map((title) => (
              <th>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {differences.value.map((difference) => (
            <DifferenceRow key={difference.name} difference={difference} />
          ))}
        </tbody>
      </table>
    </Section>
  );
}
