/* The one interface through which solve, analyse and review question a game's search. */
#ifndef AGENT_ANALYSIS_ANALYST_H
#define AGENT_ANALYSIS_ANALYST_H

#include "agent/search/settings.h"
#include "agent/search/verdict.h"
#include "common/base/meter.h"

/* The state is of an unfinished game, past its dealt moves. Tables are kept between calls. */
typedef struct Analyst Analyst;
struct Analyst {
    /* The exact value, or VALUE_UNKNOWN when the budget ends first. */
    Verdict (*solve)(Analyst *analyst, const GameState *state, const Budget *budget);
    /* Deepens to `depth`, or until the value is proven or the budget ends. */
    Verdict (*estimate)(Analyst *analyst, const GameState *state, int depth, const Budget *budget);
    void (*destroy)(Analyst *analyst);
};

/* The game's own analyst, or else the small games' search. NULL and an error when memory runs out.
 */
Analyst *analyst_create(const Game *game, const EngineSettings *settings, Error *error);

#endif
