#include "agent/network/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define VECTOR_BYTES 16
#define VECTOR_TARGET
/* A whole layer without a branch makes a browser's compiler spill nearly every value. */
#define INPUT_LOOP _Pragma("nounroll")

typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));

static inline Shorts widen(const int8_t *bytes) {
    return (Shorts)wasm_i16x8_load8x8(bytes);
}

static inline Shorts clip(Shorts values) {
    v128_t capped = wasm_i16x8_min((v128_t)values, wasm_i16x8_splat(ACTIVATION_MAX));
    return (Shorts)wasm_i16x8_max(capped, wasm_i16x8_splat(0));
}

/* WebAssembly multiplies no bytes, so they are widened first. Inputs stay below 128, so the sum of
 * two products fits 16 bits again. */
static inline Ints dot(Ints sums, int32_t four, const int8_t *row) {
    v128_t inputs = wasm_u16x8_extend_low_u8x16(wasm_i32x4_splat(four));
    v128_t low = wasm_i32x4_dot_i16x8(inputs, wasm_i16x8_load8x8(row));
    v128_t high = wasm_i32x4_dot_i16x8(inputs, wasm_i16x8_load8x8(row + 8));
    return sums + (Ints)wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_narrow_i32x4(low, high));
}

static inline void activate(Ints sums, uint8_t *out) {
    v128_t scaled = wasm_i32x4_max((v128_t)(sums >> LAYER_WEIGHT_BITS), wasm_i32x4_splat(0));
    v128_t shorts = wasm_i16x8_narrow_i32x4(scaled, scaled);
    wasm_v128_store32_lane(out, wasm_i8x16_narrow_i16x8(shorts, shorts), 0);
}

#include "agent/network/kernel_vector.h"

/* A browser without SIMD refuses the whole module. */
static bool supported(void) {
    return true;
}

const Kernel KERNEL_SIMD128 = {"simd128", supported, add_features, run, run_endgame};
#endif
