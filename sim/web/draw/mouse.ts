import { outlineOf } from "../../../robot/outline";
import type { Robot } from "../../../robot/robot";
import { echoOf } from "../../log/readings";
import { Column, type Pose, type Recording } from "../record/recording";
import type { Pen } from "./pen";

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

/** A ring behind the axle, which fills as the fan gathers its downforce. */
export function drawFan(pen: Pen, recording: Recording, seconds: number): void {
  const { downforceG, cellMm, tailMm, trackMm } = recording.trueRobot;
  if (!downforceG) return;
  const { ink, colours } = pen;
  const { x, y, heading } = recording.poseAt(seconds, Column.TrueX);
  const radiusMm = Math.min(0.4 * tailMm, 0.3 * trackMm);
  const along = (mm: number, share: number): number => (mm - 1.2 * radiusMm * share) / cellMm;
  const centre = [pen.x(along(x, Math.cos(heading))), pen.y(along(y, Math.sin(heading)))] as const;
  const circle = (share: number): void =>
    pen.stroke(colours.solution, 1, () => ink.arc(...centre, (share * radiusMm * pen.scale) / cellMm, 0, 7));
  circle(1);
  circle(Math.min(1, recording.read(recording.rowAt(seconds), Column.Downforce) / downforceG));
  ink.fillStyle = colours.solution;
  ink.fill();
}

/** The nearer that a reading puts a wall, the brighter its beam. */
export function drawBeams(pen: Pen, recording: Recording, seconds: number): void {
  const { ink } = pen;
  const robot = recording.trueRobot;
  const pose = recording.poseAt(seconds, Column.TrueX);
  const row = recording.rowAt(seconds);
  ink.fillStyle = pen.colours.beam;
  robot.sensors.forEach(({ xMm, yMm, aimDeg, beamDeg }, index) => {
    const rangeMm = recording.read(row, Column.Range + index);
    ink.beginPath();
    pointOn(pen, robot, pose, xMm, yMm);
    for (const edge of [-0.5, 0.5]) {
      const aim = ((aimDeg + edge * beamDeg) * Math.PI) / 180;
      pointOn(pen, robot, pose, xMm + rangeMm * Math.cos(aim), yMm + rangeMm * Math.sin(aim));
    }
    const echo = echoOf(recording.robot.sensors[index], recording.read(row, Column.Ir + index), robot.cellMm / 4);
    ink.globalAlpha = Math.min(0.9, 0.14 + 0.8 * Math.sqrt(echo));
    ink.fill();
  });
  ink.globalAlpha = 1;
}

/** The robot's outline stays where it hit. */
export function drawCrashes(pen: Pen, { changes, trueRobot: robot }: Recording, seconds: number): void {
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
