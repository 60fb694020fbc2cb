/* Everything that defines the marking of a class. docs/marking.md describes the output folder. */
#ifndef SERVT_MARK_MARKING_H
#define SERVT_MARK_MARKING_H

#include "servt/mark/submissions.h"
#include "servt/match/match.h"

enum { MARKING_MAX_OPPONENTS = 32 };

typedef struct {
    Submissions submissions;
    const char *out;

    /* The same for every submission. */
    Entrants opponents;
    Openings openings;
    int rounds;
    Terms terms;
    uint64_t seed;
    double connect_seconds, build_seconds, check_budget;
    int max_megabytes;
    char *wrap; /* from wrap_prepare(), or "" */

    /* These change no result. */
    int jobs;
    int shard, shards;
    bool retry; /* Whatever is not `ok` starts afresh. */
} Marking;

/* That each submission plays against each opponent. */
static inline long marking_games(const Marking *marking) {
    return 2L * marking->openings.count * marking->rounds;
}

#endif
