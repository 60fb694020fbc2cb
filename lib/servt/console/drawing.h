/* Any game's board, drawn for a terminal. Nothing in it depends on colour alone. */
#ifndef SERVT_CONSOLE_DRAWING_H
#define SERVT_CONSOLE_DRAWING_H

#include "common/base/terminal.h"
#include "common/game/position.h"

/* Frames the board to play in and names its free cells. Brackets the last move, or the line that
 * it made. */
void drawing_write_board(FILE *out, const Position *position, Terminal terminal);

/* A side's letter, in its colour. */
void drawing_write_side(FILE *out, Side side, Terminal terminal);

#endif
