/* The parts of `agent bench`: how deep each search gets and when, and races, which do the same
 * work in several ways within one run so that only the ratio matters. */
#ifndef AGENT_BENCH_BENCH_H
#define AGENT_BENCH_BENCH_H

#include "agent/search/engine.h"

enum { SUITE_STAGES = 3, SUITE_STAGE_SIZE = 3, SUITE_HASH_MB = 16 };

typedef struct {
    const char *name;
    const char *positions[SUITE_STAGE_SIZE];
} Stage;

/* The fixed positions: opening, middle and late. */
extern const Stage SUITE[SUITE_STAGES];

/* For digits that are known to be legal. */
GameState suite_state(const char *text);

typedef enum {
    SEARCH_FULL_WIDTH, /* the engine on the line count, with no reductions */
    SEARCH_AS_PLAYED,
    SEARCH_ALPHABETA,
    SEARCH_MINIMAX,
    SEARCH_KINDS
} SearchKind;

typedef struct {
    double seconds;
    double nodes;
} Effort;

/* Means over a stage's positions. One whose result is proven stays at its last figures. */
typedef struct {
    int depth_count;                       /* the depths that all of them finished */
    Effort to_depth[ENGINE_MAX_DEPTH + 1]; /* from 1; with the shallower depths, for the engine */
    double reached_early;                  /* the depth after a tenth of the time */
    double reached;
    int proven; /* how many positions */
} Deepening;

typedef struct {
    double seconds; /* for each position */
    Deepening of[SUITE_STAGES][SEARCH_KINDS];
} DepthFigures;

/* Deepens each position for the figures' seconds, on one thread. */
bool depth_measure(DepthFigures *figures, Error *error);

/* Both writers of JSON add members to an open object. */
void depth_print(const DepthFigures *figures);
void depth_write_json(Json *json, const DepthFigures *figures);

enum { RACE_MOST_RUNNERS = 4 };

typedef struct {
    char name[24];
    double seconds;
    uint64_t nodes;
} RaceRunner;

/* The last runner is the baseline. */
typedef struct {
    int count;
    RaceRunner runners[RACE_MOST_RUNNERS];
} Race;

/* The engine full-width on the line count, and textbook alpha-beta, over the 15 opening classes. */
bool race_to_depth(int depth, Race *race, Error *error);

/* The engine as it plays, with each of this machine's kernels. Fails if their nodes differ. */
bool race_kernels(Race *race, Error *error);

/* The solver on `threads` threads and on one. Fails if they differ on a value. */
bool race_threads(const GameState *states, int count, int threads, Race *race, Error *error);

/* The nodes of some fixed searches. It changes with the search, and with nothing else. */
bool race_signature(uint64_t *nodes, Error *error);

void race_print(const Race *race);
void race_write_json(Json *json, const Race *race);

static inline double bench_per_second(double nodes, double seconds) {
    return nodes / (seconds > 1e-9 ? seconds : 1e-9);
}

#endif
