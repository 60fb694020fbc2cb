/* The line count: the hand-weighted base of the evaluation. Its weights are in tuning.h. */
#ifndef ENGINE_LINES_H
#define ENGINE_LINES_H

#include "engine/board.h"
#include "engine/tuning.h"

typedef enum { BOARD_CORNER, BOARD_EDGE, BOARD_CENTRE, BOARD_KINDS } BoardKind;

/* The weights, summed ahead for every pattern. */
typedef struct {
    int16_t for_x[PATTERN_COUNT][BOARD_KINDS];
    int16_t safe_moves[GRID_FULL + 1];
} LineTable;

/* The part of the count that a move changes on one board only. */
typedef struct {
    int for_x;
} LineCount;

void lines_build(LineTable *table, const Tuning *tuning);

LineCount lines_reset(const LineTable *table, const Board *board);

static inline BoardKind lines_board_kind(int board) {
    return board == 4 ? BOARD_CENTRE : (BoardKind)(board & 1);
}

static inline LineCount lines_update(const LineTable *table, LineCount count, const Board *parent,
                                     const Board *child) {
    BoardKind kind = lines_board_kind(parent->focus);
    count.for_x += table->for_x[child->pattern[parent->focus]][kind] -
                   table->for_x[parent->pattern[parent->focus]][kind];
    return count;
}

static inline int lines_score(const LineTable *table, LineCount count, const Board *board,
                              unsigned safe_moves) {
    return (board->side == SIDE_X ? count.for_x : -count.for_x) + table->safe_moves[safe_moves];
}

#endif
