#include "agent/network/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "agent/network/kernel_types.h"

VECTOR_INLINE Bytes add(Bytes first, Bytes second) {
    return (Bytes)wasm_u8x16_add_sat((v128_t)first, (v128_t)second);
}

VECTOR_INLINE Bytes subtract(Bytes first, Bytes second) {
    return (Bytes)wasm_u8x16_sub_sat((v128_t)first, (v128_t)second);
}

VECTOR_INLINE Bytes larger(Bytes first, Bytes second) {
    return (Bytes)wasm_u8x16_max((v128_t)first, (v128_t)second);
}

VECTOR_INLINE Bytes narrow(Shorts low, Shorts high) {
    return (Bytes)wasm_u8x16_narrow_i16x8((v128_t)low, (v128_t)high);
}

VECTOR_INLINE Words widen(const int8_t *bytes) {
    return (Words)wasm_i16x8_load8x8(bytes);
}

VECTOR_INLINE Words add_neighbours(Words low, Words high) {
    v128_t lows = wasm_u32x4_extadd_pairwise_u16x8((v128_t)low);
    v128_t highs = wasm_u32x4_extadd_pairwise_u16x8((v128_t)high);
    return (Words)wasm_u16x8_narrow_i32x4(lows & UINT16_MAX, highs & UINT16_MAX);
}

#include "agent/network/kernel_words.h"

#include "agent/network/kernel_body.h"

/* A browser without SIMD refuses the whole module. */
static bool supported(void) {
    return true;
}

const Kernel KERNEL_SIMD128 = {"simd128", supported, run};
#endif
