// Makes wasm2c's output into C that needs no runtime.

// These match a function's path under firmware/kernel, and its name.
/** Compiled for size: what is in neither the tick of a search or a race, nor a loop of the planner. */
const COLD = new RegExp(
  "^(orders|index|model/(tables|crosstalk)|plan/reopened|tick/pilot/(survey|search)|" +
    "tick/(estimate/priors|log/raw-log|check/agreement))/|" +
    "/(studySensors|(un)?packMap|clearMap|setGoal|unlearnMap|(ease|adopt)Floor|takeNextStep|centre|placeAtStart|begin(Move|Nudge|Volts))$",
);
/** The innermost loops, which get all that they call inlined. */
const INNERMOST =
  /^model\/ray\/|\/(flood|spreadCosts|firstStep|shorter|locate|sine|echo|addColumn|updateRows|propagate|relax)$/;

function withAttribute(prototype: string, symbol: string): string {
  const name = symbol.replace(/0x(\w\w)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  if (COLD.test(name)) return `__attribute__((cold)) ${prototype}`;
  return INNERMOST.test(name) ? `__attribute__((flatten)) ${prototype}` : prototype;
}

/** Keeps only the instance's type and the module's own functions, which then find the instance in a register. */
export function trimC(header: string, source: string): [header: string, source: string] {
  const keep = (text: string, pattern: RegExp): string => (text.match(pattern) ?? []).join("\n");
  const parts = [
    keep(source, /^static \w+ w2c_kernel_\w+\(.*;$/gm),
    keep(source, /^static const u8 data_segment[^]*?^};/gm),
    keep(source, /^(static void init_(globals|memories)|(void|[uf]32) w2c_kernel_\w+)\(.*{$[^]*?^}/gm),
  ];
  // AssemblyScript sets a global in the module's start function unless its first value is a literal.
  const start = keep(keep(source, /^void wasm2c_kernel_instantiate[^]*?^}/gm), /^ {2}w2c_kernel_\w+\(.*;\n/gm);
  const functions = parts
    .join("\n")
    .replace(/^(static void init_memories[^]*?)^}/m, `$1${start}}`)
    // `reload` has cleared them.
    .replace(/^static void init_globals[^]*?^}/m, (body) => body.replace(/.* = 0u?;\n/g, ""))
    .replace(/^#if WASM_RT_USE_SEGUE.*\n(#if.*\n.*\n#endif\n)?.*\n#endif\n/gm, "")
    .replace(/\((w2c_kernel\*( instance)?|instance(->w2c_drivers_instance)?)(, |(?=\)))/g, "(")
    // hal/stm32f4/native/rows.c has this one.
    .replace(/^(static )?void w2c_kernel_\w*addScaled\(.*(;|{$[^]*?^})$/gm, "")
    .replace(/^(void|[uf]32) w2c/gm, "static $&")
    .replace(/^static \w+ w2c_kernel_firmware0x2Fkernel0x2F(\w+)\(.*;$/gm, withAttribute);
  const globals = keep(header, /^ {2}[uf]32 w2c_\w+;$/gm);
  return [`#include "wasm-rt.h"\ntypedef struct {\n${globals}\n} w2c_kernel;\n`, functions];
}
