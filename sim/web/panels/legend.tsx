import type { JSX } from "preact";
import { type Palette, palette, SPEED_COLOURS } from "../draw/palette";
import { dustyCell, sketch, speedScale } from "../draw/scene";
import { ghost, recording, replay } from "../state/contest";
import { stage } from "../state/player";
import { look } from "../state/settings";

const EDITING_HINT = "Click a wall or drag along a line of them. Click a cell for the goal, or drag it to pan.";
const SPEED_RAMP = `linear-gradient(90deg, ${SPEED_COLOURS})`;

const SHAPES = {
  wall: <path d="M0 7h16" stroke-width="3" />,
  dashes: <path d="M0 7h16" stroke-width="2" stroke-dasharray="3 3" />,
  specks: <path d="M2 3h12M4 7h12M2 11h12" stroke-width="2" stroke-dasharray="2 3" />,
  area: <rect x="2" y="1" width="12" height="12" rx="2" fill="currentColor" stroke="none" />,
  cross: <path d="M0 7h16M4 3l8 8M12 3l-8 8" stroke-width="2" />,
  ring: <circle cx="8" cy="7" r="5.5" stroke-width="1.5" />,
  disc: <circle cx="8" cy="7" r="5" fill="currentColor" />,
  crash: <path d="M8 1a6 6 0 100 12A6 6 0 008 1zM6 5l4 4M10 5L6 9" stroke-width="1.5" />,
  robot: <path d="M1 2h10l4 3v4l-4 3H1z" fill="currentColor" stroke="none" />,
  estimate: <path d="M1 2h10l4 3v4l-4 3H1z" stroke-dasharray="2 2" />,
};

type Key = [label: string, shape: keyof typeof SHAPES, colour: Exclude<keyof Palette, "series">, shown?: boolean];

function keysOnShow(): Key[] {
  if (stage.value !== "contest" && stage.value !== "live") {
    const carving = stage.value === "carve";
    const { algorithm } = look.value;
    return [
      ["Start", "area", "start"],
      ["Goal", "area", "end"],
      [carving ? "Not yet carved" : "Visited", "area", "visit", carving || algorithm !== "flood"],
      ["Backtracked", "wall", "backtrack", !carving && algorithm === "dfs"],
      [carving ? "Carver" : "Solution", "area", "solution"],
    ];
  }
  if (replay.value || stage.value === "live") {
    return [
      ["Wall on the map", "wall", "walls"],
      ["Unknown", "dashes", "unseen"],
      [stage.value === "live" ? "Where it believes it is" : "Where it believed it was", "robot", "robot"],
    ];
  }
  return [
    ["Seen", "wall", "walls"],
    ["Unknown", "wall", "unseen"],
    ["Wrong", "cross", "wrong"],
    ["The program's", "wall", "solution", !!sketch.value],
    ["Target", "ring", "end", !sketch.value],
    ["Estimate", "estimate", "walls"],
    ["Crash", "crash", "backtrack"],
    ["Fan", "disc", "solution", !!recording.value?.robot.downforceG],
    ["Ghost", "robot", "ghost", !!ghost.value],
    ["Dust", "specks", "solution", dustyCell.value !== undefined],
  ];
}

const drawKey = ([label, shape, colour, shown = true]: Key): JSX.Element | false =>
  shown && (
    <li>
      <svg viewBox="0 0 16 14" style={{ color: palette.value[colour] }}>
        {SHAPES[shape]}
      </svg>
      {label}
    </li>
  );

export const Legend = (): JSX.Element => (
  <ul class="legend">
    {stage.value === "edit" ? <li>{EDITING_HINT}</li> : keysOnShow().map(drawKey)}
    {stage.value === "contest" && (
      <li>
        {replay.value ? "Speed" : "Plan"} 0 <i class="ramp" style={{ background: SPEED_RAMP }} />{" "}
        {speedScale.value / 1000} m/s
      </li>
    )}
  </ul>
);
