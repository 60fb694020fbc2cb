#include "common/game/perft.h"

#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/game/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: agent perft [--game NAME] POSITION DEPTH\n"
    "\n"
    "Prints the number of move sequences of length DEPTH, to check another program's rules\n"
    "against. A finished game is not extended.\n"
    "\n" OPTIONS_GAME_HELP "\n"
    "Examples:\n"
    "  agent perft 55 6\n"
    "  agent perft --game moxie start 5\n";

static int run(Args *args) {
    const Game *game = registry_default();
    const char *text = NULL;
    int depth = -1;
    while (args_more(args)) {
        if (options_take_game(args, &game)) {
            continue;
        }
        if (text != NULL && depth < 0 && (args->next[0][0] != '-' || args->next[0][1] != '-')) {
            args->option = "DEPTH";
            depth = (int)args_integer(args, 0, OPTIONS_MAX_DEPTH);
        } else {
            options_take_operand(args, &text);
        }
    }
    if (depth < 0) {
        args_misuse(args, "a position and a depth are needed");
    }
    Position position;
    options_read_position(args, game, text, &position);
    printf("%" PRIu64 "\n", perft_count(game, &position.state, depth));
    return EXIT_SUCCESS;
}

const Command AGENT_PERFT = {"perft", HELP, run};
