/* Races do the same work in several ways within one run, so that only the ratio matters. */
#ifndef AGENT_BENCH_RACE_H
#define AGENT_BENCH_RACE_H

#include "common/base/json.h"
#include "common/game/game.h"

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

/* The second adds members to an open object. */
void race_print(const Race *race);
void race_write_json(Json *json, const Race *race);

#endif
