/* Has the solver write a certificate for each end position, and the checker read it. */
#ifndef AGENT_VERIFY_VERIFIER_H
#define AGENT_VERIFY_VERIFIER_H

#include "agent/book/strategy.h"
#include "agent/solver/solver_pool.h"

typedef struct {
    const Book *book;
    EntryList ends;
    FILE *out; /* if not NULL, the certificates go there unchecked, in any order */

    /* Kept up to date under the pool's lock. */
    bool *passed; /* by entry of the book; the caller's */
    int passed_count;
    uint64_t moves;         /* of X's, in the certificates */
    uint64_t nodes;         /* that the solver took to find them */
    double longest_seconds; /* for one end position */
} Verifier;

/* Each thread takes one end position at a time, until all have passed or the pool stops. The error
 * names the first that fails. */
bool verifier_check(Verifier *verifier, SolverPool *pool, Error *error);

#endif
