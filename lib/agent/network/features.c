#include "agent/network/features.h"

typedef enum {
    NO_LINE_OPEN,
    NO_THREAT_NEAR,
    CAN_THREATEN,
    CAN_FORK,
    THREAT,
    FORK, /* a threat that cannot be blocked */
    PROSPECT_COUNT
} Prospect;

static Prospect prospect_of(const Pattern *pattern, Side side) {
    Side other = side_other(side);
    if (pattern->threat[side]) {
        return pattern->blocking[other] != 0 ? THREAT : FORK;
    }
    for (unsigned cells = pattern->threatening[side]; cells != 0; cells &= cells - 1) {
        const Pattern *next = &patterns[pattern->next[side][grid_first(cells)]];
        if (!pattern->threat[other] && next->blocking[other] == 0) {
            return CAN_FORK;
        }
    }
    if (pattern->threatening[side] != 0) {
        return CAN_THREATEN;
    }
    return pattern->open_lines[side] != 0 ? NO_THREAT_NEAR : NO_LINE_OPEN;
}

/* One of four kinds for each of: no threat here, the other side's threat, the mover's. */
static int cell_kind(const Pattern *pattern, Side side, int cell) {
    Side other = side_other(side);
    int threatens = (pattern->threatening[side] >> cell & 1) +
                    (pattern->threatening[other] >> cell & 1) * (pattern->threat[side] ? 1 : 2);
    int blocks = (pattern->blocking[side] | pattern->blocking[other]) >> cell & 1;
    return 8 * pattern->threat[side] + 4 * pattern->threat[other] + 2 * blocks + threatens;
}

int features_list(PatternId id, Side side, int place, uint16_t features[FEATURES_MOST_ACTIVE]) {
    const Pattern *pattern = &patterns[id];
    int first = place % BOARD_COUNT * (FEATURES_OF_BOARD + FEATURES_OF_FOCUS) +
                (place < BOARD_COUNT ? 0 : FEATURES_OF_BOARD);
    int count = 0;
    features[count++] = (uint16_t)(first + prospect_of(pattern, side));
    features[count++] = (uint16_t)(first + PROSPECT_COUNT + prospect_of(pattern, side_other(side)));
    first += 2 * PROSPECT_COUNT;
    unsigned cells = pattern->moves[SIDE_X] | pattern->moves[SIDE_O];
    for (; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        features[count++] = (uint16_t)(first + GRID_CELLS * cell_kind(pattern, side, cell) + cell);
    }
    return count;
}
