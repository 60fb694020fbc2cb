/* Which moves give an opponent the most chances to go wrong, while nothing is proven.
 *
 * Most agents count lines, and so err in the same direction: they like what the line count likes,
 * even where the network knows better. A few moves against such an opponent are played out. */
#ifndef AGENT_PLAYERS_LURE_H
#define AGENT_PLAYERS_LURE_H

#include "agent/search/eval.h"

/* Gives each safe move a bonus for the search, after `replies` moves of the opponent. Returns the
 * nodes spent: about 70 for one reply and 2,000 for two. The evaluator must have a network. */
uint64_t lure_rate_moves(Evaluator *evaluator, const Board *board, int replies,
                         int bonus[GRID_CELLS]);

#endif
