/* Exact values of nine-board positions, on several threads. */
#ifndef AGENT_SOLVER_SOLVER_H
#define AGENT_SOLVER_SOLVER_H

#include "agent/forcing/tape.h"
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
    uint64_t reach;  /* gives up as soon as the proof looks larger than this many nodes; 0 never */
    bool only_win;   /* looks for the mover's win, and for no other value */
    bool one_thread; /* starts no others, and so waits for none */
} SolverLimits;

typedef struct Solver Solver;

/* NULL and an error when memory runs out. */
Solver *solver_create(int threads, size_t table_bytes, Error *error);
void solver_destroy(Solver *solver);

/* Forgets all earlier calls. */
void solver_clear(Solver *solver);

/* The first thread's guide, for forecasts between calls. */
const Network *solver_guide(const Solver *solver);

/* The board must have a legal move. What was learned is kept for later calls. */
Solution solver_solve(Solver *solver, const Board *board, const SolverLimits *limits);

/* Proves that the side to move loses, on one thread, and writes the proof for a checker. The value
 * is a loss, or unknown if that is false or the budget ends. */
Solution solver_certify(Solver *solver, const Board *board, Budget budget, Tape *tape, FILE *out);

#endif
