/* Wins that leave the opponent at most one safe move at every turn. Half the positions of a proof
 * have one, and finding it is exact and cheaper than a guess. */
#ifndef AGENT_SOLVER_FORCING_H
#define AGENT_SOLVER_FORCING_H

#include "agent/board/board.h"

/* The first move of such a win, or GRID_CELLS. The mover must not be able to win at once. */
int forcing_win(const Board *board, unsigned safe_moves);

#endif
