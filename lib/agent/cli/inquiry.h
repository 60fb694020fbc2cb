/* What solve, analyse and review share: their options and their analyst. */
#ifndef AGENT_CLI_INQUIRY_H
#define AGENT_CLI_INQUIRY_H

#include "agent/analysis/analyst.h"
#include "agent/cli/interrupt.h"
#include "agent/cli/options.h"

/* Each command describes --time itself. */
#define INQUIRY_HELP                                                                               \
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
} Inquiry;

Inquiry inquiry_defaults(const Args *args);

/* The rows of an Option table for --time and INQUIRY_HELP. */
#define INQUIRY_OPTIONS(inquiry)                                                                   \
    option_number("--time", &(inquiry)->seconds, 0.001, CLOCK_MOST_SECONDS),                       \
        option_movetime(&(inquiry)->seconds), option_flag("--json", &(inquiry)->json),             \
        option_game(&(inquiry)->game), OPTIONS_ENGINE(&(inquiry)->engine)

/* Creates the analyst and starts the clock. From now on the first Ctrl-C only ends the search. */
void inquiry_begin(const Args *args, Inquiry *inquiry);

/* `progress` must return false once `interrupt_requested`. */
Budget inquiry_budget(const Inquiry *inquiry, bool (*progress)(void *, uint64_t), void *context);

double inquiry_elapsed(const Inquiry *inquiry);

/* "1200000 nodes in 0.06 s, 20.0M nodes/s". Returns `text`. */
enum { INQUIRY_EFFORT_TEXT = 96 };
char *inquiry_effort(const Inquiry *inquiry, uint64_t nodes, char text[INQUIRY_EFFORT_TEXT]);

/* Opens the JSON object with the members that all three have. The caller adds more and closes it.
 */
void inquiry_open_json(const Inquiry *inquiry, const Position *position, uint64_t nodes);

/* Frees the analyst and returns the exit status, which tells of an interruption. */
int inquiry_end(Inquiry *inquiry);

#endif
