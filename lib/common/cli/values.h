/* Option values that both programs take. A bad one ends the program, as in common/cli/args.h. */
#ifndef COMMON_CLI_VALUES_H
#define COMMON_CLI_VALUES_H

#include "common/cli/args.h"
#include "common/game/game.h"
#include "common/protocol/clock.h"

/* Takes INITIAL and PERMOVE. */
TimeControl values_clock(Args *args);

/* Takes a game's name. */
const Game *values_game(Args *args);

#endif
