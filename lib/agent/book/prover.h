/* Proves that X wins from a position too large for one search.
 *
 * The prover picks X's move by forecast and splits the position into O's replies, again and again,
 * until the solver can settle each alone. Every result is a book entry, and a position that has one
 * is never worked on again: that is how a proof resumes, and how it shares transpositions. */
#ifndef AGENT_BOOK_PROVER_H
#define AGENT_BOOK_PROVER_H

#include "agent/book/book.h"
#include "agent/solver/solver.h"
#include "common/base/random.h"

typedef enum {
    PROOF_DONE,
    PROOF_FAILED,    /* X has no win */
    PROOF_ELSEWHERE, /* all that is left belongs to other shards */
    PROOF_TOO_DEAR,  /* inside the prover only: another move of X's now looks better */
    PROOF_STOPPED    /* by the budget or by `record` */
} ProofStatus;

typedef struct {
    Solver *solver;
    const Book *known;
    /* Must add the entry to `known`. False stops the proof. */
    bool (*record)(void *context, const BookEntry *entry);
    void *context;
    Budget budget;
    double leaf_nodes; /* what the solver should take for one position */
    int shard;         /* from 1 */
    int shard_count;

    /* Kept up to date. */
    float dear_cost;   /* with PROOF_TOO_DEAR */
    double share_done; /* by forecast; other shards' positions count as done */
    uint64_t nodes;
} Prover;

/* O must be to move. */
ProofStatus prover_prove(Prover *prover, const BookPosition *opening);

/* What a whole proof would take, if it were all like one line of it. */
typedef struct {
    double seconds;
    double leaves;
    bool failed; /* the line ended without a win for X, so the prover would have to turn back */
} ProofSample;

/* Follows one random line down to a leaf and solves that. The mean of many samples is unbiased, but
 * for transpositions and for turning back. Records nothing. */
ProofSample prover_sample(Prover *prover, const BookPosition *opening, Random *random);

#endif
