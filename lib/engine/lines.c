#include "engine/lines.h"

static int side_score(const Tuning *tuning, const Pattern *pattern, Side side, BoardKind kind) {
    const int threat[] = {tuning->threat_corner, tuning->threat_edge, tuning->threat_centre};
    return pattern->threat[side] * threat[kind] + pattern->open_ones[side] * tuning->open_one;
}

void lines_build(LineTable *table, const Tuning *tuning) {
    pattern_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        for (BoardKind kind = 0; kind < BOARD_KINDS; kind++) {
            table->for_x[id][kind] = (int16_t)(side_score(tuning, &patterns[id], SIDE_X, kind) -
                                               side_score(tuning, &patterns[id], SIDE_O, kind));
        }
    }
    for (unsigned moves = 0; moves <= GRID_FULL; moves++) {
        table->safe_moves[moves] = (int16_t)(grid_count(moves) * tuning->safe_move);
    }
}

LineCount lines_reset(const LineTable *table, const Board *board) {
    LineCount count = {0};
    for (int index = 0; index < BOARD_COUNT; index++) {
        count.for_x += table->for_x[board->pattern[index]][lines_board_kind(index)];
    }
    return count;
}
