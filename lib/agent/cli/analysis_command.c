#include "agent/cli/analysis_command.h"

#include "common/base/system.h"
#include "common/game/registry.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { JSON_VERSION = 1 };

AnalysisCommand analysis_defaults(const Args *args) {
    return (AnalysisCommand){
        .game = registry_default(), .engine = options_engine_defaults(args), .seconds = INFINITY};
}

void analysis_begin(const Args *args, AnalysisCommand *command) {
    interrupt_catch();
    Error error;
    command->analyst = analyst_create(command->game, &command->engine, &error);
    if (command->analyst == NULL) {
        args_fail(args, "%s", error.text);
    }
    command->started_at = system_seconds();
}

Budget analysis_budget(const AnalysisCommand *command, bool (*progress)(void *, uint64_t),
                       void *context) {
    return (Budget){command->started_at + command->seconds, progress, context};
}

double analysis_elapsed(const AnalysisCommand *command) {
    return system_seconds() - command->started_at;
}

char *analysis_effort(const AnalysisCommand *command, uint64_t nodes,
                      char text[ANALYSIS_EFFORT_TEXT]) {
    double seconds = fmax(analysis_elapsed(command), 1e-6);
    snprintf(text, ANALYSIS_EFFORT_TEXT, "%" PRIu64 " nodes in %.2f s, %.1fM nodes/s", nodes,
             seconds, (double)nodes / seconds / 1e6);
    return text;
}

Json analysis_open_json(const AnalysisCommand *command, const Position *position, uint64_t nodes) {
    char moves[POSITION_TEXT];
    position_text(position, " ", moves);
    Json json = {.out = stdout};
    json_begin_object(&json, NULL);
    json_integer(&json, "version", JSON_VERSION);
    json_string(&json, "game", position->game->name);
    json_string(&json, "position", moves);
    json_unsigned(&json, "nodes", nodes);
    json_fixed(&json, "seconds", analysis_elapsed(command), 3);
    return json;
}

void analysis_close_json(Json *json) {
    json_end_object(json);
    fputc('\n', json->out);
}

int analysis_end(AnalysisCommand *command) {
    command->analyst->destroy(command->analyst);
    return interrupt_status(EXIT_SUCCESS);
}
