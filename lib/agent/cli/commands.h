/* The agent's subcommands, each in the file of its name. */
#ifndef AGENT_CLI_COMMANDS_H
#define AGENT_CLI_COMMANDS_H

#include "common/cli/command.h"

extern const Command AGENT_ANALYSE;
extern const Command AGENT_BENCH;
extern const Command AGENT_FACTS;
extern const Command AGENT_MISTAKES;
extern const Command AGENT_PERFT;
extern const Command AGENT_PLAY;
extern const Command AGENT_PROVE;
extern const Command AGENT_REVIEW;
extern const Command AGENT_SOLVE;
extern const Command AGENT_VERIFY;

#endif
