/* Tells a student's agent from a starter, by a few games against the random player. They count for
 * no mark. */
#ifndef SERVT_MARK_TRIAL_H
#define SERVT_MARK_TRIAL_H

#include "servt/mark/candidate.h"

/* What the games so far say. Zeroed, it has seen none. */
typedef struct {
    int games, moves, slow_moves, first_cells, timeouts;
    /* Log-likelihood ratios of a player that looks ahead to one that plays at random: from the
     * wins that it could take, and from the wins that it could avoid handing over. */
    double takes_wins, keeps_safe;
    Cause cause;                 /* of its last forfeit... */
    char note[RECORD_NOTE_TEXT]; /* ...and the note on it, or "" */
} Evidence;

void trial_add_game(Evidence *evidence, const ResultRow *row, Side side);

/* MANNER_UNTRIED while it takes more games to tell. */
Manner trial_verdict(const Evidence *evidence);

/* Records the candidate's manner, or holds it, unless wait_stop() comes first. False if the machine
 * failed. Games that it has played already, as `player`, count as evidence. */
bool trial_run(const Candidate *candidate, const Marking *marking, const Override *override,
               const char *player, Error *error);

#endif
