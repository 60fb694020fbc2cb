#include "agent/board/board.h"

#include <string.h>

const uint64_t BOARD_MULTIPLIERS[BOARD_COUNT + 1] = {
    0x9cfbac6e7687a66f, 0x4462ebfc5f915ef1, 0x2fa73207237751ab, 0xad38835eddd6ff55,
    0x569c803601a5ba51, 0x76b6745180b65387, 0x9acd8acde5f6db1d, 0x558298e214b044d7,
    0xefb6fbfe8de4ab47, 0xb339a4769ddcc6f9,
};

Board board_from_state(const GameState *state) {
    pattern_init();
    Board board = {.focus = (uint8_t)state->focus, .side = (uint8_t)state->side};
    memcpy(board.marks, state->marks, sizeof board.marks);
    for (int index = 0; index < BOARD_COUNT; index++) {
        PatternId id = pattern_of(state->marks[SIDE_X][index], state->marks[SIDE_O][index]);
        board.pattern[index] = id;
        board.key += id * BOARD_MULTIPLIERS[index];
        board.threats[SIDE_X] |= patterns[id].threat[SIDE_X] << index;
        board.threats[SIDE_O] |= patterns[id].threat[SIDE_O] << index;
    }
    return board;
}

GameState board_to_state(const Board *board) {
    GameState state = {.side = board->side, .focus = (int8_t)board->focus, .last_square = -1};
    memcpy(state.marks, board->marks, sizeof state.marks);
    for (int index = 0; index < BOARD_COUNT; index++) {
        state.turns += grid_count(board->marks[SIDE_X][index] | board->marks[SIDE_O][index]);
    }
    state.outcome = board_legal_moves(board) == 0 ? OUTCOME_DRAW : OUTCOME_NONE;
    return state;
}

bool board_is_consistent(const Board *board) {
    for (int index = 0; index < BOARD_COUNT; index++) {
        if ((board->marks[SIDE_X][index] & board->marks[SIDE_O][index]) != 0) {
            return false;
        }
    }
    GameState state = board_to_state(board);
    Board rebuilt = board_from_state(&state);
    return board->focus < BOARD_COUNT && board->side <= SIDE_O && board->key == rebuilt.key &&
           memcmp(board->pattern, rebuilt.pattern, sizeof board->pattern) == 0 &&
           memcmp(board->threats, rebuilt.threats, sizeof board->threats) == 0;
}

static bool is_symmetric(const Board *board, int symmetry) {
    const uint8_t *image_of = GRID_IMAGE[symmetry];
    bool same = image_of[board->focus] == board->focus;
    for (int index = 0; index < BOARD_COUNT && same; index++) {
        same = board->pattern[image_of[index]] ==
               pattern_of(grid_transform(board->marks[SIDE_X][index], symmetry),
                          grid_transform(board->marks[SIDE_O][index], symmetry));
    }
    return same;
}

unsigned board_distinct_moves(const Board *board, unsigned moves) {
    unsigned distinct = moves;
    for (int symmetry = 1; symmetry < GRID_SYMMETRIES; symmetry++) {
        if (!is_symmetric(board, symmetry)) {
            continue;
        }
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            int image = GRID_IMAGE[symmetry][cell];
            if (image < cell && (moves >> image & 1)) {
                distinct &= ~(1U << cell);
            }
        }
    }
    return distinct;
}
