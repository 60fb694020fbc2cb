/* Play against a fallible opponent, for positions that best play would lose.
 *
 * The model is a network that has learned from games against such opponents. For a position with
 * the opponent to move, it gives the odds of each reply, and by how many logits the opponent does
 * better there than our search expects. */
#ifndef AGENT_PLAYERS_OPPONENT_MODEL_H
#define AGENT_PLAYERS_OPPONENT_MODEL_H

#include "agent/search/engine.h"

/* A lure is a move that gives the opponent chances to go wrong. This gives each safe move a bonus
 * for the search, and returns the nodes that it took: usually about `effort`, and never three
 * times that. The more it has, the deeper the mistakes that it sees. */
uint64_t opponent_rate_lures(Engine *engine, const Board *board, const Budget *budget,
                             double effort, int bonus[GRID_CELLS]);

#endif
