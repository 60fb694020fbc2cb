/* What solve, analyse and review share: their options and their analyst. */
#ifndef AGENT_CLI_ANALYSIS_COMMAND_H
#define AGENT_CLI_ANALYSIS_COMMAND_H

#include "agent/analysis/analyst.h"
#include "agent/cli/interrupt.h"
#include "agent/cli/options.h"

/* Each command describes --time itself. */
#define ANALYSIS_HELP                                                                              \
    "  --movetime MS      the same limit in milliseconds\n"                                        \
    "  --json             print one JSON object instead\n" OPTIONS_GAME_HELP OPTIONS_ENGINE_HELP

typedef struct {
    const Game *game;
    EngineSettings engine;
    double seconds; /* INFINITY for no limit */
    bool json;
    const char *operand;

    Analyst *analyst;
    double started_at;
} AnalysisCommand;

AnalysisCommand analysis_defaults(const Args *args);

/* The rows of an Option table for --time and ANALYSIS_HELP. */
#define ANALYSIS_OPTIONS(command)                                                                  \
    option_number("--time", &(command)->seconds, 0.001, CLOCK_MOST_SECONDS),                       \
        option_movetime(&(command)->seconds), option_flag("--json", &(command)->json),             \
        option_game(&(command)->game), OPTIONS_ENGINE(&(command)->engine)

/* Creates the analyst and starts the clock. From now on the first Ctrl-C only ends the search. */
void analysis_begin(const Args *args, AnalysisCommand *command);

/* `progress` must return false once `interrupt_requested`. */
Budget analysis_budget(const AnalysisCommand *command, bool (*progress)(void *, uint64_t),
                       void *context);

double analysis_elapsed(const AnalysisCommand *command);

/* "1200000 nodes in 0.06 s, 20.0M nodes/s". Returns `text`. */
enum { ANALYSIS_EFFORT_TEXT = 96 };
char *analysis_effort(const AnalysisCommand *command, uint64_t nodes,
                      char text[ANALYSIS_EFFORT_TEXT]);

/* Opens an object on stdout with the members that all three have. The caller adds its own. */
Json analysis_open_json(const AnalysisCommand *command, const Position *position, uint64_t nodes);
void analysis_close_json(Json *json);

/* Frees the analyst and returns the exit status, which tells of an interruption. */
int analysis_end(AnalysisCommand *command);

#endif
