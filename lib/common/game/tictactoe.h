/* The rules of tic-tac-toe.
 *
 * A move is a cell, 0 to 8, written `a` to `i`; `5` and `(mark e)` are read as `e`. The marks are
 * on board 0. */
#ifndef COMMON_GAME_TICTACTOE_H
#define COMMON_GAME_TICTACTOE_H

#include "common/game/game.h"

extern const Game TICTACTOE;

#endif
