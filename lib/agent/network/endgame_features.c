#include "agent/network/endgame_features.h"

static int list_mobilities(int first_board, unsigned counts, uint16_t *features) {
    for (int i = 0; i < 3; i++) {
        features[i] = ENDGAME_MOBILITY_FEATURES + (first_board + i) * (ENDGAME_MOST_MOBILITY + 1) +
                      (counts >> 4 * i & 15);
    }
    return 3;
}

static int list_replies(int cell, unsigned replies, uint16_t *features) {
    int count = 0;
    for (; replies != 0; replies &= replies - 1) {
        features[count++] = ENDGAME_REPLY_FEATURES + cell * GRID_CELLS + grid_first(replies);
    }
    features[count] = ENDGAME_REPLY_COUNT_FEATURES + cell * GRID_CELLS +
                      (count < GRID_CELLS ? count : GRID_CELLS - 1);
    return count + 1;
}

int endgame_features_list(unsigned input, uint16_t features[FEATURES_MOST_ACTIVE]) {
    if (input >= ENDGAME_MOVE_INPUTS) {
        input -= ENDGAME_MOVE_INPUTS;
        return list_replies(input / (GRID_FULL + 1), input & GRID_FULL, features);
    }
    if (input >= ENDGAME_MOBILITY_INPUTS) {
        input -= ENDGAME_MOBILITY_INPUTS;
        return list_mobilities(input / ENDGAME_ROW_MOBILITIES * 3, input % ENDGAME_ROW_MOBILITIES,
                               features);
    }
    return features_list(input % PATTERN_COUNT, SIDE_X, input / PATTERN_COUNT, features);
}
