/* Exact values of nine-board positions, on several threads. */
#ifndef AGENT_SOLVER_SOLVER_H
#define AGENT_SOLVER_SOLVER_H

#include "agent/network/network.h"
#include "agent/search/verdict.h"
#include "common/base/meter.h"

typedef struct {
    Value value; /* for the side to move; never a guess */
    int move;    /* that keeps a win or a draw */
    uint64_t nodes;
} Solution;

typedef struct {
    Budget budget;
    uint64_t nodes;  /* 0 for no limit */
    bool one_thread; /* starts no others, and so waits for none */
    bool if_likely;  /* gives up as soon as a proof looks too large for those limits */
} SolverLimits;

typedef struct Solver Solver;

/* NULL and an error when memory runs out. */
Solver *solver_create(int threads, size_t table_bytes, Error *error);
void solver_destroy(Solver *solver);

/* Replaces the built-in guide. The weights must outlive their use. */
void solver_use_guide(Solver *solver, const Weights *weights);

/* The first thread's guide, for forecasts between calls. */
Network *solver_guide(Solver *solver);

/* The board must have a legal move. What was learned is kept for later calls. */
Solution solver_solve(Solver *solver, const Board *board, const SolverLimits *limits);

#endif
