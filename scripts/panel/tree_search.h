/* Monte Carlo tree search (UCT) as a good student writes it. Unlike the `mcts` reference player's,
 * its playouts take a win and never hand one over while they have a choice. */
#ifndef PANEL_TREE_SEARCH_H
#define PANEL_TREE_SEARCH_H

#include "agent/board/board.h"
#include "common/base/memory.h"

typedef struct {
    int cell;     /* the most visited move */
    float chance; /* its mean points */
    float visits[GRID_CELLS];
} TreeChoice;

/* The board must have a safe move. Once the memory is full the tree stops growing, and the playouts
 * go on. */
TreeChoice tree_search_choose(const Memory *memory, const Board *board, int playouts,
                              Random *random);

#endif
