#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/game/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: agent perft [--game NAME] POSITION DEPTH\n"
    "\n"
    "Prints the number of move sequences of length DEPTH, to check another program's rules\n"
    "against. A finished game is not extended.\n"
    "\n" OPTIONS_GAME_HELP "\n"
    "Examples:\n"
    "  agent perft 55 6\n"
    "  agent perft --game moxie start 5\n";

typedef struct {
    const char *position;
    int depth;
} PerftOperands;

static void take_operand(Args *args, void *context) {
    PerftOperands *operands = context;
    if (operands->position != NULL && operands->depth < 0 && strncmp(*args->next, "--", 2) != 0) {
        operands->depth = (int)args_integer_operand(args, "DEPTH", 0, OPTIONS_MAX_DEPTH);
    } else {
        options_take_operand(args, &operands->position);
    }
}

static int run(Args *args) {
    const Game *game = registry_default();
    PerftOperands operands = {.depth = -1};
    const Option options[] = {
        option_game(&game),
        option_operands(take_operand, &operands),
    };
    args_parse(args, options);
    if (operands.depth < 0) {
        args_misuse(args, "a position and a depth are needed");
    }
    Position position;
    options_read_position(args, game, operands.position, &position);
    printf("%" PRIu64 "\n", perft_count(game, &position.state, operands.depth));
    return EXIT_SUCCESS;
}

const Command AGENT_PERFT = {"perft", HELP, run};
