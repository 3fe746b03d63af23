// Flags that are given twice, or to no effect.
import { Command } from "commander";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { PRESETS } from "../../../robot/presets";
import { carve } from "../../../sim/maze/carve";
import { formatText } from "../../../sim/maze/formats/text";
import { addCommands } from "../../../tools/cli/commands/all";
import { cliWith } from "../../support/cli";

const { micromouse, expectRefusal, path } = cliWith({
  "a.txt": formatText(carve({ width: 4, height: 4, seed: 1, contest: true })),
});

// The contests are not held: what is said of a flag is said before the work begins.
vi.mock("../../../tools/cli/all-cores", () => ({ onAllCores: stop, openPool: stop }));
vi.mock("../../../sim/web/state/address", () => ({ formatAddress: stop }));
vi.mock("../../../tools/cli/stdio-link", () => ({ stdioLink: stop }));
vi.mock("../../../tools/cli/signals", () => ({ catchEnding: stop, deferSignals() {}, ENDING_SIGNALS: [] }));
vi.mock("../../../tools/calibrate/simulated", () => ({ calibrateSimulated: stop }));
vi.mock("../../../tools/board/cli-link", async (load) => ({ ...(await load()), openLink: stop }));
function stop(): never {
  throw new Error("the work has begun");
}

let said = "";
beforeEach(() => {
  said = "";
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.spyOn(process.stderr, "write").mockImplementation((text) => !!(said += text));
  onTestFinished(() => void vi.restoreAllMocks());
});

async function newProgram() {
  const program = new Command().exitOverride();
  await addCommands(program);
  return program;
}

async function remarksOn(line: string) {
  const args = line.split(" ").map((word) => (/\.(txt|svg|json)$/.test(word) ? path(word) : word));
  await (await newProgram()).parseAsync(args, { from: "user" }).catch((error) => (said += error.message));
  return said;
}

const REPEATABLE = ["--set", "--goal", "--fault", "--colour", "bench --output"];
const NUMBERS: Record<string, string[]> = { "--baud": ["9600", "19200"], "--cell-mm": ["180", "200"] };

test("every flag that takes one value refuses a second", async () => {
  let tried = 0;
  for (const command of (await newProgram()).commands) {
    for (const { long, required, argChoices } of command.options) {
      if (!required || long === "--sweep" || REPEATABLE.some((flag) => `${command.name()} ${long}`.endsWith(flag)))
        continue;
      const cells = /^--(from|to)$/.test(long!) ? ["0,1", "1,1"] : undefined;
      const scales = long === "--imperfection" ? ["1", "2"] : undefined;
      const [first, second] = argChoices ?? NUMBERS[long!] ?? cells ?? scales ?? ["20", "30"];
      expect(() => command.parseOptions([long!, first, long!, second])).toThrow(`${long} is given twice`);
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(60);
});

test("a second --robot in bench is refused, with status 2", () => {
  expectRefusal(["bench", "--robot", "racer", "--robot", "six"], /--robot is given twice, as racer and six/);
});

test.each([
  ["run --json --json", "--json is given twice"],
  ["run --seed 2 --seed 2", "--seed is given twice"],
  ["run --set gripG=0.9 --set gripG=0.8", "--set gripG is given twice: the last counts"],
  ["carve --colour walls=red --colour walls=blue -o m.svg", "--colour walls is given twice: the last counts"],
  ["run --set goalX=5", "--set goalX has no effect: a simulation takes the size and the goal from its maze"],
  ["sim --set mazeWidth=12", "--set mazeWidth has no effect"],
  ["run --set fanVolts=5", "--set fanVolts has no effect: the robot lacks that part"],
  ["run --robot ukmarsbot --set gyroChip=mpu6050", "--set gyroChip has no effect: the robot lacks that part"],
  ["bench --set fanVolts=5 --versus-robot champion", "--set fanVolts has no effect"],
  ["bench --set telemetryMs=5", "--set telemetryMs has no effect"],
  ["run --set rules=uk --rules apec", "--set rules has no effect: --rules overrides it"],
  ["tune --set rules=uk --rules apec -o t.json", "--set rules has no effect: --rules overrides it"],
  ["run --set cellMm=190 --cell-mm 200", "--set cellMm has no effect: --cell-mm overrides it"],
  ["mms --set strategy=flood --strategy shortest", "--set strategy has no effect: --strategy overrides it"],
  ["mms --set gripG=0.9", "--set gripG has no effect: without physics"],
  ["bench --ideal --set raceGripShare=0.5", "--set raceGripShare has no effect: without physics"],
  ["bench --ideal --sweep raceGripShare=0.5,0.6", "--sweep raceGripShare would have no effect: without physics"],
  ["bench --sweep goalX=5,6", "--sweep goalX would have no effect"],
  ["bench --sweep cellMm=180,200 --cell-mm 190", "--sweep cellMm would have no effect: --cell-mm overrides it"],
  ["bench a.txt --ideal --seeds 3", "--seeds has no effect"],
  ["robot six --schema", "six has no effect with --schema"],
  ["robot --schema --sensors", "--sensors has no effect with --schema"],
  ["robot --full-pace", "--full-pace has no effect"],
  ["carve --delay 5", "--delay has no effect without --animate"],
  ["carve --animate", "--animate has no effect"],
  ["carve --look blocks -o m.txt", "--look has no effect"],
  ["carve --colour walls=red", "--colour has no effect"],
  ["carve --colour solution=red -o m.svg", "--colour solution has no effect"],
  ["solve a.txt --solution-delay 5", "--solution-delay has no effect without --animate"],
  ["solve a.txt --json --look blocks", "--look has no effect"],
  ["flash --robot racer --files a.txt --baud 19200 --backups b", "--baud and --backups have no effect with --files"],
  ["calibrate --simulate --cable -o c.json", "--cable has no effect with --simulate"],
  ["calibrate --read --cable -p none -o c.json", "--cable has no effect with --read"],
  ["calibrate --simulate --set raceGripShare=0.5 -o c.json", "--set raceGripShare has no effect: calibrate chooses"],
])("%s: %s", async (line, remark) => {
  expect(await remarksOn(line)).toContain(remark);
});

test.each([
  "run --set gripG=0.9 --set rules=apec --goal 2,2 --goal 3,3 --fault dust --fault late-app",
  "run --robot champion --set fanVolts=8",
  "run --set downforceG=0",
  "sim --set telemetryMs=5",
  "tune --set goalX=5 -o t.json",
  "bench --ideal --seeds 3 --set hookCost=2 --set strategy=flood",
  "bench --set fanVolts=3.2 --sweep downforceG=0,0.5",
  "carve --look blocks --colour walls=red --colour paths=blue -o m.svg",
  "solve a.txt --look blocks",
])("nothing is said against %s", async (line) => {
  expect(await remarksOn(line)).toMatch(/^(the work has begun)?$/);
});

test("a setting that is said to have no effect has none", () => {
  const run = (...flags: string[]) => micromouse("run", "a.txt", "--json", ...flags);
  const set = ["goalX=5", "mazeHeight=12", "fanVolts=5", `telemetryMs=${PRESETS.racer.telemetryMs / 4}`];
  const { stdout, stderr } = run(...set.flatMap((text) => ["--set", text]));
  expect(stderr.match(/no effect/g)).toHaveLength(set.length);
  expect(stdout).toBe(run().stdout);
});
