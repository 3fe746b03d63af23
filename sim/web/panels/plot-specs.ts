// Which plots a robot has.
import type { Robot, Sensor } from "../../../robot/robot";
import { isRangeSensor, isReflective } from "../../../robot/sensor-kinds";
import { rangeMmOf } from "../../log/readings";
import { Column, type Recording } from "../record/recording";

export interface Series {
  label: string;
  /** What the label is short for. */
  name?: string;
  column: Column;
  /** The column has this sensor's readings, to be shown in mm. */
  rangeSensor?: Sensor;
  /** Of the theme's series. */
  colour: number;
  dashed?: boolean;
}

export interface PlotSpec {
  title: string;
  unit: string;
  digits: number;
  /** The scale is never shorter than this, so that noise looks like noise. */
  leastRange: [number, number];
  series: Series[];
}

const pair = (first: string, second: string, column: Column, colour = 0): Series[] => [
  { label: first, column, colour },
  { label: second, column: column + 1, colour: colour + 1, dashed: true },
];

const MOTION_PLOTS: PlotSpec[] = [
  {
    title: "Speed",
    unit: "mm/s",
    digits: 0,
    leastRange: [0, 500],
    series: [{ label: "true", column: Column.TrueSpeed, colour: 2 }, ...pair("sensed", "plan", Column.Speed)],
  },
  {
    title: "Turn rate",
    unit: "rad/s",
    digits: 1,
    leastRange: [-2, 2],
    series: [{ label: "leftward", column: Column.TurnRate, colour: 0 }],
  },
  {
    title: "Error",
    unit: "mm",
    digits: 1,
    leastRange: [-2, 2],
    series: [
      { label: "tracking", column: Column.CrossError, colour: 0 },
      { label: "pose", column: Column.PoseError, colour: 1, dashed: true },
    ],
  },
  { title: "Motors", unit: "V", digits: 1, leastRange: [-1, 1], series: pair("left", "right", Column.LeftVolts) },
];

const FAN_PLOT: PlotSpec = {
  title: "Fan",
  unit: "g",
  digits: 2,
  leastRange: [0, 1],
  series: [{ label: "downforce", column: Column.Downforce, colour: 0 }],
};

/** `frontLeft` is FL. Sensors with the same initials keep their names. */
function labelOf({ name }: Sensor, sensors: Sensor[]): string {
  const initials = (text: string): string => text.replace(/(?<=.)[a-z]/g, "").toUpperCase();
  return sensors.some((other) => other.name !== name && initials(other.name) === initials(name))
    ? name
    : initials(name);
}

function sensorSeries({ sensors }: Robot, isOfKind: (sensor: Sensor) => boolean): Series[] {
  return sensors.filter(isOfKind).map((sensor, at) => ({
    label: labelOf(sensor, sensors),
    name: sensor.name,
    column: Column.Ir + sensors.indexOf(sensor),
    rangeSensor: isRangeSensor(sensor) ? sensor : undefined,
    colour: at % 4,
    dashed: at % 2 !== at >> 2,
  }));
}

/** Telemetry holds nothing of the fan. */
export function plotsOf(robot: Robot, simulated: boolean): PlotSpec[] {
  const sensorPlots: PlotSpec[] = [
    { title: "IR", unit: "counts", digits: 0, leastRange: [0, 500], series: sensorSeries(robot, isReflective) },
    { title: "Range", unit: "mm", digits: 0, leastRange: [0, 100], series: sensorSeries(robot, isRangeSensor) },
  ];
  return [
    ...MOTION_PLOTS,
    ...(simulated && robot.downforceG ? [FAN_PLOT] : []),
    ...sensorPlots.filter(({ series }) => series.length),
  ];
}

/** NaN is a gap. */
export function valueOf(recording: Recording, row: number, { column, rangeSensor }: Series): number {
  const value = recording.read(row, column);
  return rangeSensor ? rangeMmOf(rangeSensor, value) : value;
}
