import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatAddress } from "../state/address";
import { board } from "../state/board";
import { openFiles, openFromShelf, pathOf, shelf } from "../state/files";
import { attempt, notice, tell } from "../state/notice";
import { dark, look, tuning } from "../state/settings";
import { IconButton } from "./icons";

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "Step; with Shift, a stride"],
  ["↑ ↓", "Faster, slower"],
  ["Home End", "To the start, to the end"],
  ["Esc Q", "Stop an animation"],
  ["+ − 0", "Zoom in, zoom out, fit"],
  ["F", "Follow the mouse"],
  ["PgUp PgDn", "Step through a folder"],
  ["Ctrl+Z Ctrl+Y", "Undo, redo"],
];

function OpenButton({ label, title, folder = false }: { label: string; title: string; folder?: boolean }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = (input: HTMLInputElement): void => {
    void openFiles([...(input.files ?? [])], folder);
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

function Shelf(): JSX.Element | null {
  const { files, at } = shelf.value;
  if (!files.length) return null;
  return (
    <div class="shelf">
      <IconButton
        icon="previous"
        label="Previous maze"
        keys="Page Up"
        disabled={at === 0}
        onClick={() => openFromShelf(at - 1)}
      />
      <select
        aria-label="Mazes"
        value={at}
        onChange={({ currentTarget }) => openFromShelf(currentTarget.selectedIndex)}
      >
        {files.map((file, index) => (
          <option value={index}>{`${index + 1}/${files.length} · ${pathOf(file).replace(/^.*?\//, "")}`}</option>
        ))}
      </select>
      <IconButton
        icon="next"
        label="Next maze"
        keys="Page Down"
        disabled={at === files.length - 1}
        onClick={() => openFromShelf(at + 1)}
      />
    </div>
  );
}

function copyLink(): void {
  notice.value = null;
  void attempt("The link was not copied", async () => {
    const hash = formatAddress({ board: board.value, tuning: tuning.value, look: look.value });
    await navigator.clipboard.writeText(`${location.origin}/${hash}`);
    tell("Link copied. It holds the maze, seed and settings, and opens wherever micromouse sim is running.");
  });
}

export function Header(): JSX.Element {
  const { name, maze } = board.value;
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" /> Micromouse
      </h1>
      <p class="maze-name">
        <b title={name}>{name}</b> <span>{`${maze.width}×${maze.height}`}</span>
      </p>
      <Shelf />
      <OpenButton
        label="Open files"
        title="Mazes, a robot file, or what micromouse pull saved. You can drop them on the page too."
      />
      <OpenButton label="Open folder" title="A folder of mazes to step through" folder />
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
      <IconButton icon="theme" label="Light or dark" onClick={() => (dark.value = !dark.value)} />
    </header>
  );
}
