// The right of the page in the Live view.
import type { JSX } from "preact";
import { session } from "../state/connection";
import { LiveConnection } from "./live-connection";
import { LiveConsole } from "./live-console";
import { LiveReadings } from "./live-readings";
import { LiveSettings } from "./live-settings";

export const LivePanel = (): JSX.Element => (
  <>
    <div class="panel live">
      <LiveConnection />
      <LiveReadings />
      <LiveSettings />
    </div>
    {session.value && <LiveConsole />}
  </>
);
