// The page, as a user works it. Every test also fails on a console error or a request that leaves the server.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, ConsoleMessage, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { inFirefox, launchBrowser, startSim } from "./browser";

type Files = Record<string, string | Uint8Array>;

/** A strategy's console writes errors, so a test's strategy logs this to be let off. */
export const STRATEGY_LOG = "from the strategy";

/** Playwright can neither pick a folder nor drop one in Firefox. */
export const testWithFolders = test.skipIf(inFirefox);

/** Playwright does not report Firefox's downloads, so this takes the file from its folder once it is complete. */
function takeDownload(folder: string) {
  const [name, ...partial] = readdirSync(folder);
  const bytes = readFileSync(join(folder, name));
  if (partial.length || name.endsWith(".part") || !bytes.length) throw new Error("The download is not complete.");
  rmSync(join(folder, name));
  return { name, bytes };
}

function controlsOf(page: Page, downloads: string) {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const text = (selector: string) => page.locator(selector).first().innerText();
  return {
    page,
    field,
    text,
    click: (name: string) => button(name).click(),
    tab: (name: string) => page.getByRole("tab", { name }).click(),
    key: (key: string) => page.keyboard.press(key),
    name: () => text(".maze-name b"),
    notice: () => text(".notice"),
    caption: () => text(".caption"),
    position: async () => parseFloat(await text(".clock")),
    /** Timers fire in order, so this one ends after the page's own, which writes a change to the address. */
    async reload() {
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
      await page.reload();
      await page.locator(".caption").waitFor();
    },
    isPlaying: () => button("Pause").isVisible(),
    simulated: () => page.locator(".results[aria-busy=false]").waitFor(),
    runs: async () => (await page.locator(".runs tbody tr").allInnerTexts()).map((row) => row.split("\t")),
    readouts: async (plot: string) =>
      (await page.locator(`[aria-label="${plot}"] .readout b`).allInnerTexts()).map(Number),
    async type(label: string, value: string | number) {
      await field(label).fill(`${value}`);
      await field(label).press("Enter");
      await field(label).blur();
    },
    seek: (to: number) =>
      field("Timeline").evaluate((slider: HTMLInputElement, to) => {
        slider.valueAsNumber = to;
        slider.dispatchEvent(new Event("input"));
      }, to),
    open: (files: Files) =>
      page
        .locator("input[type=file]:not([webkitdirectory])")
        .setInputFiles(
          Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
        ),
    openFolder: (folder: string) => page.locator("input[webkitdirectory]").setInputFiles(folder),
    async drop(...files: string[]) {
      const devtools = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
      }
    },
    async save(name: string) {
      if (inFirefox) {
        await button(name).click();
        return vi.waitFor(() => takeDownload(downloads), 30_000);
      }
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** The pixels of about one colour on the maze's canvas (0) or the robot's (1): how many, and the box round them. */
    paint: (colour: string, layer = 0) =>
      page
        .locator(".canvases canvas")
        .nth(layer)
        .evaluate((canvas: HTMLCanvasElement, colour) => {
          const { width, height } = canvas;
          const copy = new OffscreenCanvas(width, height).getContext("2d")!;
          copy.drawImage(canvas, 0, 0);
          const { data } = copy.getImageData(0, 0, width, height);
          const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
          const box = { count: 0, left: width, top: height, right: 0, bottom: 0 };
          for (let at = 0; at < width * height; at++) {
            if (data[4 * at + 3] < 100 || wanted.some((value, part) => Math.abs(data[4 * at + part] - value) > 3))
              continue;
            const [x, y] = [at % width, Math.floor(at / width)];
            box.count++;
            [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
            [box.right, box.bottom] = [Math.max(box.right, x), Math.max(box.bottom, y)];
          }
          return box;
        }, colour),
    picture: (layer: number) =>
      page
        .locator(".canvases canvas")
        .nth(layer)
        .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
  };
}

export type Simulator = ReturnType<typeof controlsOf>;

/** The light theme's colours. */
export const INK = {
  wall: "#1f2937",
  unseen: "#b4bcc8",
  wrong: "#d6127e",
  grey: "#c3c9d2",
  red: "#d1372b",
  gold: "#e5a800",
  robot: "#1d5fd1",
  beam: "#ef4b36",
  ghost: "#7c8594",
};

/** Returns a function that opens the page at `#hash`, on the plain server or on one started with `args`, or at a URL. */
export function useSimulator() {
  let browser: Browser;
  let downloads: string;
  let plain: Awaited<ReturnType<typeof startSim>>;
  beforeAll(async () => {
    plain = await startSim();
    downloads = mkdtempSync(join(tmpdir(), "micromouse-"));
    browser = await launchBrowser(downloads);
  });
  afterAll(async () => {
    plain?.stop();
    await browser?.close();
    rmSync(downloads, { recursive: true, force: true });
  });

  return async (hash: string | URL = "", ...args: string[]) => {
    const server = args.length ? await startSim(...args) : plain;
    const url = hash instanceof URL ? hash : new URL(server.address + (hash && `#${hash}`));
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      permissions: inFirefox ? [] : ["clipboard-read", "clipboard-write"],
    });
    const page = await context.newPage();
    const faults: string[] = [];
    const isFault = (message: ConsoleMessage) => message.type() === "error" && !message.text().includes(STRATEGY_LOG);
    page.on("console", (message) => isFault(message) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => request.url().includes(new URL(".", url).href) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      if (server !== plain) server.stop();
      expect(faults).toEqual([]);
    });
    await page.goto(url.href);
    await page.locator(".caption").waitFor();
    return controlsOf(page, downloads);
  };
}

/** Stands at the start of the finished contest. */
export async function pausedContest(sim: Simulator) {
  await sim.simulated();
  await sim.click("Mouse");
  await sim.key("Escape");
  await sim.key("Home");
  return sim;
}
