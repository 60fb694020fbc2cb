/* The benchmark's fixed positions. */
#ifndef AGENT_CLI_BENCH_SUITE_H
#define AGENT_CLI_BENCH_SUITE_H

#include "common/game/game.h"

enum { SUITE_STAGES = 3, SUITE_STAGE_SIZE = 3, SUITE_OPENING_CLASSES = 15, SUITE_HASH_MB = 16 };

typedef struct {
    const char *name;
    const char *positions[SUITE_STAGE_SIZE];
} Stage;

/* Opening, middle, late. */
extern const Stage SUITE[SUITE_STAGES];

extern const char *const SUITE_OPENINGS[SUITE_OPENING_CLASSES];

/* For the texts above. */
GameState suite_state(const char *text);

#endif
