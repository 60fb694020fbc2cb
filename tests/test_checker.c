/* The independent checker accepts only wins, whatever its adviser says. */
#include "agent/book/checker.h"
#include "agent/book/verifier.h"
#include "support/games.h"

#include "common/game/nineboard.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* This program brings its own forcing search, which the solver is then linked with. */
#include "agent/solver/forcing.h"
int sound_forcing_search(EndgameBoard *board, int allowance);
int sound_forcing_win(const Board *board);
#define forcing_search sound_forcing_search
#define forcing_win sound_forcing_win
#include "agent/solver/forcing.c" /* NOLINT(bugprone-suspicious-include) */
#undef forcing_search
#undef forcing_win

static bool forcing_is_faulty;

/* The fault: a move that leaves the defender one safe reply is taken for a win. */
int forcing_search(EndgameBoard *board, int allowance) {
    for (Nibbles rest = endgame_safe_moves(board, ATTACKER); forcing_is_faulty && rest != 0;
         rest &= rest - 1) {
        EndgameBoard child;
        endgame_play(&child, board, ATTACKER, nibbles_first(rest));
        if (__builtin_popcountll(endgame_safe_moves(&child, DEFENDER)) == 1) {
            return nibbles_first(rest);
        }
    }
    return sound_forcing_search(board, allowance);
}

int forcing_win(const Board *board) {
    EndgameBoard endgame = endgame_board_from(board);
    return forcing_search(&endgame, FORCING_ALLOWANCE);
}

enum { LINE_COUNT = 150, LINE_MARKS = 31, LINE_TEXT = 84 };

/* Late positions after a move of X's, with their values for O. */
static char lines[LINE_COUNT][LINE_TEXT];
static Value values[LINE_COUNT];

static SolverPool *create_pool(void) {
    static SolverPool pool;
    assert_true(solver_pool_create(&pool, &(EngineSettings){.threads = 1, .hash_mb = 1}, NULL));
    return &pool;
}

static Value solve(const SolverPool *pool, const char *line) {
    Position position = games_parse(&NINEBOARD, line);
    Board board = board_from_state(&position.state);
    return solver_solve(pool->solvers[0], &board, &(SolverLimits){.budget.deadline = INFINITY})
        .value;
}

static bool passes(SolverPool *pool, char *line, Error *error) {
    return verifier_check(&(Verifier){.lines = &line, .count = 1}, pool, error);
}

/* Random safe moves. False if they run out. */
static bool draw_line(char line[LINE_TEXT], Random *random) {
    Position position = games_parse(&NINEBOARD, "15");
    for (;;) {
        Board board = board_from_state(&position.state);
        Move safe[GRID_CELLS];
        int count = grid_list_cells(board_safe_moves(&board), safe);
        if (count == 0 || position.state.turns == LINE_MARKS) {
            for (int i = 0; i < position.length; i++) {
                line[i] = (char)('1' + position.moves[i]);
            }
            return count > 0;
        }
        position_play(&position, safe[random_below(random, count)]);
    }
}

static int solve_lines(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    Random random = {1};
    for (int i = 0; i < LINE_COUNT; i++) {
        while (!draw_line(lines[i], &random)) {
        }
        values[i] = solve(pool, lines[i]);
    }
    solver_pool_destroy(pool);
    return 0;
}

static void test_winning_moves_pass_and_wrong_ones_do_not(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    int passed = 0;
    for (int i = 0; i < LINE_COUNT; i++) {
        Error error;
        bool wins = passes(pool, lines[i], &error);
        assert_int_equal(wins, values[i] == VALUE_LOSS);
        assert_true(wins || strstr(error.text, "does not win") != NULL);
        passed += wins;
    }
    assert_in_range(passed, 10, LINE_COUNT - 10);
    solver_pool_destroy(pool);
}

/* The solver must be fooled into some false wins for X, and the checker by none. */
static void check_faulty_solver(void) {
    SolverPool *pool = create_pool();
    int false_wins = 0;
    for (int i = 0; i < LINE_COUNT; i++) {
        if (values[i] != VALUE_LOSS) {
            false_wins += solve(pool, lines[i]) == VALUE_LOSS;
            assert_false(passes(pool, lines[i], NULL));
        }
    }
    assert_true(false_wins > 0);
    solver_pool_destroy(pool);
}

static void test_a_fault_in_the_forcing_search_is_caught(void **state) {
    (void)state;
    forcing_is_faulty = true;
    check_faulty_solver();
    forcing_is_faulty = false;
}

/* The fault: O is thought never to have the last cell of a board. */
static void test_a_fault_in_the_patterns_is_caught(void **state) {
    (void)state;
    static Pattern sound[PATTERN_COUNT];
    static EndgamePattern sound_in_endgame[PATTERN_COUNT];
    memcpy(sound, patterns, sizeof sound);
    memcpy(sound_in_endgame, endgame_patterns, sizeof sound_in_endgame);
    for (int id = 0; id < PATTERN_COUNT; id++) {
        patterns[id].moves[SIDE_O] &= GRID_FULL >> 1;
        endgame_patterns[id].cells[DEFENDER] &= nibbles_one(GRID_CELLS - 1) - 1;
    }
    check_faulty_solver();
    memcpy(patterns, sound, sizeof sound);
    memcpy(endgame_patterns, sound_in_endgame, sizeof sound_in_endgame);
}

static int advise_cell(void *context, const CheckerGame *game) {
    (void)game;
    return *(int *)context;
}

static const char *fault_of(const char *position, int advice) {
    Checker checker = {.advise = advise_cell, .context = &advice};
    return checker_x_wins(&checker, position) ? "none" : checker.fault;
}

/* Random games that end in a draw, by a move of either side's. The solver plays no part. */
static void test_a_draw_is_no_win(void **state) {
    (void)state;
    Random random = {1};
    int draws[2] = {0};
    while (draws[SIDE_X] == 0 || draws[SIDE_O] == 0) {
        Position position = games_parse(&NINEBOARD, "55");
        while (position.state.outcome == OUTCOME_NONE) {
            position_play(&position, games_random_move(&position, &random));
        }
        char digits[POSITION_TEXT];
        position_text(&position, "", digits);
        Outcome outcome = position.state.outcome;
        draws[position.state.side] += outcome == OUTCOME_DRAW;
        assert_string_equal(fault_of(digits, NO_MOVE), outcome == OUTCOME_X_WINS ? "none"
                                                       : outcome == OUTCOME_DRAW
                                                           ? "the game is drawn"
                                                           : "O has won");
    }
}

static void test_illegal_advice_and_positions_fail(void **state) {
    (void)state;
    /* X has cells 2 and 3 of board 1, and is to play there. */
    assert_string_equal(fault_of("12131", 0), "none");
    assert_string_equal(fault_of("12131", 1), "the advice has no move for X");
    assert_string_equal(fault_of("12131", 9), "the advice has no move for X");
    assert_string_equal(fault_of("12131", -1), "the advice has no move for X");
    assert_string_equal(fault_of("1213114", 0), "the game is over before the position is reached");
    assert_string_equal(fault_of("555", 0), "the next move is illegal");
    assert_string_equal(fault_of("", 0), "there is no such board");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_winning_moves_pass_and_wrong_ones_do_not),
        cmocka_unit_test(test_a_fault_in_the_forcing_search_is_caught),
        cmocka_unit_test(test_a_fault_in_the_patterns_is_caught),
        cmocka_unit_test(test_a_draw_is_no_win),
        cmocka_unit_test(test_illegal_advice_and_positions_fail),
    };
    return cmocka_run_group_tests(tests, solve_lines, NULL);
}
