// The page's connection to a robot. Only a click opens one.
import { batch, computed, signal } from "@preact/signals";
import { BoardError, CONSOLE_BAUD } from "../../../tools/board/link";
import { type Choice, nameChoices, type Serial } from "../robot/choice";
import { Session } from "../robot/session";
import { type SwitchedOn, switchOn } from "../robot/simulated-port";
import { maze } from "./board";
import { attempt, notice, tell } from "./notice";
import { tunedRobot, tuning } from "./settings";

export const SIMULATED = "Simulated robot";
const ANOTHER = "Choose a port…";
const MOST_LINES = 500;
const LONGEST_LINE = 4000;

export const { serial } = navigator as { serial?: Serial };

/** After a loss it stays, with what it last heard. */
export const session = signal<Session | undefined>(undefined);
export const linkState = signal<"off" | "opening" | "on" | "lost">("off");
export const baud = signal(CONSOLE_BAUD);
export const printed = signal<string[]>([]);

/** The ports that this browser has let the page use before. */
const granted = signal<Choice[]>([]);
export const portNames = computed(() => [
  ...granted.value.map(({ name }) => name),
  ...(serial ? [ANOTHER] : []),
  SIMULATED,
]);
export const wantedPort = signal("");
export const portName = computed(() => {
  const [names, wanted] = [portNames.value, wantedPort.value];
  // Another robot's port must not take the place of one that has been unplugged.
  return names.includes(wanted) ? wanted : wanted ? ANOTHER : names[0];
});

let simulated: SwitchedOn | undefined;

export const print = (line: string): void =>
  void (printed.value = [...printed.value.slice(1 - MOST_LINES), line.slice(0, LONGEST_LINE)]);

async function listPorts(): Promise<void> {
  granted.value = nameChoices(await serial!.getPorts());
}

export function keepPortsListed(): void {
  if (!serial) return;
  for (const change of ["connect", "disconnect"]) serial.addEventListener(change, listPorts);
  // A frame or a policy may bar it. Choosing a port then says so.
  listPorts().catch(() => {});
}

/** Nothing, if the browser's list was closed with no port chosen. */
async function choose(name: string): Promise<Choice | undefined> {
  if (name === SIMULATED) {
    simulated ??= await switchOn({ ...tuning.value, robot: tunedRobot.value, maze: maze.value });
    return { name, port: simulated.port };
  }
  if (name !== ANOTHER) return granted.value.find((choice) => choice.name === name);
  const port = await serial!.requestPort().catch((error: DOMException) => {
    if (error.name !== "NotFoundError") throw error;
  });
  await listPorts();
  return port ? (granted.value.find((choice) => choice.port === port) ?? nameChoices([port])[0]) : undefined;
}

function onLost({ message }: BoardError): void {
  if (linkState.value !== "on") return;
  linkState.value = "lost";
  const isBusy = session.value?.frame.value?.job !== undefined;
  tell(`${message}.${isBusy ? " The mouse goes on by itself, and its button stops it." : ""}`, true);
}

export async function connect(): Promise<void> {
  const [before, last] = [linkState.value, session.value];
  notice.value = null;
  linkState.value = "opening";
  let opened: Session | undefined;
  const worked = await attempt("Not connected", async () => {
    await last?.close();
    const choice = await choose(portName.value);
    if (!choice) return;
    const known = last?.choice.name === choice.name ? last.robot.value : undefined;
    wantedPort.value = choice.name;
    opened = new Session(choice, baud.value, { onPrint: print, onLost }, known);
    await opened.open();
  });
  batch(() => {
    if (worked && opened) session.value = opened;
    linkState.value = worked && opened ? "on" : before;
  });
  if (worked && opened && opened.choice.name !== SIMULATED) switchOffSimulated();
}

function switchOffSimulated(): void {
  simulated?.switchOff();
  simulated = undefined;
}

export async function disconnect(): Promise<void> {
  const last = session.value;
  batch(() => {
    session.value = undefined;
    linkState.value = "opening";
  });
  await last?.close();
  switchOffSimulated();
  linkState.value = "off";
}

export const pullSimulatedCable = (): void => simulated?.port.pullCable();

export function stopRobot(): void {
  if (linkState.value !== "on") return;
  session.value!.stop();
  print("> mouse.stop()");
}
