/* For any processor. The compiler finds its own instructions for these vector operations. */
#include "agent/network/kernel.h"

#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "agent/network/kernel_types.h"

VECTOR_INLINE Bytes add(Bytes first, Bytes second) {
    Bytes sum = first + second;
    return sum | (Bytes)(sum < first);
}

VECTOR_INLINE Bytes subtract(Bytes first, Bytes second) {
    return (first - second) & (Bytes)(first >= second);
}

VECTOR_INLINE Bytes larger(Bytes first, Bytes second) {
    return second + subtract(first, second);
}

VECTOR_INLINE Bytes narrow(Shorts low, Shorts high) {
    typedef uint8_t Half __attribute__((vector_size(VECTOR_BYTES / 2)));
    Half halves[2] = {__builtin_convertvector((low & (low > 0)) | (low > CHANNEL_MOST), Half),
                      __builtin_convertvector((high & (high > 0)) | (high > CHANNEL_MOST), Half)};
    Bytes both;
    memcpy(&both, halves, sizeof both);
    return both;
}

VECTOR_INLINE Words widen(const int8_t *bytes) {
    typedef int8_t Half __attribute__((vector_size(VECTOR_BYTES / 2)));
    Half half;
    memcpy(&half, bytes, sizeof half);
    return (Words) __builtin_convertvector(half, Shorts);
}

VECTOR_INLINE Words add_neighbours(Words low, Words high) {
    return (Words){low[0] + low[1],   low[2] + low[3],   low[4] + low[5],   low[6] + low[7],
                   high[0] + high[1], high[2] + high[3], high[4] + high[5], high[6] + high[7]};
}

#include "agent/network/kernel_words.h"

#include "agent/network/kernel_body.h"

static bool supported(void) {
    return true;
}

const Kernel KERNEL_PORTABLE = {"portable", supported, run};
