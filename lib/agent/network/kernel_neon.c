#include "agent/network/kernel.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "agent/network/kernel_types.h"

VECTOR_INLINE Bytes add(Bytes first, Bytes second) {
    return (Bytes)vqaddq_u8((uint8x16_t)first, (uint8x16_t)second);
}

VECTOR_INLINE Bytes subtract(Bytes first, Bytes second) {
    return (Bytes)vqsubq_u8((uint8x16_t)first, (uint8x16_t)second);
}

VECTOR_INLINE Bytes larger(Bytes first, Bytes second) {
    return (Bytes)vmaxq_u8((uint8x16_t)first, (uint8x16_t)second);
}

VECTOR_INLINE Bytes narrow(Shorts low, Shorts high) {
    return (Bytes)vqmovun_high_s16(vqmovun_s16((int16x8_t)low), (int16x8_t)high);
}

VECTOR_INLINE Words widen(const int8_t *bytes) {
    return (Words)vmovl_s8(vld1_s8(bytes));
}

VECTOR_INLINE Words add_neighbours(Words low, Words high) {
    return (Words)vpaddq_u16((uint16x8_t)low, (uint16x8_t)high);
}

#include "agent/network/kernel_words.h"

#include "agent/network/kernel_body.h"

/* Every 64-bit Arm has NEON. */
static bool supported(void) {
    return true;
}

const Kernel KERNEL_NEON = {"neon", supported, run};
#endif
