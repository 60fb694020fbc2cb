/* What a user can choose about the engine. */
#ifndef ENGINE_SETTINGS_H
#define ENGINE_SETTINGS_H

enum { ENGINE_MAX_THREADS = 256, ENGINE_MAX_HASH_MB = 65536 };

typedef enum {
    EVAL_LEARNED, /* the line count plus the network's correction */
    EVAL_LINES    /* the line count alone */
} EvalKind;

typedef struct {
    int threads;
    int hash_mb; /* 0 leaves the size to the engine */
    EvalKind eval;
} EngineSettings;

#endif
