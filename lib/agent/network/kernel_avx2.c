#include "agent/network/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define VECTOR_TARGET __attribute__((target("avx2")))

typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));

VECTOR_TARGET static inline Shorts widen(const int8_t *bytes) {
    return (Shorts)_mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)bytes));
}

VECTOR_TARGET static inline Shorts clip(Shorts values) {
    __m256i capped = _mm256_min_epi16((__m256i)values, _mm256_set1_epi16(ACTIVATION_MAX));
    return (Shorts)_mm256_max_epi16(capped, _mm256_setzero_si256());
}

/* Inputs stay below 128, so the sum of two products cannot saturate. */
VECTOR_TARGET static inline Ints dot(Ints sums, int32_t four, const int8_t *row) {
    __m256i pairs =
        _mm256_maddubs_epi16(_mm256_set1_epi32(four), _mm256_load_si256((const void *)row));
    sums += (Ints)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
    /* Without this, gcc reorders the additions and spills every term to the stack. */
    __asm__("" : "+x"(sums));
    return sums;
}

VECTOR_TARGET static inline void activate(Ints sums, uint8_t *out) {
    __m256i scaled = _mm256_max_epi32((__m256i)(sums >> LAYER_WEIGHT_BITS), _mm256_setzero_si256());
    __m128i shorts =
        _mm_packs_epi32(_mm256_castsi256_si128(scaled), _mm256_extracti128_si256(scaled, 1));
    _mm_storel_epi64((void *)out, _mm_packs_epi16(shorts, shorts));
}

#include "agent/network/kernel_vector.h"

static bool supported(void) {
    return __builtin_cpu_supports("avx2");
}

const Kernel KERNEL_AVX2 = {"avx2", supported, add_features, run, run_endgame};
#endif
