#include "agent/search/lines.h"

static int side_score(const Tuning *tuning, const Pattern *pattern, Side side, BoardKind kind) {
    const int threat[] = {tuning->threat_corner, tuning->threat_edge, tuning->threat_centre};
    return pattern->threat[side] * threat[kind] + pattern->open_ones[side] * tuning->open_one;
}

static int quiet_lead(const Pattern *pattern, Side side) {
    int most = -GRID_LINE_COUNT;
    for (unsigned cells = pattern_quiet_moves(pattern, side); cells != 0; cells &= cells - 1) {
        const Pattern *after = &patterns[pattern->next[side][grid_first(cells)]];
        int lead = after->open_ones[side] - after->open_ones[side_other(side)];
        most = lead > most ? lead : most;
    }
    return most;
}

void lines_build(LineTable *table, const Tuning *tuning) {
    pattern_init();
    table->weights = *tuning;
    for (int id = 0; id < PATTERN_COUNT; id++) {
        const Pattern *pattern = &patterns[id];
        PatternLines *lines = &table->of_pattern[id];
        lines->threatening = pattern->threatening[SIDE_X] | (uint64_t)pattern->threatening[SIDE_O]
                                                                << O_LANES;
        lines->quiet_lead[SIDE_X] = (int16_t)quiet_lead(pattern, SIDE_X);
        lines->quiet_lead[SIDE_O] = (int16_t)quiet_lead(pattern, SIDE_O);
        for (BoardKind kind = 0; kind < BOARD_KINDS; kind++) {
            lines->for_x[kind] = (int16_t)(side_score(tuning, pattern, SIDE_X, kind) -
                                           side_score(tuning, pattern, SIDE_O, kind));
        }
    }
    for (unsigned moves = 0; moves <= GRID_FULL; moves++) {
        table->of_safe_moves[moves] =
            (int16_t)(tuning->tempo + grid_count(moves) * tuning->safe_move);
    }
}

LineCount lines_reset(const LineTable *table, const Board *board) {
    const PatternLines nothing = {0};
    LineCount count = {0};
    for (int index = 0; index < BOARD_COUNT; index++) {
        count = lines_replace(count, index, &nothing, &table->of_pattern[board->pattern[index]]);
    }
    return count;
}

bool lines_are_consistent(const LineTable *table, const LineCount *count, const Board *board) {
    LineCount recounted = lines_reset(table, board);
    return count->for_x == recounted.for_x &&
           memcmp(count->threatening, recounted.threatening, sizeof count->threatening) == 0;
}

void lines_rate_moves(const LineTable *table, const LineCount *count, const Board *board,
                      unsigned moves, int scores[restrict GRID_CELLS]) {
    unsigned quiet = moves & pattern_quiet_moves(board_focus_pattern(board), board->side);
    for (moves ^= quiet; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        scores[cell] =
            lines_score_after(table, *count, board, cell, board_safe_replies(board, cell));
    }
    int base = lines_quiet_base(table, count, board);
    for (; quiet != 0; quiet &= quiet - 1) {
        int cell = grid_first(quiet);
        scores[cell] = lines_score_quiet(table, base, board, cell, board_safe_replies(board, cell));
    }
}
