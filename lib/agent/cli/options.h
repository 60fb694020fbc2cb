/* Options that several of the agent's subcommands take. */
#ifndef AGENT_CLI_OPTIONS_H
#define AGENT_CLI_OPTIONS_H

#include "agent/search/settings.h"
#include "agent/solver/solver.h"
#include "common/cli/args.h"
#include "common/game/position.h"
#include "common/protocol/terms.h"

enum { OPTIONS_MAX_DEPTH = 99 };

#define OPTIONS_SOLVER_HELP                                                                        \
    "  --threads N        search threads (default: SERVT_THREADS, else the CPUs, up to 4)\n"       \
    "  --hash MB          size of the transposition tables (default: at most 96)\n"

#define OPTIONS_ENGINE_HELP                                                                        \
    OPTIONS_SOLVER_HELP                                                                            \
    "  --eval KIND        learned (the default), or lines for the line count alone\n"

#define OPTIONS_GAME_HELP "  --game NAME        nineboard (the default), tictactoe or moxie\n"

/* The defaults, as servt's environment variables amend them. */
Terms options_terms(const Args *args);

/* The settings before any option. */
EngineSettings options_engine_defaults(const Args *args);

/* Each takes the next option if it is one of those in its help text above. */
bool options_take_solver(Args *args, EngineSettings *settings);
bool options_take_engine(Args *args, EngineSettings *settings);
bool options_take_game(Args *args, const Game **game);

/* Ends the program when memory runs out. */
Solver *options_create_solver(const Args *args, const EngineSettings *settings);

/* Takes a time in milliseconds, and returns it in seconds. */
double options_take_milliseconds(Args *args);

/* Takes the next word as the command's only operand. */
void options_take_operand(Args *args, const char **operand);

/* Reads a POSITION operand, or ends the program with the reason. `text` is NULL if none came. */
void options_read_position(const Args *args, const Game *game, const char *text,
                           Position *position);

/* The same for a position to search: past the dealt moves, and not finished. */
void options_read_open_position(const Args *args, const Game *game, const char *text,
                                Position *position);

#endif
