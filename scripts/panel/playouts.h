/* Games of random safe moves. Several run side by side, one in each lane of a vector, because they
 * take most of the time of training and measuring against a tree search. */
#ifndef PANEL_PLAYOUTS_H
#define PANEL_PLAYOUTS_H

#include "agent/board/board.h"

enum { PLAYOUT_LANES = 16 };

/* Each game starts with its own given moves, which must be safe, and goes on at random. */
typedef struct {
    uint16_t given[BOARD_SQUARES][PLAYOUT_LANES]; /* by ply, each as one bit; 0 after the last */
    uint16_t safe[BOARD_SQUARES][PLAYOUT_LANES];  /* the moves that there were to choose from */
    uint16_t half_points[PLAYOUT_LANES];          /* of the side that moved first */
} Playouts;

/* Fills `safe` and `half_points`. The board's mover must not be able to win at once. */
void playouts_run(Playouts *playouts, const Board *board, Random *random);

#endif
