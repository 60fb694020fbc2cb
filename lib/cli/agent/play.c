#include "cli/agent/commands.h"

#include <stddef.h>

static int run(Args *args) {
    if (args_more(args)) {
        args_reject(args);
    }
    args_misuse(args, "a subcommand is needed");
}

const Command AGENT_PLAY = {NULL, "usage: agent perft POSITION DEPTH\n", run};
