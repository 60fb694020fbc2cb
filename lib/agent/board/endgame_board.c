#include "agent/board/endgame_board.h"

#include <pthread.h>

EndgamePattern endgame_patterns[PATTERN_COUNT];

static Nibbles set_of_mask[GRID_FULL + 1];

static void spread_patterns(void) {
    pattern_init();
    for (unsigned mask = 1; mask <= GRID_FULL; mask++) {
        set_of_mask[mask] = set_of_mask[mask >> 1] << 4 | (mask & 1);
    }
    for (int id = 0; id < PATTERN_COUNT; id++) {
        const Pattern *pattern = &patterns[id];
        EndgamePattern *spread = &endgame_patterns[id];
        memcpy(spread->next, pattern->next, sizeof spread->next);
        for (int side = SIDE_X; side <= SIDE_O; side++) {
            spread->cells[side] = set_of_mask[pattern->moves[side]] << CELL_EMPTY_BIT |
                                  set_of_mask[pattern->threatening[side]] << CELL_THREATENS_BIT |
                                  set_of_mask[pattern->blocking[side]] << CELL_BLOCKS_BIT;
        }
    }
}

void endgame_board_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, spread_patterns);
}

EndgameBoard endgame_board_from(const Board *board) {
    const uint16_t *own = board->marks[board->side];
    const uint16_t *other = board->marks[board->side ^ 1];
    EndgameBoard endgame;
    endgame.focus = board->focus;
    endgame.forcing_steps = 0;
    Nibbles empty_by_row[3] = {0}; /* each board's nibble holds three of its cells */
#pragma GCC unroll 9
    for (int index = 0; index < BOARD_COUNT; index++) {
        endgame.pattern[index] =
            board->side == SIDE_X ? board->pattern[index] : pattern_of(own[index], other[index]);
        Nibbles empty = GRID_FULL ^ own[index] ^ other[index];
        empty_by_row[0] |= (empty & 7) << 4 * index;
        empty_by_row[1] |= (empty >> 3 & 7) << 4 * index;
        empty_by_row[2] |= (empty >> 6) << 4 * index;
    }
    Nibbles own_threats = set_of_mask[board->threats[board->side]];
    Nibbles other_threats = set_of_mask[board->threats[board->side ^ 1]];
    Nibbles mobility = 0;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        endgame.vacant[cell] = empty_by_row[cell / 3] >> cell % 3 & NIBBLE_ONES;
        mobility += endgame.vacant[cell] & ~nibbles_test(own_threats, cell, 0);
    }
    endgame.threats[ATTACKER] = own_threats;
    endgame.threats[DEFENDER] = other_threats;
    endgame.mobility = mobility;
    return endgame;
}
