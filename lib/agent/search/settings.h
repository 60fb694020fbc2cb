/* What a user can choose about the engine. */
#ifndef AGENT_SEARCH_SETTINGS_H
#define AGENT_SEARCH_SETTINGS_H

#include "common/base/memory.h"

enum { ENGINE_MAX_THREADS = 256, ENGINE_DEFAULT_HASH_MB = 96, ENGINE_MAX_HASH_MB = 65536 };

typedef enum {
    EVAL_LEARNED, /* the line count plus the network's correction */
    EVAL_LINES    /* the line count alone */
} EvalKind;

typedef struct {
    int threads;
    int hash_mb; /* for all tables together; 0 for the default */
    EvalKind eval;
} EngineSettings;

static inline size_t settings_table_bytes(const EngineSettings *settings) {
    return (size_t)(settings->hash_mb > 0 ? settings->hash_mb : ENGINE_DEFAULT_HASH_MB) * MEGABYTE;
}

#endif
