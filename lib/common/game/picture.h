/* What is on each square of a position, for pages, which know no game's rules. */
#ifndef COMMON_GAME_PICTURE_H
#define COMMON_GAME_PICTURE_H

#include "common/game/game.h"

enum { PICTURE_MAX_SQUARES = 9 * 16 };

/* Bits of a square; lib/web/board.js has the same. A mark's or threat's bit shifts by its Side. */
enum { SQUARE_MARK = 1, SQUARE_THREAT = 4, SQUARE_IN_LINE = 16 };

typedef struct {
    int active_board; /* -1 once the game is over */
    uint8_t squares[PICTURE_MAX_SQUARES];
} Picture;

/* A side's threats are the squares on which it would win, if it were to move on that board. */
Picture picture_of(const Game *game, const GameState *state);

#endif
