// A link through a serial adapter on the board. Its console stays at the rate that terminals expect, but for long transfers.
import type { Board } from "../../hal/board";
import { CONSOLE_BAUD, type Link, NoAnswer, sleep } from "./link";

/** The board changes its rate once its answer has had this long to go out. */
const ANSWER_MS = 100;
/** Longer than a board takes to start. */
const GREETING_SECONDS = 4;

/** Opens the port, and throws `NoAnswer` if the board is silent at that rate. */
export type OpenAt = (options: { baud: number; greetingSeconds?: number; interrupt?: false }) => Promise<Link>;

export async function openAdapterLink(open: OpenAt, board: Board, slowBaud = CONSOLE_BAUD): Promise<Link> {
  const fastBaud = board.transferBaud!;
  const { tx, rx } = board.pins.console;
  let link: Link;
  let isHurrying = false;

  // A port keeps the rate that it was opened with.
  async function changeTo(baud: number): Promise<void> {
    await link.ask(`setTimeout(()=>global[E.getConsole()].setup(${baud},{tx:${tx},rx:${rx},flow:"xon"}),${ANSWER_MS})`);
    await Promise.all([link.close(), sleep(ANSWER_MS)]);
    link = await open({ baud, interrupt: false });
  }

  const unlessSilent = (baud: number): Promise<Link | undefined> =>
    open({ baud, greetingSeconds: GREETING_SECONDS }).catch((error) => {
      if (error instanceof NoAnswer) return undefined;
      throw error;
    });

  // A transfer that was cut off has left the board at the higher rate.
  const usual = await unlessSilent(slowBaud);
  const stranded = usual ? undefined : await unlessSilent(fastBaud);
  link = usual ?? stranded ?? (await open({ baud: slowBaud }));
  if (stranded) await changeTo(slowBaud);

  return {
    ask: (expression) => link.ask(expression),
    close: () => link.close(),
    async hurry(work) {
      if (isHurrying) return work();
      await changeTo(fastBaud);
      isHurrying = true;
      const slowDown = (): Promise<void> => ((isHurrying = false), changeTo(slowBaud));
      const result = await work().catch(async (error) => {
        // The first failure is the one to report.
        if (!(error instanceof NoAnswer)) await slowDown().catch(() => {});
        throw error;
      });
      await slowDown();
      return result;
    },
  };
}
