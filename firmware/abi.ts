// The codes that the kernel and the app share. Saved records hold some of them: append, never reorder.

export const enum Need {
  /** Standing, with the drive off. */
  Orders,
  Nothing,
  Move,
}

export const enum Fault {
  None,
  Button,
  Exception,
  Collision,
  FlatBattery,
  DeadApp,
  Lifted,
  Lost,
  WrongMaze,
  Sensors,
  Strategy,
  /** The red LED counts these codes, and has 11 and 12 for other troubles. */
  Runaway = 13,
  /** These three are of the parts on a bus. */
  StuckBus,
  LooseWire,
  SensorReset,
  Stall,
  /** What the survey found to disagree: motors and encoders, gyro chip and wheels, motors and settings, sensors and walls. */
  SetupWheels,
  SetupGyro,
  SetupMotors,
  SetupSensors,
  /** It was not put down facing north, with the maze on its right. */
  Placing,
  /** Its search went on and on, and learned nothing. */
  NoProgress,
  /** As for a collision, but its view went on changing. */
  Skid,
}

export const enum Strategy {
  Flood,
  Shortest,
  Fastest,
}

/** What `chooseMove` returns in place of a heading. */
export const enum Choice {
  Done = -1,
  NoRoute = -2,
  NoProgress = -4,
}

export const enum Steer {
  /** Added to a heading: the mouse stops, faces that way until it knows the wall, and asks again. */
  Look = 64,
}

export const enum Weighted {
  /** The cost of a move in `weightedFlood`. */
  Move = 100,
  /** What it returns if a target is no cell. */
  BadTarget = -3,
}

export const enum Wall {
  Open = -1,
  Unknown = 0,
  Closed = 1,
}

/** Bits of a cell's mark. */
export const enum Mark {
  Goal = 1,
  Start = 2,
  Target = 4,
  OnRoute = 8,
}

/** What `addressOf` can point at. */
export const enum Block {
  Settings,
  Status,
  /** Floats by `Calibration`, by `SensorState` for each sensor, and then by `MotorState`. */
  Calibration,
  /** A 16-bit distance a cell, from the last flood. */
  Distances,
  /** A heading a byte, from the last route. */
  Route,
  /** Pairs of floats: the path's control points. */
  PathPoints,
  /** A 16-bit speed for each of them. */
  PathSpeeds,
  Telemetry,
  /** Floats by `SensorField`, for each sensor. */
  Sensors,
  /** 32-bit integers by `RawLog`. */
  RawLog,
  /** Two bits a wall, for `packMap` and `unpackMap`. */
  PackedMap,
  /** A word for each, as model/floor.ts lays it out. */
  FloorNotes,
}

/** What steers the raw log. Its ring begins where the telemetry's does. */
export const enum RawLog {
  /** The ring's length in 16-bit words. Any but 0 turns the telemetry off. */
  Capacity,
  /** Words since start-up. */
  Written,
  /** The high byte of each row. */
  Kind,
  /** The travel between rows. With 0, rows go by time alone and leave out the wall sensors. */
  EveryMm,
  /** The most ticks between rows. With 0 there are none. */
  EveryTicks,
  Count,
}

/** In `fanLagSeconds`. */
export const enum FanLags {
  /** From rest the fan would draw several times its current, so its volts rise over this long. */
  Ramp = 1,
  SpinUp = 5,
}

export const enum Scale {
  /** Telemetry has hundredths of a standard deviation. */
  Innovation = 100,
  /** In a maze longer than this, telemetry has x and y in whole mm. */
  LongestFineMm = 8000,
}

/** What `readRange` gives in place of a range. */
export const enum NoRange {
  Yet = -1,
  /** As the VL53L0X itself says that it has no target. */
  Valid = 8190,
}

export const enum Size {
  /** 16-bit numbers. The ring has as many whole rows as fit. */
  TelemetryRing = 3456,
  /** A search keeps its path in a ring of this many points. */
  SearchRing = 64,
  /** Places that the floor's map can hold, at four bytes each. */
  FloorNotes = 48,
  Unreached = 0xffff,
}
