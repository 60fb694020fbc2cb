/* One finished game, as a results file holds it. The format is in docs/results-format.md. */
#ifndef COMMON_RESULTS_ROW_H
#define COMMON_RESULTS_ROW_H

#include "common/game/position.h"
#include "common/protocol/cause.h"

enum {
    RESULTS_VERSION = 1,
    RESULTS_MAX_NAME = 200,      /* bytes in an entrant's name */
    RESULTS_MAX_NOTE = 2000,     /* bytes of a note that are written */
    RESULTS_MAX_ROW = 256 * 1024 /* bytes in a row */
};

/* Only the names, outcome, cause and position are certain: a file made by hand may lack the rest.
 * Names and notes are UTF-8, but may hold control characters: escape them for a terminal. */
typedef struct {
    const char *names[2];     /* by Side; never empty, never equal */
    Outcome outcome;          /* never OUTCOME_NONE */
    Cause cause;              /* with a draw, CAUSE_NEVER_CONNECTED means that neither connected */
    const Position *position; /* the kind of game, and every legal move that was made */
    const char *match;        /* the match's fingerprint, or "" */
    long game;                /* its number in the match from 1, or 0 if unknown */
    long pair;                /* shared with the game of opposite colours; from 1, or 0 */
    int opening_length;       /* how many of position->moves the players did not choose */
    double clock_initial;     /* seconds, or 0 if unknown */
    double clock_permove;
    int time_count;        /* position->length - opening_length, or 0 if unknown */
    const double *seconds; /* seconds[i] was spent on position->moves[opening_length + i] */
    const char *note;      /* on a forfeit, or "" */
} ResultRow;

/* "x", "o" or "draw", as the file has it. */
const char *result_outcome_name(Outcome outcome);

#endif
