/* Tries every suspect against an entrant's moves, and picks one out only if it alone fits.
 * docs/mistakes.md gives the method. */
#ifndef AGENT_DIAGNOSIS_LINEUP_H
#define AGENT_DIAGNOSIS_LINEUP_H

#include "agent/diagnosis/sight.h"
#include "agent/diagnosis/suspect.h"

enum { LINEUP_DEPTH = 4 }; /* the most moves for which a bug is acted out */

typedef struct {
    Suspect suspect;
    int depth;       /* to which it is acted out */
    double cost;     /* the log of the number of suspects like it, of which one may fit by chance */
    double evidence; /* the log-likelihood ratio against its habits, less that cost */
} Culprit;

/* Within how many moves its errors are put down to the culprit. */
static inline int culprit_reach(const Culprit *culprit) {
    return culprit->suspect.pair_worth != 0 ? 2 : culprit->depth;
}

/* False if no suspect is singled out. */
bool lineup_identify(const Evidence *evidence, Culprit *culprit);

/* Whether a search with that bug could have played the decision's move. */
bool culprit_explains(const Culprit *culprit, const Gradebook *gradebook, const Decision *decision);

/* For how many of the errors within `depth` moves that is so. */
int culprit_count_explained(const Culprit *culprit, const Gradebook *gradebook, int depth);

#endif
