/* Moves and lines as a sentence names them. Each function returns `text`. */
#ifndef COMMON_GAME_PHRASE_H
#define COMMON_GAME_PHRASE_H

#include "common/game/game.h"

enum { PHRASE_TEXT = 96 };

/* Cells of a 3x3 board as "3-5-7". */
char *phrase_cells(unsigned cells, char text[PHRASE_TEXT]);

/* "board 3, cell 1" in nine-board, where a digit alone would not say where it is played. */
char *phrase_move(const Game *game, const GameState *state, Move move, char text[PHRASE_TEXT]);

/* The three in a row that ended a nine-board game, as "3-5-7 in board 1". NULL if there is none. */
char *phrase_triple(const Game *game, const GameState *end, char text[PHRASE_TEXT]);

#endif
