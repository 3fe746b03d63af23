import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { casePath } from "../../support/cases";
import { cliWith } from "../../support/cli";
import { MAZE_DATA } from "../../support/maze-data";

const MAZE = "o---o---o---o\n|   |   |   |\no   o---o---o\n| S       G |\no---o---o---o\n";
const { micromouse, expectRefusal, path } = cliWith({
  "a.txt": MAZE,
  "cut.txt": MAZE.slice(0, 35),
  "kept.maz": "precious",
  "target.map": "old",
});
const solved = (...args: string[]) => JSON.parse(micromouse("solve", "--json", ...args).stdout);

test("solves between any two cells, and exits 1 with no route", () => {
  expect(solved("a.txt")).toEqual({ maze: "a.txt", width: 3, height: 2, moves: 2, reachable: 4 });
  expect(solved("a.txt", "--from", "top-left", "--to", "2,0", "--algorithm", "dfs").moves).toBe(3);
  const { status, stdout } = micromouse("solve", "a.txt", "--to", "top-right", "--json");
  expect([status, JSON.parse(stdout).moves]).toEqual([1, null]);
});

test("prints distances and the cells that the flood cannot reach, with no escape codes in a pipe", () => {
  const { stdout } = micromouse("solve", "a.txt", "--distances", "--animate", "--delay", "60000");
  expect(stdout).toContain("+---+---+---+\n|  3|///|///|\n+   +---+---+\n|  2*  1*  0|\n+---+---+---+\n");
  expect(stdout).not.toContain("\x1b");
});

test("a doubt about a file is said with its name", () => {
  const { status, stderr } = micromouse("solve", casePath("rows-from-north.c"));
  expect([status, stderr]).toEqual([0, expect.stringMatching(/rows-from-north.c: the start cell is not a proper one/)]);
});

test("one bad file does not stop the rest", () => {
  const { status, stdout, stderr } = micromouse("solve", "cut.txt", "a.txt");
  expect([status, stdout]).toEqual([2, "a.txt: 3×2, 2 moves, 4 of 6 cells reachable\n"]);
  expect(stderr).toMatch(/cut.txt: line 3: .*cut short/);
});

test("saves a picture in the colours asked for", () => {
  micromouse(
    "solve",
    "a.txt",
    "-o",
    "a.svg",
    "--look",
    "blocks",
    "--colour",
    "solution=teal",
    "--colour",
    "walls=#123",
  );
  const svg = readFileSync(path("a.svg"), "utf8");
  expect(svg).toContain('<path fill="#008080" d="M20 30H50v10H20z"/>');
  expect(svg).toContain('<path fill="#112233" d="M0 0H70v10H0z"/>');
});

test("carves 39×19 cells as 79×39 blocks, from the top left to the bottom right", () => {
  const rows = micromouse("carve", "--width", "39", "--height", "19", "--look", "blocks").stdout.trimEnd().split("\n");
  expect(rows.map((row) => row.length)).toEqual(Array(39).fill(79));
  expect([rows[1][1], rows[37][77]]).toEqual(["S", "G"]);
});

test("converts by extension, says what is lost, and writes through a link", () => {
  expect(micromouse("convert", "a.txt", "a.num")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("cannot hold the goal"),
  });
  expect(readFileSync(path("a.num"), "utf8")).toMatch(/^0 0 0 0 1 1\n0 1 1 1 0 1\n/);
  symlinkSync("target.map", path("link.map"));
  micromouse("convert", "a.txt", "link.map");
  expect(readlinkSync(path("link.map"))).toBe("target.map");
  expect(readFileSync(path("target.map"), "utf8")).toBe(MAZE.replaceAll("o", "+"));
});

test("a refused conversion leaves the old file whole", () => {
  expectRefusal(["convert", "a.txt", "kept.maz"], /kept.maz: .*16×16 or 32×32/);
  expect(readFileSync(path("kept.maz"), "utf8")).toBe("precious");
  expect(readdirSync(path(".")).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test.each([
  ["convert a.txt a.png", /a.png: the extension picks the format/],
  ["solve a.txt --to 3,0", /a.txt: cell 3,0 is outside this 3×2 maze/],
  ["solve a.txt --colour walls=blurple", /CSS colour name/],
  ["solve a.txt -o a.txt", /name a .svg file/],
])("refuses %s", (line, cause) => expectRefusal(line.split(" "), cause));

describe("on a terminal", () => {
  // Pipes that claim to be a terminal, and that show when raw mode changes.
  const TERMINAL = `data:text/javascript,import { WriteStream } from "node:tty";
    Object.assign(process.stdout, { isTTY: true, rows: 24, columns: 80, getColorDepth: WriteStream.prototype.getColorDepth });
    Object.assign(process.stdin, { isTTY: true, setRawMode(on) { process.stdout.write("<raw " + on + ">"); return this; } });`;
  async function watch(args: string, key: string, env: Record<string, string>) {
    const child = spawn(process.execPath, ["--import", TERMINAL, "dist/micromouse.js", ...args.split(" ")], { env });
    let screen = "";
    child.stdout.on("data", (text) => (screen += text)).once("data", () => child.stdin.write(key));
    const [status] = await once(child, "close");
    return { status, screen };
  }

  test.each(["\x1b", "q", "Q", "\x03"])("%j quits and restores the terminal", async (key) => {
    const { status, screen } = await watch("carve --animate --delay 60000", key, {});
    expect(status).toBe(0);
    expect(screen.endsWith("\x1b[?25h\x1b[?1049l<raw false>")).toBe(true);
  });

  test("dfs is grey, then red, then gold, unless NO_COLOR is set", async () => {
    const args = `solve ${path("a.txt")} --algorithm dfs --animate --delay 16`;
    const { screen } = await watch(args, "", { COLORTERM: "truecolor" });
    expect(screen).toMatch(/48;2;169;169;169m[^]*48;2;217;54;54m[^]*48;2;255;215;0m/);
    expect((await watch(args, "", { COLORTERM: "truecolor", NO_COLOR: "1" })).screen).not.toMatch(/\[[34]\d[;m]/);
  });
});

test.skipIf(!MAZE_DATA)("long floods, goal marks and unmarked goals in real files", () => {
  const marked = `${MAZE_DATA}/mazes/halfsize/japan2018hef.txt`;
  expect(solved(`${MAZE_DATA}/formats/kerikun11-maze/32_DFS_01.maze`, "--algorithm", "flood").moves).toBe(528);
  expect(solved(marked).moves).toBe(214);
  micromouse("convert", marked, "unmarked.maz");
  expect(solved("unmarked.maz").moves).toBe(199);
  const { stdout, stderr } = micromouse("solve", `${MAZE_DATA}/mazes/training/training-8x8-test1.txt`);
  expect([stdout, stderr]).toEqual([expect.stringContaining("21 moves"), expect.stringContaining("centre is assumed")]);
});
