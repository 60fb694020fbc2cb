#include "agent/network/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define VECTOR_TARGET __attribute__((target("avx2")))
#include "agent/network/kernel_types.h"

VECTOR_INLINE Bytes add(Bytes first, Bytes second) {
    return (Bytes)_mm256_adds_epu8((__m256i)first, (__m256i)second);
}

VECTOR_INLINE Bytes subtract(Bytes first, Bytes second) {
    return (Bytes)_mm256_subs_epu8((__m256i)first, (__m256i)second);
}

VECTOR_INLINE Bytes larger(Bytes first, Bytes second) {
    return (Bytes)_mm256_max_epu8((__m256i)first, (__m256i)second);
}

/* Packing works on each half of a register apart, so the quarters need putting in order. */
VECTOR_INLINE Bytes narrow(Shorts low, Shorts high) {
    return (Bytes)_mm256_permute4x64_epi64(_mm256_packus_epi16((__m256i)low, (__m256i)high), 0xd8);
}

/* Unsigned times signed bytes, with neighbouring products added. */
VECTOR_INLINE __m256i multiply_pairs(__m256i inputs, const int8_t *weights, int part) {
    return _mm256_maddubs_epi16(inputs, (__m256i)load(weights, part));
}

VECTOR_INLINE void add_products(Sums *sums, const FixedMatrix *const *matrices, int count,
                                const Channels *inputs) {
    /* Makes the compiler broadcast from memory, which is cheaper than shuffling registers. */
    __asm__("" : : "r"(inputs) : "memory");
    UNROLLED for (int pair = 0; pair < NETWORK_CHANNELS / 2; pair++) {
        int16_t both = 0;
        memcpy(&both, (const uint8_t *)inputs + 2 * pair, sizeof both);
        UNROLLED for (int i = 0; i < count; i++) {
            UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
                sums[i].part[part] +=
                    (Words)multiply_pairs(_mm256_set1_epi16(both), *(*matrices[i])[pair], part);
                /* Without this, gcc reorders the additions and spills every term to the stack. */
                __asm__("" : "+x"(sums[i].part[part]));
            }
        }
    }
}

VECTOR_INLINE int32_t read_out(const Channels *channels, const int8_t weights[NETWORK_CHANNELS]) {
    __m256i eight = _mm256_madd_epi16(multiply_pairs((__m256i)channels->part[0], weights, 0),
                                      _mm256_set1_epi16(1));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

#include "agent/network/kernel_body.h"

static bool supported(void) {
    return __builtin_cpu_supports("avx2");
}

const Kernel KERNEL_AVX2 = {"avx2", supported, run};
#endif
