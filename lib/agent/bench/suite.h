/* What the benchmarks share. */
#ifndef AGENT_BENCH_SUITE_H
#define AGENT_BENCH_SUITE_H

#include "common/game/game.h"

enum { SUITE_STAGES = 3, SUITE_STAGE_SIZE = 3, SUITE_HASH_MB = 16 };

typedef struct {
    const char *name;
    const char *positions[SUITE_STAGE_SIZE];
} Stage;

/* The fixed positions: opening, middle and late. */
extern const Stage SUITE[SUITE_STAGES];

/* For digits that are known to be legal. */
GameState suite_state(const char *text);

static inline double bench_per_second(double nodes, double seconds) {
    return nodes / (seconds > 1e-9 ? seconds : 1e-9);
}

#endif
