/* The nine-board engine and the solver together, within one allowance of memory. */
#ifndef AGENT_ANALYSIS_TOOLKIT_H
#define AGENT_ANALYSIS_TOOLKIT_H

#include "agent/search/engine.h"
#include "agent/solver/solver.h"

typedef struct {
    Engine *engine;
    Solver *solver;
} Toolkit;

/* There is nothing to destroy after a failure. */
bool toolkit_create(Toolkit *toolkit, const EngineSettings *settings, Error *error);

/* Either member may be NULL. */
void toolkit_destroy(Toolkit *toolkit);

/* What the book knows or else the solver finds. */
Verdict toolkit_solve(Toolkit *toolkit, const GameState *state, const SolverLimits *limits);

Verdict toolkit_verdict(const EngineResult *result);

#endif
