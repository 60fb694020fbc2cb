/* The registers of a kernel, which first defines their width, VECTOR_BYTES, and VECTOR_TARGET, the
 * attribute that lets a function use its instruction set. */
#include "agent/network/weights.h"

#define VECTOR_INLINE static inline __attribute__((always_inline)) VECTOR_TARGET

/* Loops are unrolled so that their arrays live in registers. Given a count, clang unrolls before it
 * inlines and knows the length, and keeps arrays in memory. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t Words __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));

enum { PARTS = NETWORK_CHANNELS / VECTOR_BYTES, SUM_PARTS = 2 * PARTS };

typedef struct {
    Bytes part[PARTS];
} Channels;

/* What goes into the channels. The sums are signed, but wrap; training keeps them in range. */
typedef struct {
    Words part[SUM_PARTS];
} Sums;

VECTOR_INLINE Bytes load(const void *bytes, int part) {
    Bytes vector;
    memcpy(&vector, (const uint8_t *)bytes + part * VECTOR_BYTES, sizeof vector);
    return vector;
}
