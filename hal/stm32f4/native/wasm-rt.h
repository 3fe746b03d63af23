// Stands in for wasm2c's runtime. Nothing is checked, and each operation is the FPU's own instruction.
#pragma once
#include <stdint.h>

typedef uint8_t u8;
typedef int8_t s8;
typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;
typedef float f32;
// wasm2c widens addresses to catch overflow. Here they wrap, as the desktop has shown that none overflows.
typedef uint32_t u64;

#define FUNC_PROLOGUE
#define FUNC_EPILOGUE
#define wasm_rt_allocate_memory(...)
#define LOAD_DATA(memory, at, bytes, length) \
  for (u32 i = 0; i < length; i++) ((u8*)home)[at + i] = bytes[i]

// A float load reaches 1020 bytes either way from a register, so two more cover the later static data.
#define REACH 1020
#define MIDDLE 2040
register u32 middle __asm__("r8");
register u32 top __asm__("r9");
#define PAST(address, least) (__builtin_constant_p(address) && (address) >= (least))
#define NEAR_TOP(address) PAST(address, MIDDLE + REACH)
#define OFFSET(address) ((address) - (NEAR_TOP(address) ? 2 * MIDDLE : MIDDLE))
#define AT(type, address) \
  (*(type*)(PAST(address, REACH) ? (NEAR_TOP(address) ? top : middle) + OFFSET(address) : (u32)home + (address)))

// gcc reaches only 255 bytes backwards, and would spend an instruction on each address before that.
#define FAR_BACK(address) (PAST(address, REACH) && (s32)OFFSET(address) < -255)
#define PLACE(address) "i"(NEAR_TOP(address) ? 9 : 8), "i"(OFFSET(address))
#define MEMORY (*(u8(*)[])home)
#define f32_load_default32(m, at) ({ \
  f32 loaded; \
  if (FAR_BACK(at)) __asm__("vldr.32\t%0, [r%c1, %2]" : "=t"(loaded) : PLACE(at), "m"(MEMORY)); \
  else loaded = AT(f32, at); \
  loaded; })
#define f32_store_default32(m, at, value) \
  if (FAR_BACK(at)) __asm__("vstr.32\t%1, [r%c2, %3]" : "+m"(MEMORY) : "t"(value), PLACE(at)); \
  else AT(f32, at) = value
// An integer load reaches 4095 bytes ahead.
#define WHOLE(type, address) (*(FAR_BACK(address) ? (type*)((u32)home + (address)) : &AT(type, address)))
#define i32_load_default32(m, at) WHOLE(u32, at)
#define i32_load16_u_default32(m, at) WHOLE(u16, at)
#define i32_load8_u_default32(m, at) WHOLE(u8, at)
#define i32_load8_s_default32(m, at) WHOLE(s8, at)
#define i32_store_default32(m, at, value) WHOLE(u32, at) = value
#define i32_store16_default32(m, at, value) WHOLE(u16, at) = value
#define i32_store8_default32(m, at, value) WHOLE(u8, at) = value

#define I32_DIV_S(x, y) ((s32)(x) / (s32)(y))
#define I32_REM_S(x, y) ((s32)(x) % (s32)(y))
#define DIV_U(x, y) ((x) / (y))
#define REM_U(x, y) ((x) % (y))
#define I32_ROTL(x, y) ((x) << ((y) & 31) | (x) >> (-(y) & 31))
#define I32_CTZ(x) ((x) ? __builtin_ctz(x) : 32)
// VCVT saturates and turns NaN into 0, as WebAssembly does.
#define I32_TRUNC_SAT_S_F32(x) ((s32)(x))
#define I32_TRUNC_SAT_U_F32(x) ((u32)(x))
#define i32_reinterpret_f32(x) ((union { f32 real; u32 bits; }){x}.bits)
#define wasm_fabsf __builtin_fabsf
#define wasm_sqrtf __builtin_sqrtf
