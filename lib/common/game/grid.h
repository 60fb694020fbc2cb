/* One 3x3 board as a 9-bit mask, cells 0 to 8 row by row: its lines and symmetries. */
#ifndef COMMON_GAME_GRID_H
#define COMMON_GAME_GRID_H

#include <stdbool.h>
#include <stdint.h>

enum { GRID_CELLS = 9, GRID_FULL = 0777, GRID_LINE_COUNT = 8, GRID_SYMMETRIES = 8 };

extern const uint16_t GRID_LINES[GRID_LINE_COUNT];

/* Where each symmetry takes each cell. The first is the identity. */
extern const uint8_t GRID_IMAGE[GRID_SYMMETRIES][GRID_CELLS];

bool grid_has_line(unsigned marks);

/* The empty cells that would complete a line of `own`. */
unsigned grid_winning_cells(unsigned own, unsigned other);

/* 3 for each open two and 1 for each open one of `own`: the textbook line count. */
int grid_line_count(unsigned own, unsigned other);

unsigned grid_transform(unsigned marks, int symmetry);

static inline int grid_count(unsigned marks) {
    return __builtin_popcount(marks);
}

/* The lowest cell of a mask that is not empty. */
static inline int grid_first(unsigned marks) {
    return __builtin_ctz(marks);
}

/* Lists the cells of a mask, lowest first, and returns their number. */
static inline int grid_list_cells(unsigned marks, int16_t *cells) {
    int count = 0;
    for (; marks != 0; marks &= marks - 1) {
        cells[count++] = (int16_t)grid_first(marks);
    }
    return count;
}

#endif
