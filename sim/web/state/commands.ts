// What the page tells a connected robot. Each command shows in the console as it could have been typed.
import { computed, signal } from "@preact/signals";
import type { Item } from "../../../firmware/app/panel";
import { inBulk, type Link } from "../../../tools/board/link";
import { whileStanding } from "../../../tools/board/mouse";
import { pull } from "../../../tools/board/pull";
import { pullFiles } from "../../../tools/board/pull-files";
import { isTakeFile } from "../../log/black-box";
import type { Difference } from "../robot/differences";
import { linkState, print, session } from "./connection";
import { openFiles, turnTo } from "./files";
import { liveFrame, liveRobot } from "./live";
import { attempt, isRefusal, notice, tell } from "./notice";
import { shelf } from "./shelf";

/** Its last slot always stays blank. */
const FULL_SHARE = 0.99;

export const startsByHand = signal(false);

/** Why nothing can be sent now. A command that waited for its turn might move the robot long after its click. */
export const hindrance = computed(() => {
  if (linkState.value !== "on") return "not connected";
  const { silentSeconds, doing } = session.value!;
  return silentSeconds.value ? "the robot is not answering" : doing.value.toLowerCase();
});
export const canCommand = computed(() => !hindrance.value && !!liveRobot.value && liveFrame.value?.job === undefined);

/** The console takes ASCII. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Through `eval`, a typing mistake neither stops the mouse nor leaves the console waiting for a bracket. */
export async function runLine(line: string, doing?: string): Promise<unknown> {
  const robot = session.value!;
  print(`> ${line}`);
  try {
    const answer = await robot.perform((link) => link.ask(`eval(${quote(line)})`), doing);
    if (answer !== null) print(`= ${JSON.stringify(answer)}`);
    return answer;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    print(error.message);
    return error.message;
  } finally {
    robot.doubtSettings();
  }
}

async function command(line: string, doing: string): Promise<void> {
  notice.value = null;
  const answer = await runLine(line, doing);
  if (answer !== "ok") tell(`${answer}`, !`${answer}`.startsWith("armed"));
}

export const startItem = (item: Item, byHand: boolean): Promise<void> =>
  command(`mouse${byHand ? ".arm()" : ""}.go(${item})`, "Starting");

export function sendSettings(differences: Difference[]): Promise<void> {
  const changes = Object.fromEntries(differences.map(({ name, onPage }) => [name, onPage]));
  return command(`mouse.set(${JSON.stringify(changes)})`, "Sending settings");
}

/** Opens what `micromouse pull` would save, as if its folder had been dropped on the page. */
export async function openLastRun(): Promise<void> {
  notice.value = null;
  await attempt("The black box was not read", async () => {
    const read = (link: Link) => inBulk(link, () => pull(whileStanding(link)));
    const pulled = await session.value!.perform(read, "Reading the black box");
    const files = Object.entries(pullFiles(pulled));
    const last = files.findLast(([name]) => isTakeFile(name));
    if (!last) return tell("The black box is empty. It records each fast run, and the seconds before each fault.");
    const pathOf = (name: string): string => `robot/${name}`;
    await openFiles(
      files.map(([name, text]) => ({ path: pathOf(name), file: new File([text], name) })),
      true,
    );
    const at = shelf.value.entries.findIndex(({ path }) => path === pathOf(last[0]));
    if (at !== shelf.value.at) turnTo(at);
    if (pulled.blackBoxShare > FULL_SHARE)
      tell("The black box is full, so it may lack the last runs. Empty it with micromouse pull --clear.", true);
  });
}
