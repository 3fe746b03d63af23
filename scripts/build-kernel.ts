// Compiles the kernel for the STM32F4: AssemblyScript → WebAssembly → C → Thumb. The result is committed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Bytes } from "../hal/espruino/board-file";
import { buildWasm } from "./build-wasm";
import { trimC } from "./trim-c";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const NATIVE = `${ROOT}hal/stm32f4/native`;
const WORK = `${ROOT}build/thumb`;
const BINARY_PATH = `${ROOT}hal/stm32f4/kernel.bin`;
const STAMP_PATH = `${ROOT}hal/stm32f4/kernel.json`;

// Fused multiply-adds would round differently from WebAssembly.
const GCC_FLAGS = `-O2 -finline-limit=36 -fno-tree-pre -fno-thread-jumps -freorder-blocks-algorithm=simple
  -fno-tree-ch -fno-tree-dominator-opts -fno-partial-inlining -fno-align-functions -fno-schedule-insns
  -fno-caller-saves -fira-region=one -fno-tree-reassoc
  -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -ffp-contract=off -fno-math-errno
  -fpie -ffreestanding -nostdlib -fno-strict-aliasing -fwrapv -fwhole-program -Werror=implicit-function-declaration
  -Wl,-e,tickEntry`.split(/\s+/);

export interface ThumbKernel {
  /** It runs at any address. */
  code: Buffer;
  /** In the order of their entry points. */
  calls: string[];
}

interface Stamp {
  wasmSha256: string;
  glueSha256: string;
  scriptsSha256: string;
  binarySha256: string;
  calls: string[];
}

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");
const readText = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** Of the levels and gcc's limits on inlining, these gave the quickest tick that fits. `--debug` only keeps the names. */
const buildSmallWasm = (): Promise<string> => buildWasm("kernel-small", ["--shrinkLevel", "1", "--debug"]);

/** Of all that shapes the binary, but for gcc itself. */
function stampOf(wasm: Buffer, code: Buffer = Buffer.alloc(0)): Stamp {
  const glue = readdirSync(NATIVE).filter((name) => /^\w.*\.(c|h|ld)$/.test(name));
  const scripts = ["build-kernel.ts", "trim-c.ts"].map((name) => readText(`${ROOT}scripts/${name}`));
  const wabt = JSON.parse(readText(`${ROOT}node_modules/wabt/package.json`)) as { version: string };
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(wasm))).map(({ name }) => name);
  const declared = readText(`${ROOT}firmware/kernel-calls.ts`);
  const calls = exported.filter((name) => declared.includes(`\n  ${name}(`));
  return {
    wasmSha256: sha256(wasm),
    glueSha256: sha256(glue.sort().reduce((text, name) => text + readText(`${NATIVE}/${name}`), "")),
    scriptsSha256: sha256([...scripts, wabt.version, ...calls].join("\n")),
    binarySha256: sha256(code),
    calls,
  };
}

async function buildKernel(): Promise<void> {
  const wasmPath = await buildSmallWasm();
  const wasm = readFileSync(wasmPath);
  mkdirSync(WORK, { recursive: true });
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(program, args, { cwd: WORK, stdio: "inherit" });
  run(process.execPath, `${ROOT}node_modules/wabt/bin/wasm2c`, wasmPath, "-n", "kernel", "-o", "whole.c");
  const [header, source] = trimC(readText(`${WORK}/whole.h`), readText(`${WORK}/whole.c`));
  const entries = stampOf(wasm).calls.map((name) => `each(w2c_kernel_${name})`);
  writeFileSync(`${WORK}/kernel.h`, `${header}#define KERNEL_CALLS(each) ${entries.join(" ")}\n`);
  writeFileSync(`${WORK}/kernel.c`, source);
  run(
    "arm-none-eabi-gcc",
    ...GCC_FLAGS,
    "-I.",
    `-I${NATIVE}`,
    `-T${NATIVE}/link.ld`,
    `${NATIVE}/main.c`,
    "-okernel.elf",
  );
  run("arm-none-eabi-objcopy", "-O", "binary", "kernel.elf", "kernel.bin");

  const code = readFileSync(`${WORK}/kernel.bin`);
  const size = `${code.length} bytes, of the ${Bytes.Kernel} that are kept for it`;
  if (code.length > Bytes.Kernel) throw new Error(`The kernel is too large: ${size}`);
  writeFileSync(BINARY_PATH, code);
  writeFileSync(STAMP_PATH, `${JSON.stringify(stampOf(wasm, code), null, 2)}\n`);
  console.log(`hal/stm32f4/kernel.bin: ${size}`);
}

/** The committed kernel. Throws if anything that shapes it has changed since it was built. */
export async function readKernel(stampPath = STAMP_PATH): Promise<ThumbKernel> {
  const stamp = JSON.parse(readText(stampPath)) as Stamp;
  const code = readFileSync(BINARY_PATH);
  const now = stampOf(readFileSync(await buildSmallWasm()), code);
  const changed = [
    stamp.wasmSha256 !== now.wasmSha256 && "firmware/kernel",
    stamp.glueSha256 !== now.glueSha256 && "hal/stm32f4/native",
    stamp.scriptsSha256 !== now.scriptsSha256 && "the scripts that build it",
    stamp.binarySha256 !== now.binarySha256 && "the binary itself",
  ].filter(Boolean);
  if (changed.length) {
    throw new Error(
      `hal/stm32f4/kernel.bin is stale: ${changed.join(" and ")} changed since it was built. ` +
        "Install arm-none-eabi-gcc, run `npm run build:kernel`, and commit the result.",
    );
  }
  return { code, calls: now.calls };
}

if (existsSync(process.argv[1]) && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await buildKernel();
}
