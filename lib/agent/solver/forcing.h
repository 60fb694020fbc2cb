/* The forcing search: finds wins in which the defender never has a real choice.
 *
 * A move is forcing if it leaves the defender only one safe reply, as a check can in chess. The
 * attacker knows what that reply will be, so the search is a walk along single lines of play, which
 * succeeds when the defender has no safe reply at all. Few moves are forcing, so it takes a few
 * steps on average, needs no table and no guess, and is exact. Half the positions of a proof have
 * such a win.
 *
 * The wide search allows one more move on the way, with two safe replies, if both then lose to a
 * forcing win. That halves the positions which need a guess. */
#ifndef AGENT_SOLVER_FORCING_H
#define AGENT_SOLVER_FORCING_H

#include "agent/board/endgame_board.h"

/* Each returns the first move of a win, or GRID_CELLS. The mover must not be able to win at once.
 * An EndgameBoard is changed during the search, and restored. */
int forcing_win(const Board *board);
int forcing_search(EndgameBoard *board, Nibbles safe_moves);
int forcing_search_wide(EndgameBoard *board, Nibbles safe_moves);

#endif
