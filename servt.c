/* The referee: single games, matches, and reports on them. */
#include "servt/cli/commands.h"

static const Command *const COMMANDS[] = {
    &SERVT_MATCH,   /* plays many games */
    &SERVT_REPORT,  /* on their results */
    &SERVT_CHECK,   /* tests one agent */
    &SERVT_ASK,     /* for its move in one position */
    &SERVT_MARK,    /* marks a class */
    &SERVT_SANDBOX, /* seals a command in */
    &SERVT_PLAY,    /* without a subcommand; stays last */
};

int main(int argc, char **argv) {
    (void)argc;
    return command_dispatch("servt", COMMANDS, argv);
}
