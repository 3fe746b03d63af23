// Takes the place of the kernel's `addScaled`, with the same bits. The filter spends much of the worst tick there, and
// gcc does not load several floats with one instruction.
#include "board.h"

#define SCALE(sum, term) "vmul.f32 s" #term ", %[factor], s" #term "\n"
#define SUM(sum, term) "vadd.f32 s" #sum ", s" #sum ", s" #term "\n"
#define FIRST_FOUR(step) step(16, 8) step(17, 9) step(18, 10) step(19, 11)
#define NEXT_FOUR(step) step(20, 12) step(21, 13) step(22, 14) step(23, 15)
#define ADD_SCALED w2c_kernel_firmware0x2Fkernel0x2Ftick0x2Festimate0x2Fkalman0x2FaddScaled

__attribute__((always_inline)) static inline void ADD_SCALED(u32 to, u32 from, u32 count, f32 factor) {
  to += (u32)home;
  from += (u32)home;
  __asm__ volatile(
      "   subs %[count], #4\n ble 2f\n"
      "1: vldmia %[from]!, {s8-s15}\n vldmia %[to], {s16-s23}\n"
          FIRST_FOUR(SCALE) NEXT_FOUR(SCALE) FIRST_FOUR(SUM) NEXT_FOUR(SUM)
      "   subs %[count], #8\n vstmia %[to]!, {s16-s23}\n bgt 1b\n"
      "   adds %[count], #4\n ble 3f\n"
      "2: vldmia %[from], {s8-s11}\n vldmia %[to], {s16-s19}\n"
          FIRST_FOUR(SCALE) FIRST_FOUR(SUM)
      "   vstmia %[to], {s16-s19}\n"
      "3:"
      : [to] "+r"(to), [from] "+r"(from), [count] "+r"(count)
      : [factor] "t"(factor)
      : "d4", "d5", "d6", "d7", "d8", "d9", "d10", "d11", "cc", "memory");
}
