// The tick's records. Each is read-only but for its one writer, the stage that it is listed under, which takes it as `Own`.
// A later stage's record shows an earlier stage what the last tick left in it.
import { Length } from "../../robot/generated/indices";
import { Spot } from "./model/path";
import { Tyres } from "./model/tyres";
import { View } from "./model/view";

/** The tick has time to judge this many reflective sensors, and one range sensor. */
export const MOST_LIT = 3;

/** A record's parts follow its plain fields in memory. */
function partOf<Record, Part>(record: Record, bytesBefore: usize): Part {
  return changetype<Part>(changetype<usize>(record) + offsetof<Record>() + bytesBefore);
}

// read

@unmanaged
export class Wheel {
  counts!: i32;
  stepMm!: f32;
  /** Since start-up. */
  travelMm!: f32;
}

/** One wall sensor's newest reading, of whatever kind. */
@unmanaged
export class Reading {
  /** Lit minus dark, a triangulator's counts, or a VL53L0X's mm. */
  value!: f32;
  /** The ambient light that it stood on. */
  darkCounts!: f32;
  ageTicks!: i32;
}

export type Readings = Readonly<ReadingsFields>;
@unmanaged
class ReadingsFields {
  ticks!: i32;
  /** Since the last tick. */
  micros!: i32;
  /** The same in seconds, held to what the observers can take. */
  dt!: f32;
  batteryVolts!: f32;
  gyroCounts!: f32;
  /** In mm/s², with the accelerometer's bias. */
  feltAhead!: f32;
  feltAside!: f32;
  buttonDown!: i32;
  partFault!: i32;
  /** A bit for each sensor that this tick has lit and read, that has sent a new range, or that is overdue with one. */
  litSensors!: i32;
  rangedSensors!: i32;
  silentSensors!: i32;

  wheel(side: i32): Readonly<Wheel> {
    return partOf<Readings, Wheel>(this, side * offsetof<Wheel>());
  }

  sensor(index: i32): Readonly<Reading> {
    return partOf<Readings, Reading>(this, 2 * offsetof<Wheel>() + index * offsetof<Reading>());
  }
}
export const READINGS_BYTES = offsetof<Readings>() + 2 * offsetof<Wheel>() + Length.MostSensors * offsetof<Reading>();

// estimate

/** In mm of wheel travel. For turning, that is half the right wheel's lead over the left. */
@unmanaged
export class Axis {
  speed!: f32;
  acceleration!: f32;
  /** The acceleration that the motor model does not explain. */
  load!: f32;
  /** How far the observer is behind the wheels. */
  lagMm!: f32;
  /** The motors' time constant, as learned. */
  lagSeconds!: f32;

  /** What the tyres must be pushing with, to hold the motor at this speed. */
  get push(): f32 {
    return this.acceleration - this.load;
  }
}

/** The last reading of one sensor that the filter weighed. */
@unmanaged
export class Innovation {
  deviations!: f32;
  tick!: i32;
}

export type Estimate = Readonly<EstimateFields>;
@unmanaged
class EstimateFields {
  xMm!: f32;
  yMm!: f32;
  headingRad!: f32;
  headingCos!: f32;
  headingSin!: f32;
  /** Standard deviations, leaving aside how the two go together. */
  doubtXMm!: f32;
  doubtYMm!: f32;
  turnRadPerSecond!: f32;
  /** Distance driven, either way, since the robot was put down. */
  odometerMm!: f32;
  /** The same, with turning counted as the travel of a sensor's spot. */
  sweptMm!: f32;
  /** The sideways acceleration. */
  cornering!: f32;
  /** From 0 to 1: how sure it is that one tyre is sliding. Only a gyro can tell. */
  sliding!: f32;
  /** How much faster the right wheel gains on the left than the gyro says. */
  slideMmPerSecond!: f32;
  /** How hard the floor has just thrown it, beyond its usual shaking. */
  joltMmPerSecond!: f32;
  /** In mm/s: the body's skid ahead and to the left, and the size of both lately. 0 on a robot that feels no skids. */
  skidAhead!: f32;
  skidAside!: f32;
  skidLately!: f32;
  /** As `forward.load`, but by the accelerometer if there is one. */
  bodyLoad!: f32;
  /** Each motor's gain, as learned. */
  leftMmPerVoltSecond!: f32;
  rightMmPerVoltSecond!: f32;
  /** At the menu, and early in a survey: the range of the nearest thing that a sensor facing ahead sees. */
  frontMm!: f32;
  /** A bit for each sensor whose readings are to be ignored. */
  deadSensors!: i32;
  /** A bit for each sensor that ambient light leaves no room for a wall's echo. */
  blindedSensors!: i32;
  /** For how many readings and how long the view has been the same, and whether the map expected it to change meanwhile. */
  stillReadings!: i32;
  stillSeconds!: f32;
  viewUnexpected!: bool;
  /** A bit for each sensor whose last reading showed something. */
  brightSensors!: i32;
  /** Whether every sensor has been dark for too long, or one that is in use has. */
  seesNothing!: bool;
  hasBlindSensor!: bool;
  /** Whether the motors' gain or lag has been learned about as far from its setting as it may go. */
  motorsAreFarOff!: bool;
  /** How many views this tick has for the map, and the only one that it has time left for, or -1. */
  viewCount!: i32;
  soleView!: i32;

  get forward(): Readonly<Axis> {
    return partOf<Estimate, Axis>(this, 0);
  }

  get turning(): Readonly<Axis> {
    return partOf<Estimate, Axis>(this, offsetof<Axis>());
  }

  get tyres(): Readonly<Tyres> {
    return partOf<Estimate, Tyres>(this, 2 * offsetof<Axis>());
  }

  innovation(sensor: i32): Readonly<Innovation> {
    return partOf<Estimate, Innovation>(this, INNOVATIONS_AT + sensor * offsetof<Innovation>());
  }

  view(at: i32): Readonly<View> {
    return partOf<Estimate, View>(this, VIEWS_AT + at * offsetof<View>());
  }
}
const INNOVATIONS_AT = 2 * offsetof<Axis>() + offsetof<Tyres>();
const VIEWS_AT = INNOVATIONS_AT + Length.MostSensors * offsetof<Innovation>();
export const ESTIMATE_BYTES = offsetof<Estimate>() + VIEWS_AT + (MOST_LIT + 1) * offsetof<View>();

// map, which also writes the walls of model/map.ts and the notes of model/floor.ts

export type MapNews = Readonly<MapNewsFields>;
@unmanaged
class MapNewsFields {
  /** The cell that the mouse is in, and the one that it was in a tick ago. */
  cell!: i32;
  lastCell!: i32;
  /** Whether it has just seen a wall across its path. */
  wallInTheWay!: bool;
  /** Whether a wall has just contradicted a map that is on trial. */
  failedTrial!: bool;
  /** Whether the pose is outside the maze, or walls keep contradicting the map. */
  lost!: bool;
  /** Whether it stands at a wall that it cannot see for light. */
  lookedBlind!: bool;
  /** Since it was put down: whether it has left the first row and column, and a bit for each sensor that saw an outer wall open. */
  hasLeftEdges!: bool;
  sawPastEdge!: i32;
}

// check

export type Faults = Readonly<FaultsFields>;
@unmanaged
class FaultsFields {
  /** The first `Fault` stands until it is cleared. */
  cause!: i32;
  /** Whether the time for braking has run out. */
  cutDrive!: bool;
  /** Whether a survey's last turn left a sensor at odds with the walls, so that it must turn again. */
  wantsSweep!: bool;
}

// pilot

export const enum Task {
  /** Nothing, or a test move that knows of no maze. */
  None,
  Survey,
  /** Wants a move for `Target.cell`. */
  Explore,
  /** These three stop in `Target.cell`, turn to a heading, and then search on, stand, or follow the line. */
  Leave,
  Park,
  Launch,
  Race,
}

/** The things that the wheels can be doing. Each ends at rest. */
export const enum Motion {
  Off,
  Brake,
  Follow,
  Spin,
  Straight,
  /** From here on nothing is fed back, so a miswired robot is no danger. */
  Volts,
  /** Volts that rise until a wheel has gone so far. */
  Nudge,
}

/** The steps below the first are one for each tick of rest. */
export const enum SurveyStep {
  /** Takes a tail that touches the wall off it, so that the robot can swing. */
  NudgeBoth = 401,
  NudgeLeft,
  NudgeRight,
  Clear,
  Left,
  Right,
  Middle,
}

export type Target = Readonly<TargetFields>;
@unmanaged
class TargetFields {
  task!: i32;
  motion!: i32;
  surveyStep!: i32;
  /** Where the path ends, and the heading that it ends with. */
  cell!: i32;
  heading!: i32;
  /** The racing line's moves, and how many of them are done. */
  lineMoves!: i32;
  lineMove!: i32;
  /** The wall that it stands and looks at, and for how long. */
  lookedSlot!: i32;
  lookedSeconds!: f32;

  /** On a path: the knot last passed, the way from it to the next, and the grip that its speeds were planned with. */
  knot!: i32;
  fraction!: f32;
  grip!: f32;
  /** The most of the tyres' grip that the floor there is trusted with. */
  floorShare!: f32;
  plannedMmPerSecond!: f32;
  plannedAcceleration!: f32;
  crossErrorMm!: f32;
  /** Over its last few dozen cells: how far it has strayed, as a share of `clearanceMm`, and more if its tyres slid. */
  strain!: f32;
  /** Whether it is stopping as soon as it can without leaving the path. */
  halting!: bool;
  wantsFan!: bool;

  /** What is left of a move: rad for a spin, mm for a straight or a nudge, seconds for a test of volts. */
  remaining!: f32;
  /** In the same units, per second. */
  topRate!: f32;
  /** The heading that a straight keeps, or that a spin had a tick ago. */
  fromRad!: f32;
  leftVolts!: f32;
  rightVolts!: f32;
  /** Of a nudge: how fast each motor's volts rise, and how far each wheel has gone. */
  leftVoltsPerSecond!: f32;
  rightVoltsPerSecond!: f32;
  leftMm!: f32;
  rightMm!: f32;

  /** The place on the path that the mouse is abreast of. */
  get spot(): Readonly<Spot> {
    return partOf<Target, Spot>(this, 0);
  }
}
export const TARGET_BYTES = offsetof<Target>() + offsetof<Spot>();

// control

export type Command = Readonly<CommandFields>;
@unmanaged
class CommandFields {
  /** The speed that each axis would settle at. */
  forwardDrive!: f32;
  turningDrive!: f32;
  leftVolts!: f32;
  rightVolts!: f32;
  /** From 0 to 1. */
  fanDuty!: f32;
  /** What the fan is believed to press with. 0 until it has spun up. */
  downforceG!: f32;
}
