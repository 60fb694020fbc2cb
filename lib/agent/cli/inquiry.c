#include "agent/cli/inquiry.h"

#include "agent/players/lineup.h"
#include "common/base/system.h"
#include "common/game/registry.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { JSON_VERSION = 1 };

Inquiry inquiry_defaults(const Args *args) {
    return (Inquiry){
        .game = registry_default(), .engine = options_engine_defaults(args), .seconds = INFINITY};
}

void inquiry_begin(const Args *args, Inquiry *inquiry) {
    interrupt_catch();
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
    return interrupt_status(EXIT_SUCCESS);
}
