/* Counting move sequences, the usual check of a game's rules. */
#ifndef COMMON_GAME_PERFT_H
#define COMMON_GAME_PERFT_H

#include "common/game/game.h"

/* The number of sequences of `depth` legal moves. A finished game is not extended. */
uint64_t perft_count(const Game *game, const GameState *state, int depth);

#endif
