/* The line count: the hand-weighted base of the evaluation. Its weights are in tuning.h. */
#ifndef AGENT_SEARCH_LINES_H
#define AGENT_SEARCH_LINES_H

#include "agent/board/board.h"
#include "agent/search/tuning.h"

/* Sets of cells for several boards lie side by side in one word, each with a spare bit above it:
 * a row of three boards for X, then the same for O. */
enum { LANE_BITS = GRID_CELLS + 1, LANES_OF_A_SIDE = 3, O_LANES = LANES_OF_A_SIDE * LANE_BITS };
static const uint64_t X_LANE_ONES = 1 | 1 << LANE_BITS | 1 << 2 * LANE_BITS;

typedef enum { BOARD_CORNER, BOARD_EDGE, BOARD_CENTRE, BOARD_KINDS } BoardKind;

/* What the count needs of a pattern. */
typedef struct {
    uint64_t threatening; /* each side's cells that make a threat, in its first lane */
    int16_t for_x[BOARD_KINDS];
    int16_t quiet_lead[2]; /* by side, its greatest lead in open ones after a quiet move */
} PatternLines;

/* The weights, summed ahead for every pattern. */
typedef struct {
    Tuning weights;
    PatternLines of_pattern[PATTERN_COUNT];
    int16_t of_safe_moves[GRID_FULL + 1];
} LineTable;

/* The part of the count that a move changes on one board only. */
typedef struct {
    uint64_t threatening[3]; /* by row of boards */
    int for_x;
} LineCount;

void lines_build(LineTable *table, const Tuning *tuning);

LineCount lines_reset(const LineTable *table, const Board *board);

/* Sets `lines_score_after` for each of the given safe moves. */
void lines_rate_moves(const LineTable *table, const LineCount *count, const Board *board,
                      unsigned moves, int scores[restrict GRID_CELLS]);

/* Whether a count that was updated move by move is the board's. */
bool lines_are_consistent(const LineTable *table, const LineCount *count, const Board *board);

static inline BoardKind lines_board_kind(int index) {
    static const uint8_t KIND[BOARD_COUNT] = {0, 1, 0, 1, BOARD_CENTRE, 1, 0, 1, 0};
    return KIND[index];
}

/* Exchanges one board's pattern. */
static inline LineCount lines_replace(LineCount count, int index, const PatternLines *before,
                                      const PatternLines *after) {
    BoardKind kind = lines_board_kind(index);
    static const uint64_t LANE[BOARD_COUNT][3] = {
        {1},       {1 << LANE_BITS},       {1 << 2 * LANE_BITS},
        {0, 1},    {0, 1 << LANE_BITS},    {0, 1 << 2 * LANE_BITS},
        {0, 0, 1}, {0, 0, 1 << LANE_BITS}, {0, 0, 1 << 2 * LANE_BITS}};
    uint64_t change = before->threatening ^ after->threatening;
    return (LineCount){{count.threatening[0] ^ change * LANE[index][0],
                        count.threatening[1] ^ change * LANE[index][1],
                        count.threatening[2] ^ change * LANE[index][2]},
                       count.for_x + after->for_x[kind] - before->for_x[kind]};
}

static inline LineCount lines_update(const LineTable *table, LineCount count, const Board *parent,
                                     int cell) {
    PatternId before = parent->pattern[parent->focus], after = board_pattern_after(parent, cell);
    return lines_replace(count, parent->focus, &table->of_pattern[before],
                         &table->of_pattern[after]);
}

/* On how many more boards X than O could make a threat by a move that does not lose at once. */
static inline int lines_safe_threats(const LineCount *count, unsigned x_threats,
                                     unsigned o_threats) {
    const uint64_t ones = X_LANE_ONES | X_LANE_ONES << O_LANES;
    uint64_t safe =
        ((o_threats ^ GRID_FULL) | (uint64_t)(x_threats ^ GRID_FULL) << O_LANES) * X_LANE_ONES;
    uint64_t found = 0;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        /* A lane that is not empty carries into its spare bit. */
        found += ((count->threatening[row] & safe) + ones * GRID_FULL) >> GRID_CELLS & ones;
    }
    uint64_t sums = found * X_LANE_ONES >> 2 * LANE_BITS;
    return (int)(sums & GRID_FULL) - (int)(sums >> O_LANES & GRID_FULL);
}

/* For the side to move, which has the given safe moves in the board with the given pattern. */
static inline int lines_in_play(const LineTable *table, unsigned side, const Pattern *focus,
                                unsigned safe_moves) {
    return table->of_safe_moves[safe_moves] +
           table->weights.can_threaten * ((focus->threatening[side] & safe_moves) != 0) +
           table->weights.can_block * ((focus->blocking[side] & safe_moves) != 0);
}

/* The rest of the score, for the same side. */
static inline int lines_standing(const LineTable *table, const LineCount *count, unsigned side,
                                 unsigned own_threats, unsigned other_threats) {
    int safe_threats = lines_safe_threats(count, side == SIDE_X ? own_threats : other_threats,
                                          side == SIDE_X ? other_threats : own_threats);
    int for_x = count->for_x + table->weights.safe_threat * safe_threats;
    return side == SIDE_X ? for_x : -for_x;
}

static inline int lines_score(const LineTable *table, LineCount count, const Board *board,
                              unsigned safe_moves) {
    return lines_standing(table, &count, board->side, board->threats[board->side],
                          board->threats[board->side ^ 1]) +
           lines_in_play(table, board->side, board_focus_pattern(board), safe_moves);
}

/* The mover's score after a safe move, without playing it. `replies` are the safe ones. */
static inline int lines_score_after(const LineTable *table, LineCount count, const Board *board,
                                    int cell, unsigned replies) {
    LineCount after = lines_update(table, count, board, cell);
    return lines_standing(table, &after, board->side, board_own_threats_after(board, cell),
                          board_other_threats_after(board, cell)) -
           lines_in_play(table, board->side ^ 1, board_target_pattern(board, cell), replies);
}

/* A quiet move neither makes nor blocks a threat, so it changes the standing on its own board only.
 * That makes its score quick to find, and gives a bound for all of them. */

/* The part of the mover's standing that such a move changes, with this pattern in play. */
static inline int lines_quiet_part(const LineTable *table, const Board *board,
                                   const Pattern *pattern) {
    unsigned side = board->side;
    return table->weights.open_one * (pattern->open_ones[side] - pattern->open_ones[side ^ 1]) +
           table->weights.safe_threat *
               (((pattern->threatening[side] & ~board->threats[side ^ 1]) != 0) -
                ((pattern->threatening[side ^ 1] & ~board->threats[side]) != 0));
}

/* The part that it leaves. */
static inline int lines_quiet_base(const LineTable *table, const LineCount *count,
                                   const Board *board) {
    return lines_standing(table, count, board->side, board->threats[board->side],
                          board->threats[board->side ^ 1]) -
           lines_quiet_part(table, board, board_focus_pattern(board));
}

/* As `lines_score_after`. */
static inline int lines_score_quiet(const LineTable *table, int base, const Board *board, int cell,
                                    unsigned replies) {
    const Pattern *after = &patterns[board_pattern_after(board, cell)];
    return base + lines_quiet_part(table, board, after) -
           lines_in_play(table, board->side ^ 1, board_target_pattern(board, cell), replies);
}

/* No quiet move with several replies scores more, as no weight is negative. */
static inline int lines_quiet_bound(const LineTable *table, int base, const Board *board) {
    int ones = table->of_pattern[board->pattern[board->focus]].quiet_lead[board->side];
    return base + table->weights.open_one * ones + table->weights.safe_threat -
           table->of_safe_moves[3];
}

#endif
