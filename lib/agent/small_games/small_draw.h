/* Proves draws in games that can go round in circles, where deepening alone never reaches the end.
 *
 * The proof is a closed set of positions. In each, every move loses, ends in a draw or stays in the
 * set, and at least one does not lose. So neither side can force a win from any of them. */
#ifndef AGENT_SMALL_GAMES_SMALL_DRAW_H
#define AGENT_SMALL_GAMES_SMALL_DRAW_H

#include "agent/small_games/small_search.h"

/* A move that keeps a proven draw. NO_MOVE if the position is no draw, the set grows too large, or
 * the meter stops. */
Move small_draw_prove(SmallSearch *search, const Game *game, const GameState *state, Meter *meter);

#endif
