/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef COMMON_BASE_RANDOM_H
#define COMMON_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* Any value is a good seed. */
} Random;

/* A one-to-one mix of the bits, also good as a hash. */
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15ULL;
    return random_mix(random->state);
}

/* A number from 0 to bound - 1. */
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

/* A number in [0, 1). */
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
