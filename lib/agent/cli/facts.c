#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/game/registry.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: agent facts --game NAME POSITION\n"
    "\n"
    "Prints a position in the terms of the game's General Game Playing description: the true\n"
    "facts, each role's legal moves, whether it is terminal, the goals, and the cell view.\n"
    "Tic-tac-toe has such a description.\n"
    "\n"
    "Example:\n"
    "  agent facts --game tictactoe 'e 1 (mark c)'\n";

static int run(Args *args) {
    const Game *game = registry_default();
    const char *text = NULL;
    const Option options[] = {
        option_game(&game),
        option_one_operand(&text),
    };
    args_parse(args, options);
    if (game->describe == NULL) {
        args_misuse(args, "%s has no General Game Playing description", game->name);
    }
    Position position;
    options_read_position(args, game, text, &position);
    game->describe(&position.state, stdout);
    return EXIT_SUCCESS;
}

const Command AGENT_FACTS = {"facts", HELP, run};
