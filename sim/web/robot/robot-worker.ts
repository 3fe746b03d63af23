// Runs the simulated robot in real time, off the page's thread. It answers its `Build` with any refusal, and from then
// on the messages are its console's text.
import { type Build, SimulatedRobot } from "./simulated-robot";

const CLOCK_MS = 10;
/** A slow machine, or one that has slept, lets the robot fall behind. */
const MOST_TICKS = 200;

const reply = (text: string): void => self.postMessage(text);

function run(robot: SimulatedRobot): void {
  self.onmessage = ({ data }: MessageEvent<string>): void => robot.type(data);
  let tickedMs = performance.now();
  setInterval(() => {
    const now = performance.now();
    for (tickedMs = Math.max(tickedMs, now - MOST_TICKS); tickedMs < now; tickedMs++) robot.step();
  }, CLOCK_MS);
}

self.onmessage = ({ data }: MessageEvent<Build>): void => {
  try {
    run(new SimulatedRobot(data, reply));
    reply("");
  } catch (error) {
    reply((error as Error).message);
  }
};
