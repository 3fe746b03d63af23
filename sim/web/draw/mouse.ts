// What moves in a contest.
import { outlineOf } from "../../world/hull";
import type { Robot } from "../../world/robot";
import { Column, latest, type Pose, type Recording } from "../record/recording";
import { lastKnotOf, spotOn } from "../record/spline";
import { SPEED_COLOURS } from "./palette";
import type { Pen } from "./pen";

const TRAIL_SECONDS = 4;
const TRAIL_FADES = 8;
const HALF_FAN_RAD = (5 * Math.PI) / 180;
const PIECES_PER_KNOT = 3;

/** The top of the speed scale: the fastest that the robot went, up to the next half metre a second. */
export function topOfScale(recording: Recording): number {
  let top = recording.robot.transitMmPerSecond;
  for (let row = 0; row < recording.rowCount; row += 10) top = Math.max(top, recording.read(row, Column.Speed));
  return 500 * Math.ceil(top / 500);
}

/** Adds a point, given ahead of and to the left of the robot's axle, to the path. */
function pointOn(pen: Pen, robot: Robot, { x, y, heading }: Pose, aheadMm: number, leftMm: number): void {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  pen.lineTo((x + aheadMm * cos - leftMm * sin) / robot.cellMm, (y + aheadMm * sin + leftMm * cos) / robot.cellMm);
}

function traceOutline(pen: Pen, robot: Robot, pose: Pose): void {
  for (const [ahead, left] of outlineOf(robot)) pointOn(pen, robot, pose, ahead, left);
  pen.ink.closePath();
}

export function drawRobot(pen: Pen, robot: Robot, pose: Pose, colour: string, opacity: number): void {
  const { ink } = pen;
  ink.fillStyle = colour;
  pen.stroke(colour, 1.5, () => traceOutline(pen, robot, pose));
  ink.globalAlpha = opacity;
  ink.fill();
  const mmPx = pen.scale / pen.px / robot.cellMm;
  const line = (colour: string, widthPx: number, ...points: [number, number][]): void =>
    pen.stroke(colour, widthPx, () => points.forEach((point) => pointOn(pen, robot, pose, ...point)));
  const size = robot.trackMm / 6;
  for (const side of [-3 * size, 3 * size]) line(pen.colours.walls, 0.6 * size * mmPx, [-size, side], [size, side]);
  ink.globalAlpha = 1;
  line(pen.colours.paths, Math.max(1, 0.3 * size * mmPx), [0, -size], [1.5 * size, 0], [0, size]);
}

export function drawEstimate(pen: Pen, recording: Recording, seconds: number): void {
  const pose = recording.poseAt(seconds, Column.X);
  pen.stroke(pen.colours.walls, 1.2, () => traceOutline(pen, recording.robot, pose), [3, 3]);
}

/** A stronger reading is a brighter beam. */
export function drawBeams(pen: Pen, recording: Recording, seconds: number): void {
  const { ink } = pen;
  const { robot } = recording;
  const pose = recording.poseAt(seconds, Column.TrueX);
  const row = recording.rowAt(seconds);
  ink.fillStyle = pen.colours.beam;
  for (let sensor = 0; sensor < 4; sensor++) {
    const mirror = sensor & 1 ? -1 : 1;
    const [ahead, left, degrees] =
      sensor < 2
        ? [robot.frontIrXMm, robot.frontIrYMm, robot.frontIrDeg]
        : [robot.sideIrXMm, robot.sideIrYMm, robot.sideIrDeg];
    const rangeMm = recording.read(row, Column.Range + sensor);
    ink.beginPath();
    pointOn(pen, robot, pose, ahead, mirror * left);
    for (const edge of [-HALF_FAN_RAD, HALF_FAN_RAD]) {
      const aim = (degrees * Math.PI) / 180 + edge;
      pointOn(pen, robot, pose, ahead + rangeMm * Math.cos(aim), mirror * (left + rangeMm * Math.sin(aim)));
    }
    const strength = Math.max(0, recording.read(row, Column.Ir + sensor)) / robot.irCounts;
    ink.globalAlpha = Math.min(0.9, 0.14 + 0.8 * Math.sqrt(strength));
    ink.fill();
  }
  ink.globalAlpha = 1;
}

export function drawTrail(pen: Pen, recording: Recording, seconds: number): void {
  const { cellMm } = recording.robot;
  // A real robot's log is short and has no plan to show, so all of it stays.
  const pieceSeconds =
    (recording.simulated ? TRAIL_SECONDS : seconds - recording.read(0, Column.Seconds)) / TRAIL_FADES;
  pen.ink.lineCap = "butt";
  for (let age = 0; age < TRAIL_FADES; age++) {
    const [from, to] = [age + 1, age].map((pieces) => recording.rowAt(seconds - pieces * pieceSeconds));
    pen.ink.globalAlpha = recording.simulated ? 0.8 * (1 - age / TRAIL_FADES) : 0.8;
    pen.stroke(pen.colours.robot, 1.5, () => {
      for (let row = from; row <= to; row++) {
        pen.lineTo(recording.read(row, Column.TrueX) / cellMm, recording.read(row, Column.TrueY) / cellMm);
      }
    });
  }
  pen.ink.globalAlpha = 1;
  pen.ink.lineCap = "round";
}

export function drawPlan(pen: Pen, recording: Recording, seconds: number, topMmPerSecond: number): void {
  const plan = latest(recording.changes.plans, seconds)?.value;
  if (!plan) return;
  const { cellMm } = recording.robot;
  const byColour = SPEED_COLOURS.map(() => new Path2D());
  for (let knot = plan.firstKnot; knot < lastKnotOf(plan); knot++) {
    let [x, y] = spotOn(plan, knot, 0);
    for (let piece = 1; piece <= PIECES_PER_KNOT; piece++) {
      const [toX, toY, speed] = spotOn(plan, knot, piece / PIECES_PER_KNOT);
      const path = byColour[Math.min(byColour.length - 1, Math.floor((byColour.length * speed) / topMmPerSecond))];
      path.moveTo(pen.x(x / cellMm), pen.y(y / cellMm));
      path.lineTo(pen.x((x = toX) / cellMm), pen.y((y = toY) / cellMm));
    }
  }
  pen.ink.setLineDash([]);
  pen.ink.lineWidth = Math.max(2.5 * pen.px, Math.min(0.1 * pen.scale, 6 * pen.px));
  byColour.forEach((path, at) => {
    pen.ink.strokeStyle = SPEED_COLOURS[at];
    pen.ink.stroke(path);
  });
}

/** The robot's outline stays where it hit. */
export function drawCrashes(pen: Pen, { changes, robot }: Recording, seconds: number): void {
  for (const { seconds: at, value: pose } of changes.crashes) {
    if (at > Math.fround(seconds)) return;
    const [x, y] = [pose.x / robot.cellMm, pose.y / robot.cellMm];
    pen.stroke(pen.colours.backtrack, 1.5, () => traceOutline(pen, robot, pose));
    pen.stroke(pen.colours.backtrack, 2, () =>
      pen.ink.arc(pen.x(x), pen.y(y), Math.max(12 * pen.px, 0.45 * pen.scale), 0, 7),
    );
    pen.cross(x, y, 5, pen.colours.backtrack);
  }
}
