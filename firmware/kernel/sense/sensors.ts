// The robot's list of sensors.
import { Aim, Length, SensorKind, SensorState, State } from "../../../robot/generated/indices";
import { Sensor } from "../generated/blocks";

export const SENSORS = memory.data(Length.MostSensors * offsetof<Sensor>(), 4);
export let sensorCount = 0;
/** A bit for each sensor that gives a range. The others are reflective. */
export let rangeSensors = 0;

/** Once the app has filled the list. */
export function sortSensors(): void {
  for (let index = 0; index < sensorCount; index++) rangeSensors |= i32(isRangeSensor(index)) << index;
}

export function isRangeSensor(index: i32): bool {
  return sensorAt(index).kind != f32(SensorKind.Reflective);
}

export function setSensorCount(count: i32): void {
  sensorCount = count;
}

export function sensorAt(index: i32): Sensor {
  return changetype<Sensor>(SENSORS + index * offsetof<Sensor>());
}

/** Where a sensor's part of the filter's state begins. */
export function firstStateOf(index: i32): i32 {
  return State.FirstSensor + index * SensorState.Count;
}

export function facesAhead(index: i32): bool {
  return abs(sensorAt(index).aimDeg) <= f32(Aim.AheadDeg);
}
