#include "cli/agent/inquiry.h"

#include "base/system.h"
#include "game/registry.h"
#include "players/lineup.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { JSON_VERSION = 1, STATUS_INTERRUPTED = 128 + SIGINT };

static atomic_bool interrupted; /* Atomic, as any of the search's threads may take the signal. */

Inquiry inquiry_defaults(const Args *args) {
    return (Inquiry){
        .game = registry_default(), .engine = options_engine_defaults(args), .seconds = INFINITY};
}

void inquiry_take_argument(Args *args, Inquiry *inquiry) {
    if (args_option(args, "--time")) {
        inquiry->seconds = args_number(args, 0.001, CLOCK_MOST_SECONDS);
    } else if (args_option(args, "--movetime")) {
        inquiry->seconds = options_take_milliseconds(args);
    } else if (args_option(args, "--json")) {
        inquiry->json = true;
    } else if (!options_take_game(args, &inquiry->game) &&
               !options_take_engine(args, &inquiry->engine)) {
        options_take_operand(args, &inquiry->operand);
    }
}

static void note_interruption(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void inquiry_begin(const Args *args, Inquiry *inquiry) {
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    Error error;
    inquiry->analyst = lineup_create_analyst(inquiry->game, &inquiry->engine, &error);
    if (inquiry->analyst == NULL) {
        args_fail(args, "%s", error.text);
    }
    inquiry->started_at = system_seconds();
}

Budget inquiry_budget(const Inquiry *inquiry, bool (*progress)(void *, uint64_t), void *context) {
    return (Budget){inquiry->started_at + inquiry->seconds, progress, context};
}

bool inquiry_interrupted(void) {
    return interrupted;
}

double inquiry_elapsed(const Inquiry *inquiry) {
    return system_seconds() - inquiry->started_at;
}

char *inquiry_effort(const Inquiry *inquiry, uint64_t nodes, char text[INQUIRY_EFFORT_TEXT]) {
    double seconds = fmax(inquiry_elapsed(inquiry), 1e-6);
    snprintf(text, INQUIRY_EFFORT_TEXT, "%" PRIu64 " nodes in %.2f s, %.1fM nodes/s", nodes,
             seconds, (double)nodes / seconds / 1e6);
    return text;
}

void inquiry_open_json(const Inquiry *inquiry, const Position *position, uint64_t nodes) {
    char moves[POSITION_TEXT];
    position_text(position, " ", moves);
    printf("{\"version\": %d, \"game\": \"%s\", \"position\": \"%s\", \"nodes\": %" PRIu64
           ", \"seconds\": %.3f",
           JSON_VERSION, position->game->name, moves, nodes, inquiry_elapsed(inquiry));
}

int inquiry_end(Inquiry *inquiry) {
    inquiry->analyst->destroy(inquiry->analyst);
    return interrupted ? STATUS_INTERRUPTED : EXIT_SUCCESS;
}
