/* The choice of move in a position that is proven lost.
 *
 * The slowest loss is often easy to see through. A trap is a move after which the replies that look
 * best to a line-counting opponent throw the win away. It shares the budget among all replies,
 * which is too shallow for a position that may still be saved: there, see lure.h. */
#ifndef AGENT_PLAYERS_TRAP_H
#define AGENT_PLAYERS_TRAP_H

#include "agent/search/engine.h"

typedef struct {
    Engine *judge; /* says what a position is really worth */
    Engine *model; /* on the line count alone: says how a reply looks to the opponent */
    Budget budget;
    uint64_t nodes; /* for the judge in all; 0 for no limit */
} Trapper;

/* One of the safe moves, or GRID_CELLS if the budget ends first. */
int trap_choose(const Trapper *trapper, const Board *board);

#endif
