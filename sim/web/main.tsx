import "uplot/dist/uPlot.min.css";
import "./style/base.css";
import "./style/layout.css";
import "./style/measures.css";
import "./style/panels.css";
import "./style/stage.css";
import "./style/transport.css";
import { batch, effect } from "@preact/signals";
import { render } from "preact";
import { listenForKeys } from "./keys";
import { Page } from "./panels/page";
import { formatAddress, parseAddress } from "./state/address";
import { board, replaceBoard } from "./state/board";
import { keepContestCurrent, telemetry } from "./state/contest";
import { clearShelf } from "./state/files";
import { attempt, notice } from "./state/notice";
import { show, startClock } from "./state/player";
import { dark, look, tuning } from "./state/settings";
import { fetchStart, watchOwnStrategy } from "./state/start";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 150;

/** With `first`, there is no earlier maze to go back to. */
function openAddress(hash: string, first = false): Promise<boolean> {
  return attempt("This address cannot be used", () => {
    const found = parseAddress(hash);
    batch(() => {
      replaceBoard(found.board, first);
      tuning.value = found.tuning;
      look.value = found.look;
      telemetry.value = null;
      clearShelf();
      show(found.board.carving ? "carve" : "contest", true);
    });
  });
}

// What was given on the command line, unless the address says otherwise.
const start = await fetchStart();
if (!location.hash || !(await openAddress(location.hash, true))) await openAddress(start.address, true);

addEventListener("hashchange", () => {
  notice.value = null;
  void openAddress(location.hash);
});
effect(() => {
  const shown = { board: board.value, tuning: tuning.value, look: look.value };
  document.title = `${shown.board.name} · Micromouse`;
  const timer = setTimeout(() => history.replaceState(null, "", formatAddress(shown)), ADDRESS_DELAY_MS);
  return () => clearTimeout(timer);
});
effect(() => void (document.documentElement.style.colorScheme = dark.value ? "dark" : "light"));

keepContestCurrent();
watchOwnStrategy();
startClock();
listenForKeys();
render(<Page />, document.body);
