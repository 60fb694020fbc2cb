/* The small games' search as an analyst. It uses one thread. */
#ifndef AGENT_ANALYSIS_SMALL_ANALYST_H
#define AGENT_ANALYSIS_SMALL_ANALYST_H

#include "agent/analysis/analyst.h"
#include "agent/search/settings.h"

Analyst *small_analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
