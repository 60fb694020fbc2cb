/* The nine-board engine and solver as an analyst. */
#ifndef PROOF_NINEBOARD_ANALYST_H
#define PROOF_NINEBOARD_ANALYST_H

#include "engine/settings.h"
#include "proof/analyst.h"

/* NULL and an error when memory runs out. */
Analyst *nineboard_analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
