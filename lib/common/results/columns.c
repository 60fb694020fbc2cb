#include "common/results/columns.h"

const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    [COLUMN_GAME] = "game",
    [COLUMN_PAIR] = "pair",
    [COLUMN_X] = "x",
    [COLUMN_O] = "o",
    [COLUMN_RESULT] = "result",
    [COLUMN_CAUSE] = "cause",
    [COLUMN_MOVES] = "moves",
    [COLUMN_OPENING_LENGTH] = "opening_length",
    [COLUMN_TIMES_MS] = "times_ms",
    [COLUMN_CLOCK_INITIAL] = "clock_initial",
    [COLUMN_CLOCK_PERMOVE] = "clock_permove",
    [COLUMN_NOTE] = "note",
    [COLUMN_KIND] = "kind",
    [COLUMN_MATCH] = "match",
    [COLUMN_VERSION] = "version",
};
