// The robot's body in MuJoCo: volts in, motion out.
import loadMujoco, { type MjData, type MjModel } from "@mujoco/mujoco";
import type { Build } from "./build.js";
import { GRAVITY, MASS_KG, type Model, modelOf, SKID_FRICTION, STEP_SECONDS } from "./model.js";
import type { Gap } from "./outline.js";
import { Tyre } from "./tyre.js";
import { cellAt, type Venue } from "./venue.js";

const mujoco = await loadMujoco();

/** Of the middle of the axle. The heading is anticlockwise from east. */
export interface Pose {
  xMm: number;
  yMm: number;
  headingRad: number;
}

/** Each motor's place in `qvel`, before its backlash. In `qpos` it is one further, as a quaternion has four numbers. */
const MOTORS = [6, 8];
const [UP, ROLL, PITCH, YAW] = [2, 3, 4, 5];
/** In `sensordata`, after the four loads. */
const ACCELEROMETER = 4;
const WALL_NEWTONS_PER_M = MASS_KG * 400 ** 2;
const WALL_NEWTON_SECONDS_PER_M = MASS_KG * 240;
const WALL_FRICTION = 0.3;
/** Friction that is worked out here fades below this speed, so that it does not chatter. */
const CREEP_M_PER_SECOND = 0.02;

type Arrays<Name extends string> = Record<Name, Float64Array>;

export class Chassis implements Pose {
  xMm = 0;
  yMm = 0;
  headingRad = 0;
  /** A fan's pull, over the robot's weight. It acts at `fanAheadMm`. */
  downforceG = 0;
  /** What an accelerometer felt ahead and to the left, over the last step. */
  feltG = [0, 0];
  /** Of the heading. */
  private cos = 1;
  private sin = 0;
  private readonly tyres: Tyre[];
  private readonly parts: Model;
  private readonly model: MjModel;
  private readonly data: MjData;
  private readonly tyreGeoms: number[];
  private views?: Arrays<"qpos" | "qvel" | "forces" | "loads" | "frictions">;

  constructor(
    private readonly build: Build,
    private readonly venue: Venue,
  ) {
    this.parts = modelOf(build, venue);
    this.model = mujoco.MjModel.from_xml_string(this.parts.xml);
    this.data = new mujoco.MjData(this.model);
    const { mjOBJ_GEOM } = mujoco.mjtObj;
    this.tyreGeoms = [0, 1].map((side) => mujoco.mj_name2id(this.model, mjOBJ_GEOM.value, `tyre${side}`));
    this.tyres = [0, 1].map(() => new Tyre(build.slipDeg));
  }

  /** Views of MuJoCo's memory. They are slow to get, and go empty when that memory grows. */
  private get state(): NonNullable<Chassis["views"]> {
    if (this.views?.qpos.length) return this.views;
    const { qpos, qvel, qfrc_applied: forces, sensordata: loads } = this.data;
    const { geom_friction: frictions } = this.model;
    return (this.views = { qpos, qvel, forces, loads, frictions });
  }

  /** About the body's own upright, as a gyro feels it. */
  get turnRadPerSecond(): number {
    return this.state.qvel[YAW];
  }

  /** Nose down is positive. */
  get pitchRad(): number {
    const { qpos } = this.state;
    return Math.asin(2 * (qpos[3] * qpos[5] - qpos[4] * qpos[6]));
  }

  /** Left side up is positive. */
  get rollRad(): number {
    const { qpos } = this.state;
    return Math.asin(2 * (qpos[3] * qpos[4] + qpos[5] * qpos[6]));
  }

  /** Of the axle, over where it would be on a floor at 0. */
  get upMm(): number {
    return 1000 * (this.state.qpos[2] - this.parts.axleUpM);
  }

  /** The load on both tyres over the robot's weight. */
  get tyreLoadShare(): number {
    return (this.state.loads[0] + this.state.loads[1]) / (MASS_KG * GRAVITY);
  }

  /** The speed of a point of the body, which is the middle of the axle unless told. */
  mmPerSecond(xMm: number = this.xMm, yMm: number = this.yMm): number {
    const [east, north] = this.velocityAt((xMm - this.xMm) / 1000, (yMm - this.yMm) / 1000);
    return 1000 * Math.sqrt(east * east + north * north);
  }

  /** The encoder is on the motor's side of the backlash. */
  encoderCounts(side: number): number {
    const { radiusM, mmPerCount } = this.parts.wheels[side];
    return Math.floor((1000 * radiusM * this.state.qpos[MOTORS[side] + 1]) / mmPerCount);
  }

  backVolts(side: number): number {
    return this.state.qvel[MOTORS[side]] * this.parts.wheels[side].voltsPerRadPerSecond;
  }

  /** Stands the robot level and still on the first panel of the floor. */
  place({ xMm, yMm, headingRad }: Pose): void {
    const { qpos, qvel } = this.state;
    const upM = this.parts.axleUpM + this.venue.panels[0].topMm / 1000;
    qpos.set([xMm / 1000, yMm / 1000, upM, Math.cos(headingRad / 2), 0, 0, Math.sin(headingRad / 2)]);
    qvel.fill(0);
    for (const tyre of this.tyres) tyre.lift();
    this.readPose();
  }

  /** Moves on with these volts at the motors, and the walls pushing back where they are touched. */
  step(seconds: number, volts: number[], touches: Gap[]): void {
    const { forces, loads } = this.state;
    const { wheels, skidsAheadM, axleUpM } = this.parts;
    const steps = Math.round(seconds / STEP_SECONDS);
    const suctionNewtons = this.downforceG * MASS_KG * GRAVITY;
    this.feltG = [0, 0];
    for (let step = 0; step < steps; step++) {
      const { cos, sin } = this;
      forces.fill(0);
      forces[UP] = -suctionNewtons;
      forces[PITCH] = (suctionNewtons * this.build.fanAheadMm) / 1000;
      for (let at = 0; at < 2; at++) {
        forces[MOTORS[at]] = wheels[at].newtonMetresPerVolt * volts[at];
        this.grip(at);
        this.rub(skidsAheadM[at] * cos, skidsAheadM[at] * sin, axleUpM, SKID_FRICTION * loads[2 + at]);
      }
      for (const touch of touches) this.pushBack(touch);
      mujoco.mj_step(this.model, this.data);
      for (let axis = 0; axis < 2; axis++) this.feltG[axis] += loads[ACCELEROMETER + axis] / GRAVITY / steps;
      this.readPose();
    }
  }

  /** MuJoCo's memory is not collected. */
  close(): void {
    this.data.delete();
    this.model.delete();
  }

  private readPose(): void {
    const { qpos } = this.state;
    this.xMm = 1000 * qpos[0];
    this.yMm = 1000 * qpos[1];
    this.headingRad = Math.atan2(2 * (qpos[3] * qpos[6] + qpos[4] * qpos[5]), 1 - 2 * (qpos[5] ** 2 + qpos[6] ** 2));
    this.cos = Math.cos(this.headingRad);
    this.sin = Math.sin(this.headingRad);
  }

  /** Adds the floor's push on one tyre, from the load that MuJoCo found in the step before. */
  private grip(side: number): void {
    const { cos, sin } = this;
    const { qvel, forces, loads, frictions } = this.state;
    const { leftM, radiusM } = this.parts.wheels[side];
    const cell = cellAt(this.venue, this.xMm - 1000 * leftM * sin, this.yMm + 1000 * leftM * cos);
    const friction = this.build.gripG * this.venue.grips[cell];
    frictions[3 * this.tyreGeoms[side]] = friction;
    const tyre = this.tyres[side];
    if (!this.build.slipDeg || !loads[side]) return tyre.lift();

    const motor = MOTORS[side];
    const ahead = qvel[0] * cos + qvel[1] * sin - qvel[YAW] * leftM;
    const left = qvel[1] * cos - qvel[0] * sin + qvel[ROLL] * radiusM;
    tyre.roll(STEP_SECONDS, ahead, ahead - radiusM * (qvel[PITCH] + qvel[motor] + qvel[motor + 1]), left);
    const aheadNewtons = tyre.aheadShare * friction * loads[side];
    const leftNewtons = tyre.leftShare * friction * loads[side];
    const eastNewtons = aheadNewtons * cos - leftNewtons * sin;
    this.push(-leftM * sin, leftM * cos, radiusM, eastNewtons, aheadNewtons * sin + leftNewtons * cos);
    forces[motor] -= radiusM * aheadNewtons;
    forces[motor + 1] -= radiusM * aheadNewtons;
  }

  private pushBack({ mm, xMm, yMm, east, north }: Gap): void {
    const [eastM, northM] = [(xMm - this.xMm) / 1000, (yMm - this.yMm) / 1000];
    const velocity = this.velocityAt(eastM, northM);
    const leaving = velocity[0] * east + velocity[1] * north;
    const newtons = Math.max(0, (-WALL_NEWTONS_PER_M * mm) / 1000 - WALL_NEWTON_SECONDS_PER_M * leaving);
    this.push(eastM, northM, 0, newtons * east, newtons * north);
    this.rub(eastM, northM, 0, WALL_FRICTION * newtons);
  }

  private rub(eastM: number, northM: number, downM: number, newtons: number): void {
    if (!newtons) return;
    const [east, north] = this.velocityAt(eastM, northM);
    const drag = -newtons / Math.max(CREEP_M_PER_SECOND, Math.sqrt(east * east + north * north));
    this.push(eastM, northM, downM, drag * east, drag * north);
  }

  /** A level force, so far from the middle of the axle. */
  private push(eastM: number, northM: number, downM: number, eastNewtons: number, northNewtons: number): void {
    const { forces } = this.state;
    forces[0] += eastNewtons;
    forces[1] += northNewtons;
    forces[ROLL] += downM * (northNewtons * this.cos - eastNewtons * this.sin);
    forces[PITCH] -= downM * (eastNewtons * this.cos + northNewtons * this.sin);
    forces[YAW] += eastM * northNewtons - northM * eastNewtons;
  }

  private velocityAt(eastM: number, northM: number): [east: number, north: number] {
    const { qvel } = this.state;
    return [qvel[0] - qvel[YAW] * northM, qvel[1] + qvel[YAW] * eastM];
  }
}
