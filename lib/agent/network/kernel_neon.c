#include "agent/network/kernel.h"

#ifdef __aarch64__
#include <arm_neon.h>
#include <string.h>

#define VECTOR_BYTES 16
#define VECTOR_TARGET

typedef int16x8_t Shorts;
typedef int32x4_t Ints;

static inline Shorts widen(const int8_t *bytes) {
    return vmovl_s8(vld1_s8(bytes));
}

static inline Shorts clip(Shorts values) {
    return vmaxq_s16(vminq_s16(values, vdupq_n_s16(ACTIVATION_MAX)), vdupq_n_s16(0));
}

/* Inputs stay below 128, so they can be read as signed. */
static inline Ints dot(Ints sums, int32_t four, const int8_t *row) {
    int8x16_t inputs = vreinterpretq_s8_s32(vdupq_n_s32(four));
    int8x16_t weights = vld1q_s8(row);
#ifdef __ARM_FEATURE_DOTPROD
    return vdotq_s32(sums, inputs, weights);
#else
    int16x8_t low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
    return vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(inputs, weights)));
#endif
}

static inline void activate(Ints sums, uint8_t *out) {
    int16x4_t shorts = vqmovn_s32(vmaxq_s32(sums >> LAYER_WEIGHT_BITS, vdupq_n_s32(0)));
    int8x8_t bytes = vqmovn_s16(vcombine_s16(shorts, shorts));
    memcpy(out, &bytes, 4);
}

#include "agent/network/kernel_vector.h"

/* Every 64-bit Arm has NEON. */
static bool supported(void) {
    return true;
}

const Kernel KERNEL_NEON = {"neon", supported, add_features, run, run_endgame};
#endif
