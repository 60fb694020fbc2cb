/* Has the independent checker play out a book's end positions, with the solver as its adviser. */
#ifndef AGENT_BOOK_VERIFIER_H
#define AGENT_BOOK_VERIFIER_H

#include "agent/book/solver_pool.h"

typedef struct {
    char *const *lines; /* each an end position's digits, and then the book's move */
    int count;

    /* Kept up to date under the pool's lock. */
    int passed;
    uint64_t games;             /* that the checker played to X's win */
    uint64_t nodes;             /* that the solver took to advise it */
    uint64_t most_nodes_a_move; /* which is the most that the agent would need in a game */
    double longest_seconds;     /* for one end position */
} Verifier;

/* Each thread takes one end position at a time. The error names the first that does not pass. */
bool verifier_check(Verifier *verifier, SolverPool *pool, Error *error);

#endif
