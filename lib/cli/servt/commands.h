/* The referee's subcommands, each in the file of its name. */
#ifndef CLI_SERVT_COMMANDS_H
#define CLI_SERVT_COMMANDS_H

#include "cli/command.h"

extern const Command SERVT_MATCH;
extern const Command SERVT_CHECK;
extern const Command SERVT_PLAY;
extern const Command SERVT_REPORT;

#endif
