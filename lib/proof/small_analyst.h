/* The small games' search as an analyst. It uses one thread. */
#ifndef PROOF_SMALL_ANALYST_H
#define PROOF_SMALL_ANALYST_H

#include "engine/settings.h"
#include "proof/analyst.h"

Analyst *small_analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
