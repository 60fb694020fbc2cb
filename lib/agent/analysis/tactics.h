/* Forced wins of a few moves in nine-board, with their exact lengths.
 *
 * The solver says who wins but not how soon, and alpha-beta reduces moves. This search is full
 * width, so it finds just what a correct search of that depth must find. Lengths count the moves of
 * both sides: a win is an odd number of moves away, and a loss an even number. */
#ifndef AGENT_ANALYSIS_TACTICS_H
#define AGENT_ANALYSIS_TACTICS_H

#include "agent/search/verdict.h"
#include "common/game/grid.h"

enum { TACTICS_HORIZON = 10 };

/* The state is of an unfinished game past its dealt moves, and the move is legal. */

/* N if the move wins in N, -N if it loses in N, and 0 if neither is forced within `horizon`. */
int tactics_result(const GameState *state, Move move, int horizon);

/* The verdict on a move with that result, not 0. Its line is the quickest win against the longest
 * defence. */
Verdict tactics_verdict(const GameState *state, Move move, int result);

/* Gives a move's short win or loss its exact length and its whole line, which a proof lacks. The
 * verdict's line starts with the move. In another game it has both already, and stays as it is. */
void tactics_sharpen(const Game *game, const GameState *state, Verdict *verdict);

#endif
