/* The rules of Nine-Board Tic-Tac-Toe.
 *
 * A move is a cell, 0 to 8, written 1 to 9. The first move of all names X's first board and places
 * no mark, so a position's digits are exactly its moves. `focus` is the board to play in, `turns`
 * the number of marks, and `last_square` is 9 * board + cell. */
#ifndef COMMON_GAME_NINEBOARD_H
#define COMMON_GAME_NINEBOARD_H

#include "common/game/game.h"

extern const Game NINEBOARD;

/* The position with one symmetry applied to its boards and cells together. */
GameState nineboard_transform(const GameState *state, int symmetry);

/* The symmetry whose image of this position is the one that `canonical_hash` stands for. */
int nineboard_canonical_symmetry(const GameState *state);

#endif
