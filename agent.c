/* The agent: plays through a referee, and answers questions about positions. */
#include "cli/agent/commands.h"

static const Command *const COMMANDS[] = {
    &AGENT_SOLVE,   /* the exact value of a position */
    &AGENT_ANALYSE, /* every move, ever deeper */
    &AGENT_REVIEW,  /* the mistakes of a game */
    &AGENT_FACTS,   /* General Game Playing terms */
    &AGENT_PERFT,   /* counts move sequences */
    &AGENT_PLAY,    /* without a subcommand; stays last */
};

int main(int argc, char **argv) {
    (void)argc;
    return command_dispatch("agent", COMMANDS, argv);
}
