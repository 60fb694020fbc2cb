#include "common/game/grid.h"

/* In octal, each digit is a row. */
const uint16_t GRID_LINES[GRID_LINE_COUNT] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

const uint8_t GRID_IMAGE[GRID_SYMMETRIES][GRID_CELLS] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8}, {2, 5, 8, 1, 4, 7, 0, 3, 6}, {8, 7, 6, 5, 4, 3, 2, 1, 0},
    {6, 3, 0, 7, 4, 1, 8, 5, 2}, {2, 1, 0, 5, 4, 3, 8, 7, 6}, {6, 7, 8, 3, 4, 5, 0, 1, 2},
    {0, 3, 6, 1, 4, 7, 2, 5, 8}, {8, 5, 2, 7, 4, 1, 6, 3, 0},
};

bool grid_has_line(unsigned marks) {
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        if ((marks & GRID_LINES[i]) == GRID_LINES[i]) {
            return true;
        }
    }
    return false;
}

unsigned grid_winning_cells(unsigned own, unsigned other) {
    unsigned cells = 0;
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        unsigned missing = GRID_LINES[i] & ~own;
        if ((missing & (missing - 1)) == 0) {
            cells |= missing;
        }
    }
    return cells & ~other;
}

int grid_line_count(unsigned own, unsigned other) {
    int count = 0;
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        unsigned held = own & GRID_LINES[i];
        if (held != 0 && (other & GRID_LINES[i]) == 0) {
            count += (held & (held - 1)) == 0 ? 1 : 3;
        }
    }
    return count;
}

unsigned grid_transform(unsigned marks, int symmetry) {
    unsigned image = 0;
    for (; marks != 0; marks &= marks - 1) {
        image |= 1U << GRID_IMAGE[symmetry][grid_first(marks)];
    }
    return image;
}
