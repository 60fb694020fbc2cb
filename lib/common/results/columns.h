/* The columns of a results file, in the order written. */
#ifndef COMMON_RESULTS_COLUMNS_H
#define COMMON_RESULTS_COLUMNS_H

#include <stdbool.h>

typedef enum {
    COLUMN_GAME,
    COLUMN_PAIR,
    COLUMN_X,
    COLUMN_O,
    COLUMN_RESULT,
    COLUMN_CAUSE,
    COLUMN_MOVES,
    COLUMN_OPENING_LENGTH,
    COLUMN_TIMES_MS,
    COLUMN_CLOCK_INITIAL,
    COLUMN_CLOCK_PERMOVE,
    COLUMN_NOTE,
    COLUMN_KIND,
    COLUMN_MATCH,
    COLUMN_VERSION, /* last and one character long, so that a row cut anywhere shows it */
    COLUMN_COUNT
} Column;

extern const char *const COLUMN_NAMES[COLUMN_COUNT];

static inline bool column_is_required(Column column) {
    return column >= COLUMN_X && column <= COLUMN_MOVES;
}

#endif
