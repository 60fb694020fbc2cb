#include "common/results/row.h"

const char *result_outcome_name(Outcome outcome) {
    return outcome == OUTCOME_X_WINS ? "x" : outcome == OUTCOME_O_WINS ? "o" : "draw";
}
