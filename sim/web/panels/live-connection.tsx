import { computed } from "@preact/signals";
import type { JSX } from "preact";
import {
  baud,
  connect,
  disconnect,
  linkState,
  portName,
  portNames,
  pullSimulatedCable,
  serial,
  session,
  SIMULATED,
  stopRobot,
  wantedPort,
} from "../state/connection";

const BAUD_RATES = [9600, 19_200, 38_400, 57_600, 115_200];
const NO_SERIAL = isSecureContext
  ? "This browser has no Web Serial, so it reaches only the simulated robot. Chrome, Edge and Firefox 151 have it."
  : "Web Serial needs an https address, or localhost. From this one the page reaches only the simulated robot.";

/** What is wrong with the link, if anything is. */
export const linkTrouble = computed(() => {
  if (linkState.value === "lost") return "Link lost";
  const seconds = linkState.value === "on" && session.value!.silentSeconds.value;
  return seconds ? `No answer for ${seconds} s` : "";
});

/** For the header, so that it shows in every view. */
export function StopButton(): JSX.Element | null {
  if (!session.value) return null;
  return (
    <>
      <div class="stop">
        <button title="Stop the robot (Esc)" disabled={linkState.value !== "on"} onClick={stopRobot}>
          Stop
        </button>
      </div>
      {linkTrouble.value && <mark class="trouble">{linkTrouble}</mark>}
    </>
  );
}

export function LiveConnection(): JSX.Element {
  const state = linkState.value;
  const isSimulated = portName.value === SIMULATED;
  const disabled = state === "on" || state === "opening";
  return (
    <section>
      <div class="row">
        <select
          aria-label="Port"
          value={portName.value}
          disabled={disabled}
          onChange={({ currentTarget }) => (wantedPort.value = currentTarget.value)}
        >
          {portNames.value.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        {!isSimulated && !disabled && (
          <select
            aria-label="Baud rate"
            title="For a serial adapter or a Bluetooth module"
            value={baud.value}
            onChange={({ currentTarget }) => (baud.value = Number(currentTarget.value))}
          >
            {BAUD_RATES.map((rate) => (
              <option value={rate}>{rate}</option>
            ))}
          </select>
        )}
        {isSimulated && state === "on" && <button onClick={pullSimulatedCable}>Pull its cable</button>}
        {state !== "on" && (
          <button class="primary" disabled={disabled} onClick={connect}>
            {{ off: "Connect", opening: "Wait…", lost: "Reconnect" }[state]}
          </button>
        )}
        {session.value && state !== "opening" && <button onClick={disconnect}>Disconnect</button>}
      </div>
      {!session.value && (
        <>
          {!serial && <p class="problem">{NO_SERIAL}</p>}
          <p class="meaning">
            {isSimulated
              ? "It runs the real firmware, with the page's maze and settings. After each run a hand puts it back at the start."
              : "Plug in a flashed board by USB or its ST-Link, or pair its Bluetooth module. Connecting does not move it. With no board, try the simulated robot in the list."}
          </p>
        </>
      )}
    </section>
  );
}
