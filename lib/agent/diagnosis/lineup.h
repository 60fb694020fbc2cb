/* Tries every suspect against an entrant's moves, and picks one out only if it alone fits.
 * docs/mistakes.md gives the method. */
#ifndef AGENT_DIAGNOSIS_LINEUP_H
#define AGENT_DIAGNOSIS_LINEUP_H

#include "agent/diagnosis/replica.h"
#include "agent/diagnosis/sight.h"

enum { LINEUP_DEPTH = 4 }; /* the most moves for which a bug is acted out */

typedef struct {
    Suspect suspect;
    int depth;       /* to which it is acted out */
    double cost;     /* the log of the number of suspects like it, of which one may fit by chance */
    double evidence; /* the log-likelihood ratio against its habits, less that cost */
    int reach;       /* Its errors within so many moves are put down to it. */
    bool is_replica; /* It is acted out with an evaluation... */
    ReplicaStyle style; /* ...in this style. */
} Culprit;

/* False if no suspect is singled out. */
bool lineup_identify(const Evidence *evidence, Culprit *culprit);

/* Whether a search with that bug could have played the decision's move. */
bool culprit_explains(const Culprit *culprit, const Gradebook *gradebook, const Decision *decision);

/* For how many of the errors within `depth` moves that is so. */
int culprit_count_explained(const Culprit *culprit, const Gradebook *gradebook, int depth);

#endif
