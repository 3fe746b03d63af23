// A robot in a maze: all that is true. The firmware gets at it only through the HAL.
import type { Hardware } from "../../hal/hardware";
import type { Robot } from "../../robot/robot";
import { isRangeSensor } from "../../robot/sensor-kinds";
import { groupsOf } from "../../robot/sensors";
import type { FaultName } from "../contest/contest-types";
import { shortestRoute } from "../maze/bfs";
import { isBlocked, type Maze } from "../maze/maze";
import { Accelerometer } from "./accelerometer";
import { Arena } from "./arena";
import { drawAsBuilt } from "./as-built";
import { Chance, Noise, Stream } from "./chance";
import { Chassis } from "./chassis";
import { toCounts } from "./counts";
import { Fan } from "./fan";
import { DUST_GRIP, Faults } from "./faults";
import { Floor } from "./floor";
import { Gyro } from "./gyro";
import type { Lead } from "./hand";
import { Hull } from "./hull";
import { drawImperfections, type Imperfections } from "./imperfections";
import { Reflective, tabulateSlant } from "./infrared";
import { drawPartFlaws, type PartFlaws } from "./part-flaws";
import { Rangefinder } from "./rangefinder";
import type { Sight } from "./sight";
import { decay, wave } from "./trig";
import { drawVenue, type Venue } from "./venue";

const CRASH_MM_PER_SECOND = 100;
const RECEIVER_LAG_SECONDS = 20e-6;
const FULL_SCALE_COUNTS = 4095;
const FLICKER_RAD_PER_SECOND = 200 * Math.PI;

/** A motor turns once in this many track widths of travel, as with gears of about four to one. */
const MOTOR_TURN_TRACKS = 0.25;

export interface WorldOptions {
  /** Scales every imperfection. */
  imperfection?: number;
  faults?: readonly FaultName[];
  /** Draws the true robot from the given one, and holds the contest in another venue than the ring's. */
  asBuilt?: boolean;
  /** The venue in which robots are calibrated. */
  ring?: boolean;
  /** If the start cell opens only to the east, the robot is put down facing that way. */
  facingExit?: boolean;
}

export class World implements Hardware {
  seconds = 0.0;
  cell = 0;
  /** In a hand: the wheels spin freely and the sensors see no wall. */
  lifted = false;
  /** On its wheels, but moved by a hand. */
  lead?: Lead;
  /** Set by a touch above 100 mm/s, until the robot is put down again. */
  crashed = false;
  minClearanceMm = Infinity;
  /** From -1 to 1. */
  leftDuty = 0.0;
  rightDuty = 0.0;
  button = false;
  leds = 0;
  batteryVolts: number;
  readonly robot: Robot;
  readonly flaws: Imperfections;
  readonly partFlaws: PartFlaws;
  readonly venue: Venue;
  readonly arena: Arena;
  readonly body: Chassis;
  readonly fan: Fan;
  readonly sensors: Sight[];
  /** The same by kind, each with gaps where the other has one. */
  readonly reflective: Reflective[] = [];
  private readonly rangefinders: (Rangefinder | undefined)[] = [];
  readonly faults: Faults;
  /** For each sensor, all that its emitter's pin lights, and room for their echoes. */
  private readonly litTogether: number[][];
  private readonly echoes: Float64Array;
  /** What each receiver would settle at, at this moment, and a bit for each that has been worked out. */
  private readonly litCounts: Float64Array;
  private litKnown = 0;
  private readonly hull: Hull;
  private readonly noise: Noise;
  private readonly floor: Floor;
  private readonly gyro: Gyro;
  private readonly accelerometer: Accelerometer;
  private readonly motorRadPerMm: number;
  /** How far a receiver gets in the last lit time that was asked for. */
  private litSeconds = 0.0;
  private settledShare = 0.0;
  private readonly hand: Chance;
  private readonly startRad: number;
  /** How far any part of the robot can go before its clearance needs measuring again. */
  private slackMm = 0.0;

  /** `described` is the true robot, unless that is to be drawn from it as built. */
  constructor(maze: Maze, described: Robot, seed: number, options: WorldOptions = {}) {
    const { imperfection = 1, faults = [], asBuilt = false, ring = false, facingExit = false } = options;
    const robot = (this.robot = asBuilt ? drawAsBuilt(described, seed) : described);
    const flaws = (this.flaws = drawImperfections(robot, seed, imperfection, asBuilt));
    const parts = (this.partFlaws = drawPartFlaws(robot, seed, imperfection, asBuilt));
    this.venue = drawVenue(seed, imperfection, robot.cellMm, ring ? "ring" : asBuilt ? "elsewhere" : "usual");
    this.arena = new Arena(maze, robot.cellMm, robot.wallMm, new Chance(seed, Stream.Maze), this.venue);
    const route = shortestRoute(maze) ?? [];
    this.floor = new Floor(maze, robot.cellMm, this.venue, route, new Chance(seed, Stream.Floor));
    this.body = new Chassis(robot, flaws, this.floor);
    this.noise = new Noise(seed);
    this.gyro = new Gyro(robot.gyroCountsPerDps, flaws, this.noise);
    this.accelerometer = new Accelerometer(robot.accelCountsPerG, parts, this.noise);
    this.fan = new Fan(robot, parts, this.floor);
    this.motorRadPerMm = (2 * Math.PI) / (MOTOR_TURN_TRACKS * robot.trackMm);
    const { sensors } = robot;
    const slant = this.arena.optics.hold(tabulateSlant(flaws));
    const hall = {
      slant,
      floorBrightness: parts.floorBrightness,
      ambientCounts: this.venue.ambientCounts,
      noise: this.noise,
    };
    this.sensors = sensors.map((sensor, at) =>
      isRangeSensor(sensor)
        ? (this.rangefinders[at] = new Rangefinder(
            sensor,
            flaws.sensors[at].aimRad,
            parts.ranges[at],
            hall,
            this.arena,
          ))
        : (this.reflective[at] = new Reflective(sensor, flaws.sensors[at], slant, this.arena)),
    );
    const groups = groupsOf(sensors);
    this.litTogether = groups.map((group) => [...groups.keys()].filter((at) => groups[at] === group));
    this.echoes = new Float64Array(sensors.length);
    this.litCounts = new Float64Array(sensors.length);
    this.faults = new Faults(faults, seed, this.arena, route, sensors);
    if (this.faults.dustyCell >= 0) this.floor.grips[this.faults.dustyCell] *= DUST_GRIP;
    this.hull = new Hull(robot, this.arena);
    this.hand = new Chance(seed, Stream.Hand);
    this.startRad = facingExit && isBlocked(maze, 0, 0) && !isBlocked(maze, 0, 1) ? 0 : Math.PI / 2;
    this.batteryVolts = this.flaws.batteryVolts;
    this.putDown();
  }

  /** A hand places the robot in the start cell, or another, as well as hands do. */
  putDown(column = 0, row = 0): void {
    const { placingMm, placingRad } = this.flaws;
    const aboutCentre = (cells: number): number => (cells + 0.5) * this.robot.cellMm + this.hand.within(placingMm);
    this.body.moveTo(aboutCentre(column), aboutCentre(row), this.startRad + this.hand.within(placingRad));
    this.body.halt();
    this.lifted = this.crashed = false;
    this.cell = this.slackMm = 0;
  }

  step(dt: number): void {
    const { body, fan, robot } = this;
    this.seconds += dt;
    this.litKnown = 0;
    const drainedVolts = Math.max(0, this.flaws.batteryVolts - this.flaws.drainVoltsPerSecond * this.seconds);
    const restingVolts = this.seconds < this.faults.flatFromSeconds ? drainedVolts : 0.95 * robot.flatVolts;
    this.batteryVolts = restingVolts - this.flaws.sagVolts * body.load() - robot.fanSagVolts * fan.current;
    fan.step(body, this.batteryVolts, dt);
    const supplyVolts = robot.boostVolts || this.batteryVolts;
    body.left.volts = this.leftDuty * supplyVolts;
    body.right.volts = this.rightDuty * supplyVolts;
    if (this.lifted) {
      body.halt();
      this.gyro.follow(0, dt);
      body.left.spinFreely(dt);
      body.right.spinFreely(dt);
    } else if (this.lead) {
      body.follow(this.lead, dt);
      this.gyro.follow(body.radPerSecond, dt);
    } else this.drive(dt);
    if (robot.accelCountsPerG) this.accelerometer.follow(body, fan.speed, dt, this.lead?.tiltG);
    for (let at = 0; at < this.rangefinders.length; at++)
      this.rangefinders[at]?.follow(
        this.seconds,
        body,
        this.lampCounts(),
        this.isBlind(at) ? undefined : this.faults.views[at],
      );
  }

  private drive(dt: number): void {
    const { body } = this;
    const { xMm, yMm, headingRad } = body;
    body.step(dt, this.floor.grips[this.cell], this.fan.downforceG);
    this.gyro.follow(body.radPerSecond, dt);
    const swing = Math.abs(body.radPerSecond) * this.hull.reachMm;
    const ground = Math.abs(body.aheadMmPerSecond) + Math.abs(body.asideMmPerSecond);
    this.slackMm -= (ground + swing) * dt;
    if (this.slackMm <= 0 && this.touches()) {
      this.crashed ||= Math.max(ground, swing) > CRASH_MM_PER_SECOND;
      body.moveTo(xMm, yMm, headingRad);
      body.halt();
    }
    this.cell = this.arena.cellAt(body.xMm, body.yMm);
    this.faults.observeFrom(this.cell, this.seconds);
  }

  private touches(): boolean {
    const clearanceMm = this.hull.clearanceMm(this.body.xMm, this.body.yMm, this.body.cos, this.body.sin);
    this.minClearanceMm = Math.max(0, Math.min(this.minClearanceMm, clearanceMm));
    this.slackMm = Math.min(clearanceMm, clearanceMm - this.minClearanceMm + 1);
    return clearanceMm <= 0;
  }

  setMotors(left: number, right: number): void {
    this.leftDuty = left;
    this.rightDuty = right;
  }

  setFan(duty: number): void {
    this.fan.duty = duty;
  }

  buttonDown(): boolean {
    return this.button;
  }

  setLeds(lit: number): void {
    this.leds = lit;
  }

  encoderCounts(side: number): number {
    const { travelMm } = side ? this.body.right : this.body.left;
    const rippleMm = (this.flaws.rippleShare / this.motorRadPerMm) * wave(travelMm * this.motorRadPerMm);
    return Math.floor((travelMm + rippleMm) / this.robot.mmPerCount);
  }

  gyroCounts(): number {
    const { left, aheadMmPerSecond } = this.body;
    const fanDps = this.partFlaws.fanShakeDps * this.fan.speed * this.fan.speed;
    return this.gyro.counts(aheadMmPerSecond, wave(left.travelMm * this.motorRadPerMm), fanDps);
  }

  accelerometerCounts(axis: number): number {
    return this.accelerometer.read(axis);
  }

  rangeMm(index: number): number | undefined {
    return this.rangefinders[index]!.fetchMm();
  }

  batteryCounts(): number {
    return Math.min(FULL_SCALE_COUNTS, Math.floor(this.batteryVolts / this.robot.batteryVoltsPerCount));
  }

  private lampCounts(): number {
    return this.lifted ? 0 : (this.faults.lampCounts[this.cell] ?? 0);
  }

  private isDead(index: number): boolean {
    return index === this.faults.deadSensor && this.seconds >= this.faults.deadFromSeconds;
  }

  private isBlind(index: number): boolean {
    return this.lifted || this.isDead(index);
  }

  /** What the walls send back of a reflective sensor's own light once its emitter has settled, in ADC counts. */
  echoCounts(index: number): number {
    return this.isBlind(index) ? 0 : this.reflective[index].echoCounts(this.body, this.faults.views[index]);
  }

  /** For a sensor and those that are lit with it. */
  private findLitCounts(index: number): void {
    const { echoes, reflective } = this;
    const group = this.litTogether[index];
    for (let at = 0; at < group.length; at++) echoes[at] = this.echoCounts(group[at]);
    for (let at = 0; at < group.length; at++) {
      const sensor = reflective[group[at]];
      let counts = echoes[at] + (this.isDead(group[at]) ? 0 : sensor.strayCounts);
      for (let other = 0; other < group.length; other++)
        if (other !== at) counts += echoes[other] * sensor.crosstalkFrom(reflective[group[other]]);
      this.litCounts[group[at]] = counts;
      this.litKnown |= 1 << group[at];
    }
  }

  /** An ADC reading, with the sensor's emitter on for the last `litSeconds`. */
  receiverCounts(index: number, litSeconds: number, atSeconds = this.seconds + litSeconds): number {
    const triangulator = this.rangefinders[index];
    const counts = triangulator ? triangulator.outputCounts() : this.lightCounts(index, litSeconds, atSeconds);
    return toCounts(counts, 0, FULL_SCALE_COUNTS);
  }

  private lightCounts(index: number, litSeconds: number, atSeconds: number): number {
    const { irNoiseShare, irNoiseCounts, sensors } = this.flaws;
    if (litSeconds > 0 && litSeconds !== this.litSeconds) {
      this.litSeconds = litSeconds;
      this.settledShare = 1 - decay(litSeconds / RECEIVER_LAG_SECONDS);
    }
    if (litSeconds > 0 && !(this.litKnown & (1 << index))) this.findLitCounts(index);
    const echo = litSeconds > 0 ? this.litCounts[index] * this.settledShare : 0;
    const ambient =
      (this.venue.ambientCounts + this.lampCounts()) * (0.9 + 0.1 * wave(FLICKER_RAD_PER_SECOND * atSeconds));
    const light = ambient + echo + (irNoiseShare * echo + irNoiseCounts) * this.noise.next();
    // Past its knee a receiver bends over towards full scale.
    const { kneeCounts } = sensors[index];
    const over = light - kneeCounts;
    return over > 0 ? kneeCounts + over / (1 + over / (FULL_SCALE_COUNTS + 1 - kneeCounts)) : light;
  }
}
