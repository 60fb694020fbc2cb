/* The rules of tic-tac-toe.
 *
 * A move is a cell, 0 to 8, written `a` to `i`; `5` and `(mark e)` are read as `e`. The marks are
 * on board 0. */
#ifndef GAME_TICTACTOE_H
#define GAME_TICTACTOE_H

#include "game/game.h"

extern const Game TICTACTOE;

#endif
