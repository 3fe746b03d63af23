// The robot and the floor as a MuJoCo model, in metres and kilograms. The walls are left out, for speed.
import type { Build } from "./build.js";
import type { Venue } from "./venue.js";

export const STEP_SECONDS = 0.0005;
/** A robot file has no mass, and needs none: every force here is in proportion to it. */
export const MASS_KG = 0.1;
export const GRAVITY = 9.81;
export const SKID_FRICTION = 0.15;
/** How far each skid is from the axle, as a share of the nose or the tail. */
export const SKID_REACH = 0.9;
const WHEEL_KG = 0.04 * MASS_KG;
/** Under each skid of a level robot. Together they exceed a step in the floor, which would else lift the wheels. */
const SKID_GAP_M = 0.0006;
/** A tyre or a sprung skid bounces at 40 Hz, with 0.4 of critical damping. */
const BOUNCE_RAD_PER_SECOND = 250;
const BOUNCE_DAMPING = 0.4;

export interface Wheel {
  leftM: number;
  radiusM: number;
  mmPerCount: number;
  newtonMetresPerVolt: number;
  voltsPerRadPerSecond: number;
}

export interface Model {
  xml: string;
  /** Left, then right. */
  wheels: Wheel[];
  /** Front, then rear. */
  skidsAheadM: number[];
  axleUpM: number;
}

export function modelOf(build: Build, venue: Venue): Model {
  const halfTrackM = build.trackMm / 2000;
  const axleUpM = build.halfWidthMm / 3000;
  const massAheadM = build.massAheadMm / 1000;
  const skidsAheadM = [build.noseMm, -build.tailMm].map((mm) => (SKID_REACH * mm) / 1000);

  // Each motor pushes with newtonsPerVolt × (volts − speed ÷ speed per volt), which makes a lag of the mass it moves.
  const movedKg = MASS_KG / (1 - build.rotorShare);
  const spinningKg = (movedKg - MASS_KG) / 2;
  const newtonsPerVolt = (movedKg * build.mmPerVoltSecond) / 2000 / build.driveLagSeconds;
  // The lag in turning then settles the body's moment of inertia.
  const bodyKg = MASS_KG - 2 * WHEEL_KG;
  const turnedKg = (movedKg * build.turnLagSeconds) / build.driveLagSeconds - 2 * (spinningKg + WHEEL_KG);
  const bodyAheadM = (massAheadM * MASS_KG) / bodyKg;
  const bodyUpM = ((build.massUpMm / 1000 - axleUpM) * MASS_KG) / bodyKg;
  const wheelKgM2 = 0.75 * WHEEL_KG * axleUpM ** 2;
  const yawKgM2 = turnedKg * halfTrackM ** 2 - bodyKg * bodyAheadM ** 2 - 1.2 * wheelKgM2;
  if (yawKgM2 <= 0) throw new RangeError("turnLagSeconds is too short for driveLagSeconds: no body turns so lightly");
  // The file's friction includes the drag of the skid that the robot rests on.
  const restingShare = massAheadM / skidsAheadM[massAheadM > 0 ? 0 : 1];
  const skidNewtons = SKID_FRICTION * restingShare * MASS_KG * GRAVITY;
  const frictionNewtons = Math.max(0, newtonsPerVolt * build.frictionVolts - skidNewtons / 2);

  const wheels = [1, -1].map((sign): Wheel => {
    const size = 1 + sign * build.wheelMismatchShare;
    const metresPerVoltSecond = (build.mmPerVoltSecond / 1000) * (1 + sign * build.motorMismatchShare);
    return {
      leftM: sign * halfTrackM,
      radiusM: size * axleUpM,
      mmPerCount: size * build.mmPerCount,
      newtonMetresPerVolt: newtonsPerVolt * axleUpM,
      voltsPerRadPerSecond: axleUpM / metresPerVoltSecond,
    };
  });

  const playRad = build.backlashMm / 2000 / axleUpM;
  const wheelXml = (wheel: Wheel, side: number): string => `
    <body pos="0 ${wheel.leftM} 0">
      <inertial pos="0 0 0" mass="${WHEEL_KG}" diaginertia="${0.6 * wheelKgM2} ${wheelKgM2} ${0.6 * wheelKgM2}"/>
      <joint axis="0 1 0" armature="${spinningKg * axleUpM ** 2 - wheelKgM2}" frictionloss="${frictionNewtons * axleUpM}"
             damping="${wheel.newtonMetresPerVolt * wheel.voltsPerRadPerSecond}"/>
      <joint axis="0 1 0" range="${-playRad} ${playRad + 1e-9}" solreflimit="0.002 1" solimplimit="0.98 0.98 0.001"/>
      <geom name="tyre${side}" class="foot" condim="${build.slipDeg ? 1 : 3}" size="${wheel.radiusM}"/>
      <site name="tyre${side}" size="${1.1 * wheel.radiusM}"/>
    </body>`;
  // MuJoCo lifts a contact that slides fast, so a `condim` of 1 leaves friction out, and chassis.ts adds it.
  const skidXml = (aheadM: number, end: number): string => `
    <geom class="foot" condim="1" pos="${aheadM} 0 ${SKID_GAP_M}" size="${axleUpM}"/>
    <site name="skid${end}" pos="${aheadM} 0 ${SKID_GAP_M}" size="${1.1 * axleUpM}"/>`;
  const panelsXml = venue.panels.map(({ westMm, eastMm, southMm, northMm, topMm }) => {
    const centre = [westMm + eastMm, southMm + northMm, 2 * topMm - 100].map((mm) => mm / 2000);
    const halves = [eastMm - westMm, northMm - southMm, 100].map((mm) => mm / 2000);
    return `<geom type="box" pos="${centre.join(" ")}" size="${halves.join(" ")}" contype="0"/>`;
  });

  const xml = `
    <mujoco>
      <compiler angle="radian"/>
      <size memory="1M"/>
      <option timestep="${STEP_SECONDS}" gravity="0 0 ${-GRAVITY}" integrator="implicitfast" cone="elliptic" impratio="10"/>
      <default>
        <default class="foot">
          <geom type="sphere" priority="1" conaffinity="0"
                solref="${-(BOUNCE_RAD_PER_SECOND ** 2)} ${-2 * BOUNCE_DAMPING * BOUNCE_RAD_PER_SECOND}"/>
        </default>
      </default>
      <worldbody>
        ${panelsXml.join("")}
        <body>
          <freejoint/>
          <inertial pos="${bodyAheadM} 0 ${bodyUpM}" mass="${bodyKg}"
                    diaginertia="${0.45 * yawKgM2} ${0.65 * yawKgM2} ${yawKgM2}"/>
          <site name="chip" pos="${build.chipAheadMm / 1000} ${build.chipLeftMm / 1000} 0"/>
          ${skidsAheadM.map(skidXml).join("")}
          ${wheels.map(wheelXml).join("")}
        </body>
      </worldbody>
      <sensor>
        <touch site="tyre0"/><touch site="tyre1"/><touch site="skid0"/><touch site="skid1"/>
        <accelerometer site="chip"/>
      </sensor>
    </mujoco>`;
  return { xml, wheels, skidsAheadM, axleUpM };
}
