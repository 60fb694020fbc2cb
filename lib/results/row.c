#include "results/row.h"

const char *result_cause_name(ResultCause cause) {
    static const char *const NAMES[RESULT_CAUSE_COUNT] = {
        [RESULT_TRIPLE] = "triple",         [RESULT_FULL_BOARD] = "full_board",
        [RESULT_TIMEOUT] = "timeout",       [RESULT_ILLEGAL_MOVE] = "illegal_move",
        [RESULT_DISCONNECT] = "disconnect", [RESULT_NEVER_CONNECTED] = "never_connected",
    };
    return NAMES[cause];
}

const char *result_outcome_name(Outcome outcome) {
    return outcome == OUTCOME_X_WINS ? "x" : outcome == OUTCOME_O_WINS ? "o" : "draw";
}
