/* Option values that both programs take. A bad one ends the program, as in cli/args.h. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/args.h"
#include "game/game.h"
#include "protocol/clock.h"

/* Takes INITIAL and PERMOVE. */
TimeControl values_clock(Args *args);

/* Takes a game's name. */
const Game *values_game(Args *args);

#endif
