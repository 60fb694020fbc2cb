/* The referee's subcommands, each in the file of its name. */
#ifndef SERVT_CLI_COMMANDS_H
#define SERVT_CLI_COMMANDS_H

#include "common/cli/command.h"

extern const Command SERVT_MATCH;
extern const Command SERVT_ASK;
extern const Command SERVT_CHECK;
extern const Command SERVT_MARK;
extern const Command SERVT_PLAY;
extern const Command SERVT_REPORT;
extern const Command SERVT_SANDBOX;

#endif
