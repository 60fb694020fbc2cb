/* The nine-board engine and solver as an analyst. */
#ifndef AGENT_ANALYSIS_NINEBOARD_ANALYST_H
#define AGENT_ANALYSIS_NINEBOARD_ANALYST_H

#include "agent/analysis/analyst.h"
#include "agent/search/settings.h"

/* NULL and an error when memory runs out. */
Analyst *nineboard_analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
