/* Any game's board, drawn for a terminal. Nothing in it depends on colour alone. */
#ifndef SERVT_REFEREE_BOARD_H
#define SERVT_REFEREE_BOARD_H

#include "common/game/position.h"

typedef struct {
    bool colour;
    bool unicode;
} BoardStyle;

/* From NO_COLOR, TERM and the locale's variables. */
BoardStyle board_style_from_environment(void);

/* Frames the board to play in and names its free cells. Brackets the last move, or the line that
 * it made. */
void board_draw(FILE *out, const Position *position, BoardStyle style);

/* A side's letter, in its colour. */
void board_write_side(FILE *out, Side side, BoardStyle style);

#endif
