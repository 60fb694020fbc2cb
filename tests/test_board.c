/* The engine's bitboards, patterns and line count, against the plain rules. */
#include "agent/search/eval.h"
#include "support/boards.h"

enum { TRIALS = 5000 };

static LineTable lines;

static int build_lines(void **state) {
    (void)state;
    Tuning tuning = tuning_default(EVAL_LINES);
    lines_build(&lines, &tuning);
    return 0;
}

static void check_pattern(const unsigned marks[2], Side side) {
    const Pattern *pattern = &patterns[pattern_of(marks[SIDE_X], marks[SIDE_O])];
    unsigned own = marks[side], other = marks[side_other(side)];
    assert_int_equal(pattern->threat[side], grid_winning_cells(own, other) != 0);
    assert_int_equal(pattern->moves[side], pattern->threat[side] ? 0 : GRID_FULL & ~(own | other));
    for (unsigned cells = pattern->moves[side]; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        unsigned after = own | 1U << cell;
        bool blocks = grid_winning_cells(other, own) && !grid_winning_cells(other, after);
        assert_int_equal(pattern->next[side][cell],
                         side == SIDE_X ? pattern_of(after, other) : pattern_of(other, after));
        assert_int_equal(pattern->threatening[side] >> cell & 1,
                         grid_winning_cells(after, other) != 0);
        assert_int_equal(pattern->blocking[side] >> cell & 1, blocks);
    }
}

static void test_every_board_without_a_line_has_the_right_pattern(void **state) {
    (void)state;
    int count = 0;
    for (unsigned both = 0; both < 1U << 2 * GRID_CELLS; both++) {
        unsigned marks[2] = {both & GRID_FULL, both >> GRID_CELLS};
        if ((marks[0] & marks[1]) == 0 && !grid_has_line(marks[0]) && !grid_has_line(marks[1])) {
            check_pattern(marks, SIDE_X);
            check_pattern(marks, SIDE_O);
            count++;
        }
    }
    assert_int_equal(count, 11125);
}

static bool can_win_at_once(const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    bool wins = false;
    for (int i = NINEBOARD.legal_moves(state, moves) - 1; i >= 0; i--) {
        GameState after = *state;
        NINEBOARD.play(&after, moves[i]);
        wins |= after.outcome == outcome_win_for(state->side);
    }
    return wins;
}

static void check_move(const Node *node, const GameState *state, Move cell) {
    Evaluator evaluator = {.lines = &lines};
    GameState after = *state;
    NINEBOARD.play(&after, cell);
    bool safe = board_safe_moves(&node->board) >> cell & 1;
    assert_int_equal(safe, !can_win_at_once(&after));

    Node child;
    eval_update(&evaluator, &child, node, cell);
    Board board = board_from_state(&after);
    Node fresh = eval_reset(&evaluator, &board);
    assert_int_equal(board_key(&child.board), board_key(&board));
    assert_int_equal(board_key_after(&node->board, cell), board_key(&board));
    assert_memory_equal(child.board.marks, after.marks, sizeof after.marks);
    assert_memory_equal(child.board.pattern, board.pattern, sizeof board.pattern);
    assert_memory_equal(child.board.threats, board.threats, sizeof board.threats);
    assert_int_equal(board_legal_moves(&board) == 0, after.outcome == OUTCOME_DRAW);
    if (safe) {
        unsigned replies = board_safe_moves(&board);
        int score = eval_score(&evaluator, &fresh, replies);
        assert_int_equal(board_safe_replies(&node->board, cell), replies);
        assert_int_equal(eval_score(&evaluator, &child, replies), score);
        assert_int_equal(lines_score_after(&lines, node->count, &node->board, cell, replies),
                         -score);
    }
}

/* Random play misses wins, as people do. */
static void test_every_move_does_what_the_plain_rules_do(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        Position position = games_random_position(&NINEBOARD, 2 + trial % 45, &random);
        Board board = board_from_state(&position.state);
        Node node = eval_reset(&(Evaluator){.lines = &lines}, &board);
        Move moves[GAME_MAX_MOVES];
        int count = NINEBOARD.legal_moves(&position.state, moves);
        assert_int_equal(grid_count(board_legal_moves(&board)), count);
        assert_int_equal(board_can_win_now(&board), can_win_at_once(&position.state));
        for (int i = 0; i < count && !board_can_win_now(&board); i++) {
            check_move(&node, &position.state, moves[i]);
        }
    }
}

static int line_count_of(const Board *board) {
    return lines_score(&lines, lines_reset(&lines, board), board, board_safe_moves(board));
}

static void test_mirror_images_have_the_same_moves_and_score(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        int symmetry = trial % GRID_SYMMETRIES;
        Board board = boards_random(random_below(&random, 45), &random);
        GameState plain = board_to_state(&board);
        GameState mirrored = nineboard_transform(&plain, symmetry);
        Board image = board_from_state(&mirrored);
        assert_int_equal(board_safe_moves(&image),
                         grid_transform(board_safe_moves(&board), symmetry));
        assert_int_equal(line_count_of(&image), line_count_of(&board));
    }
}

static void test_safe_threats_are_counted_board_by_board(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        Board board = boards_random(trial % 45, &random);
        int expected = 0;
        for (int index = 0; index < BOARD_COUNT; index++) {
            const uint16_t *cells = patterns[board.pattern[index]].threatening;
            expected += (cells[SIDE_X] & ~board.threats[SIDE_O]) != 0;
            expected -= (cells[SIDE_O] & ~board.threats[SIDE_X]) != 0;
        }
        LineCount count = lines_reset(&lines, &board);
        assert_int_equal(lines_safe_threats(&count, board.threats[SIDE_X], board.threats[SIDE_O]),
                         expected);
    }
}

static void test_only_mirror_images_of_a_move_are_left_out(void **state) {
    (void)state;
    const struct {
        const char *position;
        unsigned cells;
    } CASES[] = {{"55", 0003}, {"51", 0467}, {"52", 0333}, {"123", 0777}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Position position = games_parse(&NINEBOARD, CASES[i].position);
        Board board = board_from_state(&position.state);
        assert_int_equal(board_distinct_moves(&board, board_legal_moves(&board)), CASES[i].cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_board_without_a_line_has_the_right_pattern),
        cmocka_unit_test(test_every_move_does_what_the_plain_rules_do),
        cmocka_unit_test(test_mirror_images_have_the_same_moves_and_score),
        cmocka_unit_test(test_safe_threats_are_counted_board_by_board),
        cmocka_unit_test(test_only_mirror_images_of_a_move_are_left_out),
    };
    return cmocka_run_group_tests(tests, build_lines, NULL);
}
