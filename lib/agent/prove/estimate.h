/* What a proof would cost, from random lines of it (Knuth's estimator of the size of a tree).
 *
 * A line follows the prover's choices for X down to a leaf, and draws each of O's replies as often
 * as it costs. The work on a position, divided by the chance of reaching it, stands for all the
 * positions at its depth. The mean is unbiased, but for transpositions and for turning back. */
#ifndef AGENT_PROVE_ESTIMATE_H
#define AGENT_PROVE_ESTIMATE_H

#include "agent/book/book.h"
#include "agent/solver/solver_pool.h"

typedef struct {
    BookPosition opening; /* O is to move */
    double leaf_nodes;
    uint64_t seed;
    int wanted_lines;

    /* Kept up to date under the pool's lock. */
    int lines;
    int failed_lines; /* without a win for X, so that the prover would have to turn back */
    double cpu_seconds, squared_cpu_seconds, leaves; /* sums over the lines */
} Estimate;

/* Samples until it has the wanted lines or the pool's budget is spent. */
void estimate_sample(Estimate *estimate, SolverPool *pool);

/* Half the width of the 95% interval of the mean CPU time. Needs two lines. */
double estimate_margin(const Estimate *estimate);

#endif
