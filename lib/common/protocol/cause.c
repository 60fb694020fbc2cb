#include "common/protocol/cause.h"

#include <string.h>

static const char *const NAMES[CAUSE_COUNT] = {
    [CAUSE_TRIPLE] = "triple",         [CAUSE_FULL_BOARD] = "full_board",
    [CAUSE_CAPTURES] = "captures",     [CAUSE_TURN_LIMIT] = "turn_limit",
    [CAUSE_TIMEOUT] = "timeout",       [CAUSE_ILLEGAL_MOVE] = "illegal_move",
    [CAUSE_DISCONNECT] = "disconnect", [CAUSE_NEVER_CONNECTED] = "never_connected",
};

const char *cause_name(Cause cause) {
    return NAMES[cause];
}

bool cause_parse(const char *name, Cause *cause) {
    for (int i = 0; i < CAUSE_COUNT; i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            *cause = (Cause)i;
            return true;
        }
    }
    return false;
}

const char *cause_announced(Cause cause) {
    return NAMES[cause > CAUSE_ILLEGAL_MOVE ? CAUSE_ILLEGAL_MOVE : cause];
}

Cause cause_of_ending(const Position *position) {
    if (position->game->ending != NULL) {
        return (Cause)position->game->ending(&position->state);
    }
    return position->state.outcome == OUTCOME_DRAW ? CAUSE_FULL_BOARD : CAUSE_TRIPLE;
}
