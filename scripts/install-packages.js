// Installs the locked packages unless they are there. It is JavaScript because it runs before tsx exists.
import { execSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import process from "node:process";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { packages } = readJson("package-lock.json");
const isInstalled = (path) =>
  existsSync(`${path}/package.json`) && readJson(`${path}/package.json`).version === packages[path].version;

const missing = Object.keys(packages).find((path) => path && !packages[path].optional && !isInstalled(path));
if (missing) {
  if (lstatSync("node_modules", { throwIfNoEntry: false })?.isSymbolicLink()) {
    // npm ci would empty the folder that it points to.
    process.stderr.write(`${missing} is not current, and node_modules is a link: install where it points\n`);
    process.exit(1);
  }
  // The install scripts only compile optional Bluetooth and USB add-ons, which would need a C++ compiler.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
