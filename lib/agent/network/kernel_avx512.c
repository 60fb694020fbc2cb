#include "agent/network/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 64
#define VECTOR_TARGET __attribute__((target("avx512f,avx512bw,avx512vnni")))

typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));

VECTOR_TARGET static inline Shorts widen(const int8_t *bytes) {
    return (Shorts)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)bytes));
}

VECTOR_TARGET static inline Shorts clip(Shorts values) {
    __m512i capped = _mm512_min_epi16((__m512i)values, _mm512_set1_epi16(ACTIVATION_MAX));
    return (Shorts)_mm512_max_epi16(capped, _mm512_setzero_si512());
}

VECTOR_TARGET static inline Ints dot(Ints sums, int32_t four, const int8_t *row) {
    return (Ints)_mm512_dpbusd_epi32((__m512i)sums, _mm512_set1_epi32(four),
                                     _mm512_load_si512(row));
}

VECTOR_TARGET static inline void activate(Ints sums, uint8_t *out) {
    __m512i scaled = _mm512_max_epi32((__m512i)(sums >> LAYER_WEIGHT_BITS), _mm512_setzero_si512());
    _mm_storeu_si128((void *)out, _mm512_cvtsepi32_epi8(scaled));
}

#include "agent/network/kernel_vector.h"

static bool supported(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
}

const Kernel KERNEL_AVX512 = {"avx512", supported, add_features, run, run_endgame};
#endif
