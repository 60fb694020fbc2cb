#include "report/scoreline.h"

#include <string.h>

bool scoreline_add(Scoreline *scoreline, const ResultRow *row, Error *error) {
    int half_points;
    if (!pairing_add(&scoreline->pairing, row, &half_points)) {
        return error_set(error, "out of memory");
    }
    if (half_points != PAIRING_NOTHING_NEW) {
        bool was_x = strcmp(row->names[SIDE_X], scoreline->player) == 0;
        scoreline->pairs.count[was_x ? half_points : PAIR_RESULTS - 1 - half_points]++;
    }
    return true;
}

void scoreline_free(Scoreline *scoreline) {
    pairing_free(&scoreline->pairing);
}
