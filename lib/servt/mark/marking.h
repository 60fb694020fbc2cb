/* Everything that defines the marking of a class. docs/marking.md describes the output folder. */
#ifndef SERVT_MARK_MARKING_H
#define SERVT_MARK_MARKING_H

#include "common/base/memory.h"
#include "servt/mark/folder.h"
#include "servt/mark/submissions.h"
#include "servt/match/match.h"

enum { MARKING_MAX_OPPONENTS = 32 };

typedef struct {
    Submissions submissions;
    const char *out;

    /* The same for every submission. */
    Entrants opponents;
    bool outgrew_old_games[MARKING_MAX_OPPONENTS]; /* see mark/opponents.h */
    Openings openings;
    int rounds;
    Terms terms;
    uint64_t seed;
    double connect_seconds, build_seconds, check_budget;
    int max_megabytes;
    char *wrap; /* the teacher's, or "" */

    /* These change no result. */
    char *confinement;      /* what goes before each build and agent, or "" (mark/wrap.h) */
    bool is_sealed;         /* That is our sandbox, by default or through `wrap`. */
    char scratch[PATH_MAX]; /* a folder for what lasts only as long as a game */
    int jobs;
    int shard, shards;
    bool retry; /* Whatever is not `ok` starts afresh. */
} Marking;

/* That each submission plays against each opponent. */
static inline long marking_games(const Marking *marking) {
    return 2L * marking->openings.count * marking->rounds;
}

static inline int64_t marking_max_bytes(const Marking *marking) {
    return (int64_t)marking->max_megabytes * MEGABYTE;
}

/* For an agent's Launch. The sandbox makes a fresh copy of its own for each game. */
static inline const char *marking_scratch(const Marking *marking) {
    return marking->is_sealed ? NULL : marking->scratch;
}

/* The folder of all the work on one submission. Returns `path`. */
static inline char *marking_work(const Marking *marking, const Submission *submission,
                                 char path[PATH_MAX]) {
    return path_format(path, "%s/work/%s", marking->out, submission->label);
}

#endif
