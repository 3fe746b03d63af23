// What an answer makes Espruino do, and how long each part of that takes on the Pico.

/** In µs, with the tick's share of the processor. `npm run bench:answers -- --fit` fits them to the emulated board. */
export const WORK_MICROS = {
  /** The firmware's own way from the kernel's request to the strategy, and back. */
  answers: 6300,
  /** Names, values and operators that are run. */
  nodes: 21,
  /** The same, run or not, each time that their function or loop is entered: Espruino reads what it skips. */
  nodesRead: 2.4,
  /** Through the body of a loop. */
  passes: 21,
  /** Of the strategy's own functions. */
  calls: 200,
  /** Uses of `Math` and such, which are looked for in every scope first, and calls of methods. */
  builtIns: 130,
  /** An array or an object is a linked list, so an index costs by its length. */
  links: 4.4,
  /** The length of what is filled, copied or searched by a built-in method. */
  items: 32,
  /** Calls of the `mouse`'s own. */
  walls: 1300,
  neighbours: 560,
  floods: 1100,
  weightedFloods: 2100,
  /** Cells that `headingTo` reached. */
  weightedCells: 4.5,
  /** Calls of `headingTo` with a list, or with other arguments than the last. */
  argumentChecks: 1200,
  /** Those with a list. */
  lists: 3100,
};

export type Work = Record<keyof typeof WORK_MICROS, number>;

export const WORK_KINDS = Object.keys(WORK_MICROS) as (keyof Work)[];

export const noWork = (): Work => Object.fromEntries(WORK_KINDS.map((kind) => [kind, 0])) as Work;

export const microsFor = (work: Work): number =>
  WORK_KINDS.reduce((micros, kind) => micros + work[kind] * WORK_MICROS[kind], 0);

/** Counting an object's keys takes time here too, so a count stands for this many uses. */
const USES_BETWEEN_COUNTS = 16;

/** What the code from tools/cli/count-strategy.ts calls. The last two give back what they are given. */
export interface Counters {
  run(nodes: number, builtIns: number): void;
  enter(nodesRead: number, calls: number): void;
  index<T>(container: T): T;
  sweep<T>(container: T): T;
}

export function countersFor(work: Work): Counters {
  const objects = new WeakMap<object, { keys: number; uses: number }>();

  function lengthOf(container: unknown): number {
    if (typeof container === "string" || Array.isArray(container)) return container.length;
    if (ArrayBuffer.isView(container)) return (container as Uint8Array).length ?? 0;
    if (!container || typeof container !== "object") return 0;
    if (!objects.has(container)) objects.set(container, { keys: 0, uses: 0 });
    const object = objects.get(container)!;
    if (object.uses++ % USES_BETWEEN_COUNTS === 0) object.keys = Object.keys(container).length;
    return object.keys;
  }

  return {
    run(nodes, builtIns) {
      work.nodes += nodes;
      work.builtIns += builtIns;
    },
    enter(nodesRead, calls) {
      work.nodesRead += nodesRead;
      work.calls += calls;
      work.passes += 1 - calls;
    },
    index(container) {
      if (typeof container === "object" && !ArrayBuffer.isView(container)) work.links += lengthOf(container);
      return container;
    },
    sweep(container) {
      work.items += lengthOf(container);
      return container;
    },
  };
}
