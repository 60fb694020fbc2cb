/* The forcing search: finds wins in which the defender has little choice.
 *
 * A move is forcing if it leaves the defender only one safe reply, as a check can in chess. The
 * attacker knows what that reply will be, so the search is a walk along single lines of play, which
 * succeeds when the defender has no safe reply at all. Few moves are forcing and most of them win,
 * so it needs no table and no guess. What it finds is exact, but it does not find every win.
 *
 * With an allowance, the search may also play moves that leave two or three replies, all of which
 * it must then beat. Each such move has a price, and a line may not spend more than the allowance.
 * A reply that blocks a threat and points at its own board is not counted, but is beaten too. */
#ifndef AGENT_FORCING_FORCING_H
#define AGENT_FORCING_FORCING_H

#include "agent/board/endgame_board.h"
#include "agent/forcing/tape.h"

/* The networks are trained to these. */
enum {
    FORCING_LOW_PRICE = 1,  /* of a threat that leaves two replies */
    FORCING_HIGH_PRICE = 3, /* of a threat that leaves three, or another move that leaves two */
    FORCING_ALLOWANCE = 8   /* what a line may usually spend */
};

/* The first move of a win, or GRID_CELLS. The attacker must not be able to win at once. The board
 * is changed during the search, and restored. */
int forcing_search(EndgameBoard *board, int allowance);

/* The same with the usual allowance. It adds the proof that follows a winning move to the tape. */
int forcing_record(EndgameBoard *board, Tape *tape);

/* The same for the side to move, with no tape. Needs `endgame_board_init`. */
int forcing_win(const Board *board);

#endif
