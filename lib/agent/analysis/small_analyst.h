/* The small games' search as an analyst. It has no book, and uses one thread. */
#ifndef AGENT_ANALYSIS_SMALL_ANALYST_H
#define AGENT_ANALYSIS_SMALL_ANALYST_H

#include "agent/analysis/analyst.h"

/* NULL and an error when memory runs out. */
Analyst *small_analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
