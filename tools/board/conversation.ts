// Questions and answers on Espruino's console, among whatever else the board prints.
import { BoardError, NoAnswer } from "./link";

/** Drops half a line that a pulled cable has left. Espruino 2v29 ignores the Ctrl-U that its protocol lists for this. */
const CLEAR_LINE = "\x1b[2H";
const NO_ECHO = "\x10";
/** Far more than any answer. Something else on the port may never end its line. */
const LONGEST_LINE = 100_000;

interface Question {
  tag: string;
  /** A long answer takes its time. */
  waitOn(): void;
  settle(outcome: BoardError | { value: unknown }): void;
}

/** It takes one question at a time. */
export class Conversation {
  /** Gets each line that is no answer. */
  onChatter = (_line: string): void => {};
  private line = "";
  private question?: Question;
  private ending?: BoardError;
  // An answer left over from an earlier conversation must not pass for one of this.
  private serial = Math.floor(1000 * Math.random());

  constructor(
    private readonly port: string,
    private readonly write: (text: string) => void,
  ) {}

  /** Runs one line of ASCII, and waits for nothing. */
  tell(statement: string): void {
    this.write(`${CLEAR_LINE}${NO_ECHO}${statement}\n`);
  }

  /** The board may be silent for so many `seconds`. */
  ask<T>(expression: string, seconds: number): Promise<T> {
    if (this.ending) return Promise.reject(this.ending);
    const tag = `<${this.serial++}`;
    return new Promise((resolve, reject) => {
      let silence: ReturnType<typeof setTimeout> | undefined;
      const settle: Question["settle"] = (outcome) => {
        clearTimeout(silence);
        this.question = undefined;
        if (outcome instanceof BoardError) reject(outcome);
        else resolve(outcome.value as T);
      };
      const waitOn = (): void => {
        clearTimeout(silence);
        silence = setTimeout(() => settle(new NoAnswer(`${this.port}: no answer from Espruino`)), 1000 * seconds);
      };
      this.question = { tag, waitOn, settle };
      waitOn();
      this.tell(`try{print("${tag}"+"="+JSON.stringify([${expression}]))}catch(e){print("${tag}"+"!"+e)}`);
    });
  }

  /** Takes a character for each byte from the board. */
  hear(text: string): void {
    const lines = (this.line + text).split("\n");
    this.line = lines.pop()!.slice(-LONGEST_LINE);
    for (const line of lines) this.takeLine(line.replace(/\r$/, ""));
    if (this.question && this.line.includes(this.question.tag)) this.question.waitOn();
  }

  /** The port has gone. */
  end(cause: BoardError): void {
    this.ending ??= cause;
    this.question?.settle(this.ending);
  }

  private takeLine(line: string): void {
    const { question, port } = this;
    const [, kind, text] = (question && new RegExp(`${question.tag}([=!])(.*)`).exec(line)) ?? [];
    if (!question || !kind) return this.onChatter(line);
    if (kind === "!") return question.settle(new BoardError(`${port}: the board says: ${text}`));
    try {
      question.settle({ value: JSON.parse(text)[0] });
    } catch {
      question.settle(new BoardError(`${port}: the board's answer was garbled`));
    }
  }
}
