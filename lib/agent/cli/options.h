/* Options that several of the agent's subcommands take. */
#ifndef AGENT_CLI_OPTIONS_H
#define AGENT_CLI_OPTIONS_H

#include "agent/search/settings.h"
#include "agent/solver/solver.h"
#include "common/cli/game_options.h"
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

Option option_eval(EvalKind *kind);

/* The rows of an Option table for the help texts above. */
#define OPTIONS_SOLVER(settings)                                                                   \
    option_int("--threads", &(settings)->threads, 1, ENGINE_MAX_THREADS),                          \
        option_int("--hash", &(settings)->hash_mb, 1, ENGINE_MAX_HASH_MB)
#define OPTIONS_ENGINE(settings) OPTIONS_SOLVER(settings), option_eval(&(settings)->eval)

/* --movetime MS, stored in seconds. */
Option option_movetime(double *seconds);

/* Ends the table of a command that has one operand. */
Option option_one_operand(const char **operand);

/* The same for a command that looks at its other operands itself. */
void options_take_operand(Args *args, const char **operand);

/* Reads a POSITION operand, or ends the program with the reason. `text` is NULL if none came. */
void options_read_position(const Args *args, const Game *game, const char *text,
                           Position *position);

/* The same for a position to search: past the dealt moves, and not finished. */
void options_read_open_position(const Args *args, const Game *game, const char *text,
                                Position *position);

#endif
