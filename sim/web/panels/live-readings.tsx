import type { JSX } from "preact";
import type { Sensor } from "../../../robot/robot";
import { Column } from "../record/recording";
import { linkState } from "../state/connection";
import { isPlaced, liveFrame, liveRecording, liveRobot } from "../state/live";
import { Section } from "./fields";

const FULL_SCALE_COUNTS = 4095;

function SensorRow({ sensor, reading, rangeMm }: { sensor: Sensor; reading: number; rangeMm: number }): JSX.Element {
  const inMm = sensor.kind === "vl53l0x";
  const isBlank = inMm && Number.isNaN(rangeMm);
  return (
    <tr>
      <th>{sensor.name}</th>
      <td class="gauge">
        <i
          style={{ "--share": `${isBlank ? 0 : (100 * reading) / (inMm ? sensor.farthestMm! : FULL_SCALE_COUNTS)}%` }}
        />
      </td>
      <td>{isBlank ? "no range" : `${reading} ${inMm ? "mm" : "counts"}`}</td>
    </tr>
  );
}

export function LiveReadings(): JSX.Element | null {
  const [frame, robot, recording] = [liveFrame.value, liveRobot.value, liveRecording.value];
  if (!frame) return null;
  const { xMm, yMm, headingRad, mmPerSecond, batteryVolts, readings } = frame;
  const isMeasured = !robot || robot.batteryVoltsPerCount;
  const isFlat = robot && isMeasured && batteryVolts < robot.flatVolts;
  const cell = robot && isPlaced.value ? `, in cell ${[xMm, yMm].map((mm) => Math.floor(mm / robot.cellMm))}` : "";
  const degrees = (Math.round((headingRad * 180) / Math.PI) + 360) % 360;
  const fact = (name: string, value: string, isBad = false): JSX.Element => (
    <tr>
      <th>{name}</th>
      <td colSpan={2} class={isBad ? "bad" : ""}>
        {value}
      </td>
    </tr>
  );
  return (
    <Section title="Readings">
      <table class="readings" data-stale={linkState.value !== "on"}>
        <tbody>
          {recording?.robot.sensors.map((sensor, at) => (
            <SensorRow sensor={sensor} reading={readings[at]} rangeMm={recording.read(0, Column.Range + at)} />
          ))}
          {fact(
            "Battery",
            isMeasured ? `${isFlat ? "flat or off, " : ""}${batteryVolts.toFixed(2)} V` : "not measured",
            !!isFlat,
          )}
          {fact("Position", `${xMm}, ${yMm} mm${cell}`)}
          {fact("Heading", `${degrees}°`)}
          {fact("Speed", `${mmPerSecond} mm/s`)}
        </tbody>
      </table>
      {!robot && <p class="meaning">Its sensors, map and settings show once it has stood still.</p>}
    </Section>
  );
}
