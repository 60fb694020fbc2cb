/* Proves that X wins from a position too large for one search.
 *
 * The prover picks X's move by forecast and splits the position into O's replies, again and again,
 * until the solver can settle each alone. Every result is a book entry, and a position that has one
 * is never worked on again: that is how a proof resumes, and how it shares transpositions.
 *
 * The open part of the proof is an AND/OR tree that all threads share. A thread that wants work
 * takes the lock, walks down from the opening to the first position that no other thread has, and
 * solves that or forecasts X's moves there. On the way it draws the conclusions from what has been
 * found since. */
#ifndef AGENT_PROVE_PROVER_H
#define AGENT_PROVE_PROVER_H

#include "agent/book/book.h"
#include "agent/solver/solver_pool.h"

typedef enum {
    PROOF_OPEN, /* as the end of a proof: stopped by the budget or by an error */
    PROOF_DONE,
    PROOF_FAILED,    /* X has no win */
    PROOF_ELSEWHERE, /* all that is left belongs to other shards */
    PROOF_TOO_DEAR   /* inside the prover only: another move of X's now looks better */
} ProofStatus;

typedef struct {
    SolverPool *pool;
    Book *known;
    /* Must add the entry to `known`. Called with the pool's lock held. */
    bool (*record)(void *context, const BookEntry *entry, Error *error);
    void *context;
    double leaf_nodes; /* what the solver should take for one position */
    int shard;         /* from 1 */
    int shard_count;

    /* Of the latest proof, kept up to date under the pool's lock. */
    double share_done; /* by forecast; other shards' positions count as done */
    uint64_t nodes;
    bool broken; /* `record` failed, or memory ran out */
    Error error; /* if broken */
} Prover;

/* O must be to move. */
ProofStatus prover_prove(Prover *prover, const BookPosition *opening);

#endif
