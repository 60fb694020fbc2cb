/* What the endgame guide is told about a position with the attacker to move.
 *
 * A position is first described by a few inputs, each a number below ENDGAME_INPUT_COUNT, and each
 * input stands for a few features. */
#ifndef AGENT_NETWORK_ENDGAME_FEATURES_H
#define AGENT_NETWORK_ENDGAME_FEATURES_H

#include "agent/board/endgame_board.h"
#include "agent/network/features.h"

/* The inputs, in this order: a pattern at a place; a role's mobility on a row of three boards; a
 * safe move with the set of its safe replies. */
enum {
    ENDGAME_MOBILITY_INPUTS = FEATURE_PLACES * PATTERN_COUNT,
    ENDGAME_ROW_MOBILITIES = 1 << 12,
    ENDGAME_MOVE_INPUTS = ENDGAME_MOBILITY_INPUTS + 2 * 3 * ENDGAME_ROW_MOBILITIES,
    ENDGAME_INPUT_COUNT = ENDGAME_MOVE_INPUTS + GRID_CELLS * (GRID_FULL + 1)
};

/* Every position has nine patterns, the one in play again, and six rows of mobility. */
enum { ENDGAME_FIXED_INPUTS = 16, ENDGAME_MOST_INPUTS = ENDGAME_FIXED_INPUTS + GRID_CELLS };

/* The features, after those of features.h: a role's mobility on a board, up to the most that is
 * told apart; a move with one of its replies; a move with their number. */
enum {
    ENDGAME_MOST_MOBILITY = 5,
    ENDGAME_MOBILITY_FEATURES = FEATURE_COUNT,
    ENDGAME_REPLY_FEATURES =
        ENDGAME_MOBILITY_FEATURES + 2 * BOARD_COUNT * (ENDGAME_MOST_MOBILITY + 1),
    ENDGAME_REPLY_COUNT_FEATURES = ENDGAME_REPLY_FEATURES + GRID_CELLS * GRID_CELLS,
    ENDGAME_FEATURE_COUNT = ENDGAME_REPLY_COUNT_FEATURES + GRID_CELLS * GRID_CELLS
};

/* Lists an input's features, and returns their number. */
int endgame_features_list(unsigned input, uint16_t features[FEATURES_MOST_ACTIVE]);

static inline void endgame_fixed_inputs(const EndgameBoard *board,
                                        unsigned inputs[ENDGAME_FIXED_INPUTS]) {
#pragma GCC unroll 9
    for (int index = 0; index < BOARD_COUNT; index++) {
        *inputs++ = index * PATTERN_COUNT + board->pattern[index];
    }
    *inputs++ = (BOARD_COUNT + board->focus) * PATTERN_COUNT + board->pattern[board->focus];
#pragma GCC unroll 2
    for (int role = ATTACKER; role <= DEFENDER; role++) {
        /* A side is never sent to its own threat, so its mobility there is left out. */
        Nibbles counts = board->mobility[role] & ~(board->threats[role] * 15);
        Nibbles low = nibbles_at_most(counts, ENDGAME_MOST_MOBILITY) * 15;
        counts = (counts & low) | (ENDGAME_MOST_MOBILITY * NIBBLE_ONES & ~low);
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            *inputs++ = ENDGAME_MOBILITY_INPUTS + (3 * role + row) * ENDGAME_ROW_MOBILITIES +
                        (counts >> 12 * row) % ENDGAME_ROW_MOBILITIES;
        }
    }
}

/* `threats` are the attacker's, as a mask. The replies are roughly right for the rare moves that
 * point at their own board, or allow a block that does. */
static inline unsigned endgame_move_input(const EndgameBoard *board, unsigned threats, int cell) {
    Nibbles cells = endgame_focus_cells(board, ATTACKER);
    threats |= nibbles_test(cells, cell, CELL_THREATENS_BIT) & 1U << board->focus;
    unsigned replies = endgame_patterns[board->pattern[cell]].moves[DEFENDER] & ~threats;
    return ENDGAME_MOVE_INPUTS + cell * (GRID_FULL + 1) + replies;
}

#endif
