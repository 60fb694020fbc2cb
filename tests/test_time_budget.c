/* The engine's use of the clock, on an idle machine and on a crowded one. Nothing is timed. */
#include "agent/board/board.h"
#include "agent/search/time_budget.h"
#include "support/games.h"

/* Even if every move of the longest game takes all that it may, and 5 ms more. */
static void test_a_reserve_is_kept(void **state) {
    (void)state;
    const double CLOCKS[][2] = {{30, 2}, {1, 0.05}, {60, 0}, {3, 0}, {0.5, 0.01}};
    for (size_t i = 0; i < sizeof CLOCKS / sizeof *CLOCKS; i++) {
        double left = CLOCKS[i][0];
        for (int marks = 1; marks < BOARD_SQUARES; marks += 2) {
            TimeBudget budget = time_budget(left, CLOCKS[i][1], marks, 0);
            assert_true(budget.target >= 0 && budget.target <= budget.most);
            assert_false(budget.one_thread);
            left -= budget.most + 0.005;
            assert_true(left > 0.05);
            left += CLOCKS[i][1];
        }
    }
}

static void test_the_lag_follows_the_share_of_a_cpu(void **state) {
    (void)state;
    Load load = {0};
    assert_true(load_lag(&load) == 0);
    load_note_move(&load, 0.1, 0.1);
    assert_true(load_lag(&load) == 0);
    for (int move = 0; move < 50; move++) {
        load_note_move(&load, 0.1, 0.01);
    }
    assert_float_equal(load_lag(&load), 0.036, 1e-4);
    for (int move = 0; move < 20; move++) {
        load_note_move(&load, 0.1, 0.1);
    }
    assert_true(load_lag(&load) < 0.001);
}

static void test_a_lag_costs_threads_only_on_a_short_clock(void **state) {
    (void)state;
    assert_true(time_budget(1, 0.02, 5, 0.03).one_thread);
    assert_false(time_budget(30, 2, 5, 0.03).one_thread);
}

/* A move overruns by a lag, and by four if it must wait for its other threads. */
static void test_the_clock_lasts_on_a_crowded_machine(void **state) {
    (void)state;
    const double INCREMENT = 0.02;
    for (int milliseconds = 0; milliseconds <= 24; milliseconds += 2) {
        double left = 1, lag = milliseconds / 1000.0;
        for (int marks = 1; marks < BOARD_SQUARES; marks += 2) {
            TimeBudget budget = time_budget(left, INCREMENT, marks, lag);
            left -= budget.most + (budget.one_thread ? 1 : 4) * lag;
            assert_true(left > 0.1);
            left += INCREMENT;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_reserve_is_kept),
        cmocka_unit_test(test_the_lag_follows_the_share_of_a_cpu),
        cmocka_unit_test(test_a_lag_costs_threads_only_on_a_short_clock),
        cmocka_unit_test(test_the_clock_lasts_on_a_crowded_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
