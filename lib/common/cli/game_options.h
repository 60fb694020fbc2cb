/* The options that both programs take to say what is played. */
#ifndef COMMON_CLI_GAME_OPTIONS_H
#define COMMON_CLI_GAME_OPTIONS_H

#include "common/cli/args.h"
#include "common/game/game.h"
#include "common/protocol/clock.h"

/* --game NAME */
Option option_game(const Game **game);

/* -t INITIAL PERMOVE */
Option option_clock(TimeControl *clock);

#endif
