// Compiles the kernel for the Pico: AssemblyScript → WebAssembly → C → Thumb. The result is committed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildWasm } from "./build-wasm";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const NATIVE = `${ROOT}hal/pico/native`;
const WORK = `${ROOT}build/thumb`;
const BINARY_PATH = `${ROOT}hal/pico/kernel.bin`;
const STAMP_PATH = `${ROOT}hal/pico/kernel.json`;

// Fused multiply-adds would round differently from WebAssembly. The last two -f flags only save space.
const GCC_FLAGS = `-Os -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -ffp-contract=off -fno-math-errno
  -fpie -ffreestanding -nostdlib -fno-strict-aliasing -fwrapv -fwhole-program -Werror=implicit-function-declaration
  -fno-tree-dominator-opts -fno-schedule-insns2 -Wl,-e,tickEntry`.split(/\s+/);

interface Stamp {
  wasmSha256: string;
  glueSha256: string;
  binarySha256: string;
  calls: string[];
}

export interface ThumbKernel {
  code: Buffer;
  calls: string[];
}

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");

/** Inlining makes the desktop's kernel twice as fast, and the Pico's too large. */
const buildSmallWasm = (): Promise<string> => buildWasm("kernel-small", ["--shrinkLevel", "2"]);

function glueHash(): string {
  const files = readdirSync(NATIVE).filter((name) => /^\w.*\.(c|h|ld)$/.test(name));
  const texts = files.sort().map((name) => readFileSync(`${NATIVE}/${name}`, "utf8").replaceAll("\r\n", "\n"));
  return sha256([...GCC_FLAGS, ...texts].join("\n"));
}

const ALWAYS_INLINE = "inline __attribute__((always_inline)) ";

/** Whether a function only reads or writes an element of an array. Left to itself, gcc -Os would call it. */
const isAccessor = (text: string): boolean =>
  text.split("\n").length < 20 && /_default32/.test(text) && !/w2c_\w+\(/.test(text.slice(text.indexOf("{")));

/** Keeps only the instance's type and the module's own functions, which then find the instance in a register. */
function trimC(header: string, source: string): [header: string, source: string] {
  const keep = (text: string, pattern: RegExp): string => (text.match(pattern) ?? []).join("\n");
  const parts = [
    keep(source, /^static \w+ w2c_kernel_\w+\(.*;$/gm),
    keep(source, /^static const u8 data_segment[^]*?^};/gm),
    keep(source, /^(static void init_(globals|memories)|(void|[uf]32) w2c_kernel_\w+)\(.*{$[^]*?^}/gm),
  ];
  const functions = parts
    .join("\n")
    .replace(/^#if WASM_RT_USE_SEGUE.*\n(#if.*\n.*\n#endif\n)?.*\n#endif\n/gm, "")
    .replace(/\((w2c_kernel\*( instance)?|instance(->w2c_drivers_instance)?)(, |(?=\)))/g, "(")
    .replace(/^(void|[uf]32) w2c[^]*?^}/gm, (text) => `static ${isAccessor(text) ? ALWAYS_INLINE : ""}${text}`);
  return [`#include "wasm-rt.h"\n${keep(header, /^typedef struct w2c_kernel {[^]*?^}.*/gm)}\n`, functions];
}

async function buildKernel(): Promise<void> {
  const wasmPath = await buildSmallWasm();
  const wasm = readFileSync(wasmPath);
  const calls = WebAssembly.Module.exports(new WebAssembly.Module(wasm))
    .filter(({ kind, name }) => kind === "function" && name !== "tick")
    .map(({ name }) => name);
  mkdirSync(WORK, { recursive: true });
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(program, args, { cwd: WORK, stdio: "inherit" });
  run(process.execPath, `${ROOT}node_modules/wabt/bin/wasm2c`, wasmPath, "-n", "kernel", "-o", "whole.c");
  const [header, source] = trimC(readFileSync(`${WORK}/whole.h`, "utf8"), readFileSync(`${WORK}/whole.c`, "utf8"));
  const list = calls.map((name) => `each(w2c_kernel_${name})`).join(" ");
  writeFileSync(`${WORK}/kernel.h`, `${header}#define KERNEL_CALLS(each) ${list}\n`);
  writeFileSync(`${WORK}/kernel.c`, source);
  const inputs = ["-I.", `-I${NATIVE}`, "-T", `${NATIVE}/link.ld`, `${NATIVE}/main.c`];
  run("arm-none-eabi-gcc", ...GCC_FLAGS, ...inputs, "-o", "kernel.elf");
  run("arm-none-eabi-objcopy", "-O", "binary", "kernel.elf", "kernel.bin");

  const code = readFileSync(`${WORK}/kernel.bin`);
  const stamp: Stamp = { wasmSha256: sha256(wasm), glueSha256: glueHash(), binarySha256: sha256(code), calls };
  writeFileSync(BINARY_PATH, code);
  writeFileSync(STAMP_PATH, `${JSON.stringify(stamp, null, 2)}\n`);
  console.log(`hal/pico/kernel.bin: ${code.length} bytes`);
}

/** The committed kernel. Throws if its sources have changed since it was built. */
export async function readKernel(stampPath = STAMP_PATH): Promise<ThumbKernel> {
  const stamp = JSON.parse(readFileSync(stampPath, "utf8")) as Stamp;
  const code = readFileSync(BINARY_PATH);
  const changed = [
    stamp.wasmSha256 !== sha256(readFileSync(await buildSmallWasm())) && "firmware/kernel",
    stamp.glueSha256 !== glueHash() && "hal/pico/native",
    stamp.binarySha256 !== sha256(code) && "the binary itself",
  ].filter(Boolean);
  if (changed.length) {
    throw new Error(
      `hal/pico/kernel.bin is stale: ${changed.join(" and ")} changed since it was built. ` +
        "Install arm-none-eabi-gcc, run `npm run build:kernel`, and commit the result.",
    );
  }
  return { code, calls: stamp.calls };
}

if (existsSync(process.argv[1]) && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await buildKernel();
}
