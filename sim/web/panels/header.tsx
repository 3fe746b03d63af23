import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { board } from "../state/board";
import { session } from "../state/connection";
import { replay } from "../state/contest";
import { openFiles } from "../state/files";
import { copyLink } from "../state/link";
import { liveMap } from "../state/live";
import { stage } from "../state/player";
import { measuresFolded, settingsFolded, toggleTheme } from "../state/preferences";
import { entry, isUnsaved } from "../state/shelf";
import { canRedo, canUndo, redo, undo } from "../state/undo";
import { IconButton } from "./icons";
import { StopButton } from "./live-connection";
import { Shelf } from "./shelf";

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "Step; with Shift, a stride"],
  ["↑ ↓", "Faster, slower"],
  ["Home End", "To the start, to the end"],
  ["Esc Q", "Stop an animation"],
  ["Esc", "Stop a connected robot"],
  ["+ − 0", "Zoom in, zoom out, fit"],
  ["W A S D", "Pan"],
  ["F", "Follow the mouse"],
  ["C", "Go to the next crash or stop"],
  ["PgUp PgDn", "Step through a folder"],
  ["Ctrl+Z Ctrl+Y", "Undo, redo"],
];

function OpenButton({ label, title, folder = false }: { label: string; title: string; folder?: boolean }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = (input: HTMLInputElement): void => {
    const picked = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    void openFiles(picked, folder);
    // The same file can then be chosen again.
    input.value = "";
  };
  return (
    <>
      <button title={title} onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget }) => open(currentTarget)}
      />
    </>
  );
}

const folds = (folded: Signal<boolean | null>) => ({
  pressed: !folded.value,
  onClick: () => (folded.value = !folded.value),
});

export function Header(): JSX.Element {
  const isLive = stage.value === "live" && !!liveMap.value;
  const { name, maze } = isLive ? { name: session.value!.choice.name, maze: liveMap.value! } : board.value;
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" /> Micromouse
      </h1>
      <StopButton />
      <p class="maze-name">
        <b title={name}>{name}</b> <span>{`${maze.width}×${maze.height}`}</span>
        {!isLive && replay.value && <mark>Replay</mark>}
        {!isLive && isUnsaved(entry.value) && <mark>Unsaved</mark>}
      </p>
      <Shelf />
      <IconButton icon="undo" label="Undo" keys="Ctrl+Z" disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label="Redo" keys="Ctrl+Y" disabled={!canRedo.value} onClick={redo} />
      <OpenButton
        label="Open files"
        title="Mazes, a robot file, or what micromouse pull saved. You can drop them on the page too."
      />
      <OpenButton
        label="Open folder"
        title="A folder of mazes to step through, or one that micromouse pull saved"
        folder
      />
      <button onClick={copyLink}>Copy link</button>
      <button popovertarget="keys">Keys</button>
      <dl id="keys" popover="auto">
        {KEYS.map(([keys, effect]) => (
          <>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </>
        ))}
      </dl>
      <IconButton icon="left" label="Settings panel" {...folds(settingsFolded)} />
      <IconButton icon="right" label="Results panel" {...folds(measuresFolded)} />
      <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
    </header>
  );
}
