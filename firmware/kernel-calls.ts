import type { Block, Fault, Strategy, Wall } from "./abi";

/**
 * The compiled kernel's entry points, as a HAL offers them to the app. A cell is `y * width + x`, a heading is 0 to 3
 * for north, east, south and west, a mark is bits of `Mark`, and a flag is 0 or 1.
 */
export interface KernelCalls {
  /**
   * Places the arrays for a maze of this size, writing nothing. Returns the bytes of memory that it needs, with as many
   * sensors as `useSensors` has told it of.
   */
  layOut(width: number, height: number): number;
  addressOf(block: Block): number;

  clearMap(): void;
  /** Marks a rectangle as the goal, in place of the old one or, with `add`, beside it. */
  setGoal(corner: number, width: number, height: number, add: number): void;
  wallAt(cell: number, heading: number): Wall;
  setWall(cell: number, heading: number, wall: Wall): void;
  /** A wall that was closed at an earlier call and is not now, as twice its cell plus its heading, 0 or 1; or -1. */
  takeReopened(): number;
  /** To and from `Block.PackedMap`. */
  packMap(): void;
  unpackMap(): void;
  /** Call after `unpackMap`, which clears the floor's notes, once `Block.FloorNotes` has the saved ones. */
  adoptFloor(): void;

  /** Fills `Block.Distances` and returns the start cell's. With `hopeful`, unknown walls count as open. */
  flood(mark: number, hopeful: number): number;
  /** The heading down the last flood, or `Choice.NoRoute`. */
  downhill(cell: number, heading: number): number;
  /** Fills `Block.Route` with the least-time route, and returns its moves or -1. */
  findRoute(from: number, mark: number, hopeful: number, fewestCells: number): number;
  /** In hundredths of the cost of a straight cell. */
  lastRouteCost(): number;
  beginSearch(strategy: Strategy, goalSeen: number, secondLooks: number): void;
  /** The strategy's heading out of `cell`, or a `Choice`. */
  chooseMove(cell: number, heading: number, homeward: number): number;
  /** Whether exploring could still find a better route. */
  findTargets(): number;

  /**
   * Floods from so many targets, or from the cells that bear the mark `-targetCount`. An entry is four times a cell,
   * plus the heading into it. Returns the best heading out of `entry`, or `Choice.NoRoute` if it has none or is a target.
   * With an `unknownCost` below 0, unknown walls count as closed. kernel/model/tables.ts has the targets and the costs.
   */
  weightedFlood(entry: number, targetCount: number, turnCost: number, unknownCost: number): number;

  /** Says how many of `Block.Sensors` there are, which moves the arrays. Returns the length of `Block.Calibration`. */
  useSensors(count: number): number;
  /** A sensor's latest reading as a range, by its settings alone; or -1 if it reports no target. */
  rangeMm(sensor: number): number;
  resetCalibration(keep: number): void;
  /** Calibrates in the start cell, facing north, and clears any fault. */
  survey(): void;
  /** Makes the kernel ask for moves, with `Need.Move`. */
  explore(): void;
  /** Of `searchGripShare`. Above 100 it works up to that, while `Status.Strain` stays low. */
  setSearchPace(percent: number): void;
  /**
   * Answers `Need.Move`: leave `cell` along `heading`, which may have `Steer.Look`, or with `park` stop there. Returns
   * whether it was taken.
   */
  steer(cell: number, heading: number, park: number): number;
  /** Plans a racing line from where the mouse stands, and returns its moves or -1. */
  planLine(mark: number, fewestCells: number, gripPercent: number): number;
  launch(): void;
  /** The path's knot last passed or, with `last`, its final one. */
  pathKnot(last: number): number;

  /** Says that the app is alive, as `steer` does too. The motors stop after 0.9 s without it. */
  feed(): void;
  /** `Fault.None` clears the last fault. */
  stop(cause: Fault): void;
  /** Drops what was learned in the last so many cells of travel. */
  unlearn(cells: number): void;
  /** Whether it has seen through the maze's edge, and has never left the two edges that meet at the start. */
  seemsMisplaced(): number;
  setMapOnTrial(onTrial: number): void;

  testStraight(mm: number, mmPerSecond: number): void;
  testSpin(degrees: number, degreesPerSecond: number): void;
  testVolts(leftMillivolts: number, rightMillivolts: number, ms: number): void;
  /** Raises the volts until a wheel has gone `mm`, and then shorts the motors. */
  testNudge(leftMillivoltsPerSecond: number, rightMillivoltsPerSecond: number, mm: number): void;
  /** Runs the fan for so long, or until a fault. */
  testFan(ms: number): void;
  telemetryRows(): number;
}
