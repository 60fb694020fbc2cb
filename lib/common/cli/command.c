#include "common/cli/command.h"

#include "common/base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char *program_path = "";

const char *command_program_path(void) {
    return program_path;
}

static const Command *find(const Command *const commands[], const char *word) {
    while ((*commands)->name != NULL && (word == NULL || strcmp((*commands)->name, word) != 0)) {
        commands++;
    }
    return *commands;
}

int command_dispatch(const char *program, const Command *const commands[], char **argv) {
    program_path = argv[0];
    const Command *command = find(commands, argv[1]);
    Args args = {.command = program, .help = command->help, .next = argv + 1};
    static char full_name[64];
    if (command->name != NULL) {
        snprintf(full_name, sizeof full_name, "%s %s", program, command->name);
        args.command = full_name;
        args.next++;
    } else if (argv[1] != NULL && argv[1][0] != '-') {
        args_misuse(&args, "unknown subcommand '%s'", argv[1]);
    }
    error_name_command(args.command);
    int status = command->run(&args);
    if (fflush(stdout) != 0) {
        args_fail(&args, "cannot write the output: %s", strerror(errno));
    }
    return status;
}
