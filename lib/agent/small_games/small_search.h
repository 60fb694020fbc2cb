/* Iterative-deepening alpha-beta with a transposition table, for any game small enough to be
 * searched through the game interface. Depth is counted in turns, and nothing is pruned by guess.
 */
#ifndef AGENT_SMALL_GAMES_SMALL_SEARCH_H
#define AGENT_SMALL_GAMES_SMALL_SEARCH_H

#include "agent/search/verdict.h"
#include "common/base/meter.h"

enum { SMALL_SEARCH_MAX_DEPTH = 80 };

typedef struct SmallSearch SmallSearch;

SmallSearch *small_search_create(const Game *game, int hash_mb, Error *error);
void small_search_destroy(SmallSearch *search);

/* Forgets all earlier searches. */
void small_search_clear(SmallSearch *search);

/* Deepens to `depth`, or until the meter stops, or until the value is proven and with it the
 * quickest win or the slowest loss. The first iteration always finishes, so there is a line. */
Verdict small_search_deepen(SmallSearch *search, const GameState *state, int depth, Meter *meter);

#endif
