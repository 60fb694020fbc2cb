/* Monte Carlo tree search (UCT) as a good student writes it. Unlike the `mcts` reference player's,
 * its playouts take a win and never hand one over while they have a choice. */
#ifndef PANEL_TREE_SEARCH_H
#define PANEL_TREE_SEARCH_H

#include "agent/board/board.h"
#include "common/base/memory.h"

/* Returns the most visited move, and sets each safe move's visits. There must be one. Once the
 * memory is full the tree stops growing, and the playouts go on. */
int tree_search_move(const Memory *memory, const Board *board, int playouts, Random *random,
                     float visits[GRID_CELLS]);

#endif
