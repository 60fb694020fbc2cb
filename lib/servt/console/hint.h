/* A hint for a human, from a second of `agent analyse`. */
#ifndef SERVT_CONSOLE_HINT_H
#define SERVT_CONSOLE_HINT_H

#include "common/game/position.h"

/* Writes a line that names the best move found, and says whether its result is proven. */
bool hint_write(FILE *out, const Position *position, Error *error);

#endif
