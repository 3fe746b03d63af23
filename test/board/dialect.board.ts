import { expect, test } from "vitest";
import { toEspruino } from "../../sim/board/dialect";
import { REWRITTEN } from "../dialect-cases";
import { SMALL_MAZE, SMALL_RACER } from "./mazes";
import { blankBoard, ELF } from "./rig";

test.skipIf(!ELF)("what the build rewrites gives JavaScript's results on the real interpreter", async () => {
  const pico = blankBoard(SMALL_MAZE, SMALL_RACER);
  for (const [body, result] of REWRITTEN) {
    const code = await toEspruino(`result = (function () { ${body} })();`);
    expect(pico.evaluate(`(function(){${code};return result})()`), body).toEqual(result);
  }
});
