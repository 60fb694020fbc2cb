/* Chooses a subcommand. */
#ifndef COMMON_CLI_COMMAND_H
#define COMMON_CLI_COMMAND_H

#include "common/cli/args.h"

typedef struct {
    const char *name; /* NULL for what the program does without a subcommand */
    const char *help;
    int (*run)(Args *args); /* returns the exit status */
} Command;

/* Runs the command that `argv` names. `commands` ends with the one whose name is NULL. */
int command_dispatch(const char *program, const Command *const commands[], char **argv);

/* How this program was started: argv[0]. */
const char *command_program_path(void);

#endif
