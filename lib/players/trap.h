/* The choice of move in a position that is proven lost.
 *
 * The slowest loss is often easy to see through. A trap is a move after which the replies that
 * look best to a line-counting opponent throw the win away. */
#ifndef PLAYERS_TRAP_H
#define PLAYERS_TRAP_H

#include "engine/engine.h"

typedef struct {
    Engine *judge; /* says what a reply is really worth */
    Engine *model; /* on the line count alone: says how a reply looks to the opponent */
    Budget budget;
    uint64_t nodes; /* for the judge in all; not 0 */
} Trapper;

/* The safe move with the best chance of a mistake, or GRID_CELLS if the budget ends first. */
int trap_choose(const Trapper *trapper, const Board *board);

#endif
