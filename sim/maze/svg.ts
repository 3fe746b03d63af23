import { BLOCK_KINDS, blockOf, type BlockGrid, type BlockKind } from "./blocks";

export const LOOKS = ["lines", "blocks"] as const;

export interface Picture {
  grid: BlockGrid;
  look: (typeof LOOKS)[number];
  /** `#rrggbb`. */
  colours: Record<BlockKind, string>;
  /** A number to show in each cell, or -1 for none. */
  distances?: Int32Array;
}

const SIZES_PX = { lines: { wall: 3, cell: 27 }, blocks: { wall: 10, cell: 10 } };

/** Black or white, whichever shows on this colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#000000" : "#ffffff";
}

/** A thin gap left blank between two coloured cells would look like a wall. */
function withGapsFilled({ columns, blocks }: BlockGrid): Uint8Array {
  return blocks.map((code, at) => {
    if (BLOCK_KINDS[code] !== "path" || at % 2 === 0) return code;
    const across = (at % columns) % 2 ? columns : 1;
    return Math.min(blocks[at - across], blocks[at + across]);
  });
}

export function formatSvg({ grid, look, colours, distances }: Picture): string {
  const { columns, rows } = grid;
  const blocks = look === "lines" ? withGapsFilled(grid) : grid.blocks;
  const { wall, cell } = SIZES_PX[look];
  const edgePx = (block: number): number => (block >> 1) * (wall + cell) + (block & 1) * wall;
  const [width, height] = [edgePx(columns), edgePx(rows)];

  const shapes = [`<rect width="${width}" height="${height}" fill="${colours.path}"/>`];
  for (let row = 0; row < rows; row++) {
    const outlines = BLOCK_KINDS.map((): string[] => []);
    for (let from = 0, to = 0; from < columns; from = to) {
      const code = blocks[row * columns + from];
      while (to < columns && blocks[row * columns + to] === code) to++;
      outlines[code].push(`M${edgePx(from)} ${edgePx(row)}H${edgePx(to)}v${row & 1 ? cell : wall}H${edgePx(from)}z`);
    }
    BLOCK_KINDS.forEach((kind, code) => {
      if (kind === "path" || !outlines[code].length) return;
      shapes.push(`<path fill="${colours[kind]}" d="${outlines[code].join("")}"/>`);
    });
  }
  distances?.forEach((distance, index) => {
    const at = blockOf(grid, index);
    const place = `x="${edgePx(at % columns) + cell / 2}" y="${edgePx(Math.floor(at / columns)) + cell / 2 + 4}"`;
    if (distance >= 0)
      shapes.push(`<text ${place} fill="${inkOn(colours[BLOCK_KINDS[blocks[at]]])}">${distance}</text>`);
  });
  const frame = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const style = `shape-rendering="crispEdges" font-family="sans-serif" font-size="11" text-anchor="middle"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame} ${style}>\n${shapes.join("\n")}\n</svg>\n`;
}
