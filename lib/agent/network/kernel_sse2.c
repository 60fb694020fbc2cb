#include "agent/network/kernel.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "agent/network/kernel_types.h"

VECTOR_INLINE Bytes add(Bytes first, Bytes second) {
    return (Bytes)_mm_adds_epu8((__m128i)first, (__m128i)second);
}

VECTOR_INLINE Bytes subtract(Bytes first, Bytes second) {
    return (Bytes)_mm_subs_epu8((__m128i)first, (__m128i)second);
}

VECTOR_INLINE Bytes larger(Bytes first, Bytes second) {
    return (Bytes)_mm_max_epu8((__m128i)first, (__m128i)second);
}

VECTOR_INLINE Bytes narrow(Shorts low, Shorts high) {
    return (Bytes)_mm_packus_epi16((__m128i)low, (__m128i)high);
}

/* Each byte is doubled into a word, and shifted down with its sign. */
VECTOR_INLINE Words widen(const int8_t *bytes) {
    __m128i eight = _mm_loadl_epi64((const void *)bytes);
    return (Words)_mm_srai_epi16(_mm_unpacklo_epi8(eight, eight), 8);
}

VECTOR_INLINE __m128i add_within_pairs(Words words) {
    __m128i sums = _mm_add_epi16((__m128i)words, _mm_slli_epi32((__m128i)words, 16));
    return _mm_srai_epi32(sums, 16);
}

VECTOR_INLINE Words add_neighbours(Words low, Words high) {
    return (Words)_mm_packs_epi32(add_within_pairs(low), add_within_pairs(high));
}

#include "agent/network/kernel_words.h"

#include "agent/network/kernel_body.h"

/* Every x86-64 has SSE2. */
static bool supported(void) {
    return true;
}

const Kernel KERNEL_SSE2 = {"sse2", supported, run};
#endif
