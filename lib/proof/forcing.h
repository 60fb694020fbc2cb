/* Wins that leave the opponent at most one safe move at every turn. Half the positions of a proof
 * have one, and finding it is exact and cheaper than a guess. */
#ifndef PROOF_FORCING_H
#define PROOF_FORCING_H

#include "engine/board.h"

/* The first move of such a win, or GRID_CELLS. The mover must not be able to win at once. */
int forcing_win(const Board *board, unsigned safe_moves);

#endif
