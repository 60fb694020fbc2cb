/* What a network is told about one board. */
#ifndef AGENT_NETWORK_FEATURES_H
#define AGENT_NETWORK_FEATURES_H

#include "agent/board/board.h"

/* For each side, how near it is to a line. For each empty cell, what playing there would do.
 * The board in play never holds a threat of the side to move, so it needs fewer. */
enum {
    FEATURES_OF_FOCUS = 2 * 6 + 8 * GRID_CELLS,
    FEATURES_OF_BOARD = FEATURES_OF_FOCUS + 4 * GRID_CELLS,
    FEATURE_COUNT = BOARD_COUNT * (FEATURES_OF_BOARD + FEATURES_OF_FOCUS),
    FEATURES_MOST_ACTIVE = 2 + GRID_CELLS
};

/* Boards 0 to 8 as they stand, then boards 0 to 8 as the one in play. */
enum { FEATURE_PLACES = 2 * BOARD_COUNT };

/* Lists the features of a pattern at a place, seen by `side`, and returns their number. */
int features_list(PatternId id, Side side, int place, uint16_t features[FEATURES_MOST_ACTIVE]);

#endif
