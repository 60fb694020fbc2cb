/* An O that tests the book: it steers for the position where X, out of book moves, has the most
 * left to prove. */
#ifndef PANEL_DEFENDER_H
#define PANEL_DEFENDER_H

#include "agent/board/board.h"

typedef struct {
    int cell;   /* GRID_CELLS if no move is safe */
    float cost; /* of X's dearest proof after it, as the solver's guide guesses */
} Defence;

/* Looks through all of the built-in book under the position. */
Defence defender_choose(const Board *board);

#endif
