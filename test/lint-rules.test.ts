import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();
const brokenRules = async (filePath: string, code: string) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

test.each([
  ["firmware/app/a.ts", 'import "../../sim/maze/maze";'],
  ["firmware/app/a.ts", 'import "../../hal/stm32f4/pins";'],
  ["firmware/kernel/a.ts", 'import "../app/contest";'],
  ["firmware/kernel/a.ts", "export let a = 0; a++;"],
  ["firmware/kernel/a.ts", "let a = 0; a++; export { a };"],
  ["firmware/kernel/model/a.ts", 'import "../state";'],
  ["firmware/kernel/plan/a.ts", 'import "../tick/estimate/kalman";'],
  ["firmware/kernel/tick/estimate/a.ts", 'import "../pilot/pilot";'],
  ["firmware/kernel/tick/map/a.ts", 'import "../check";'],
  ["firmware/kernel/tick/pilot/a.ts", 'import "../../records";'],
  ["firmware/kernel/tick/control/a.ts", 'import "../../../../hal/drivers";'],
  ["hal/a.ts", 'import "../firmware/app/contest";'],
  ["tools/cli/a.ts", 'import "../../hal/espruino";'],
  ["sim/web/a.ts", 'import "../../tools/cli/files";'],
  ["tools/board/a.ts", "Buffer.alloc(1);"],
  ["robot/a.ts", 'import "../sim/maze/maze";'],
  ["hal/a.ts", 'import "../robot/robot";'],
  ["sim/maze/formats/a.ts", 'import "fs";'],
  ["sim/maze/a.ts", 'import "../world/robot";'],
  ["sim/world/a.ts", 'import "node:fs";'],
  ["sim/world/a.ts", "process.exit();"],
  ["sim/maze/a.ts", "document.close();"],
  ["sim/world/a.ts", "export const y = Math.sin(1);"],
  ["sim/world/a.ts", "export const { hypot } = Math;"],
  ["sim/world/a.ts", "export const y = 2 ** 0.5;"],
])("%s may not say %s", async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([expect.stringMatching(/^no-(restricted|undef)/)]);
});

test.each([
  ["firmware/kernel/model/math.ts", 'import "./floor";'],
  ["firmware/app/records.ts", 'export type { App } from "./app";'],
])("%s may not close a circle with %s", async (file, code) => {
  expect(await brokenRules(file, code)).toEqual(["local/no-circles"]);
});

test("the world may use the firmware and exact arithmetic", async () => {
  const code = 'import "../../firmware/app/contest"; export const y = Math.sqrt(2);';
  expect(await brokenRules("sim/world/a.ts", code)).toEqual([]);
});
