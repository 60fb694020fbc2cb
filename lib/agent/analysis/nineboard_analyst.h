/* The analyst of nine-board: alpha-beta, the book and the solver, in one allowance of memory. */
#ifndef AGENT_ANALYSIS_NINEBOARD_ANALYST_H
#define AGENT_ANALYSIS_NINEBOARD_ANALYST_H

#include "agent/analysis/analyst.h"
#include "agent/search/engine.h"
#include "agent/solver/solver.h"

/* Callers that need finer limits than an Analyst's may use the two searches directly. */
typedef struct {
    Analyst base;
    Engine *engine;
    Solver *solver;
} NineboardAnalyst;

/* NULL and an error when memory runs out. */
NineboardAnalyst *nineboard_analyst_create(const EngineSettings *settings, Error *error);
void nineboard_analyst_destroy(NineboardAnalyst *analyst);

#endif
