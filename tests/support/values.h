/* The positions of tests/data whose exact values are known. */
#ifndef SUPPORT_VALUES_H
#define SUPPORT_VALUES_H

#include "agent/analysis/analyst.h"
#include "support/games.h"

typedef struct {
    char digits[96];
    GameState state;
    Value value;    /* for the side to move */
    Value moves[9]; /* by cell; unknown if it is taken, or if the file does not say */
} KnownPosition;

/* Each returns a list that lasts until the next call, and sets its length. */
const KnownPosition *values_by_move(int *count);
const KnownPosition *values_hard(int *count);

#endif
