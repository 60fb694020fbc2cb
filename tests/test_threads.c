/* The searches on several threads. `make sanitize-threads` runs these under ThreadSanitizer. */
#include "agent/analysis/toolkit.h"
#include "support/values.h"

#include <math.h>

static void test_threads_that_share_small_tables_find_the_known_values(void **state) {
    (void)state;
    Toolkit toolkit;
    assert_true(toolkit_create(&toolkit, &(EngineSettings){3, 1, EVAL_LEARNED}, NULL));
    int count = 0;
    const KnownPosition *list = values_by_move(&count);
    for (const KnownPosition *known = list; known < list + count; known++) {
        Board board = board_from_state(&known->state);
        EngineLimits limits = {.budget.deadline = INFINITY};
        EngineResult result = engine_search(toolkit.engine, &board, &limits);
        Verdict searched = toolkit_verdict(&result);
        Verdict solved =
            toolkit_solve(&toolkit, &known->state, &(SolverLimits){.budget = limits.budget});
        assert_int_equal(searched.proven,
                         known->value == VALUE_DRAW ? VALUE_UNKNOWN : known->value);
        assert_int_equal(known->moves[searched.line[0]], known->value);
        assert_int_equal(solved.proven, known->value);
        assert_true(solved.line_length == 0 || known->moves[solved.line[0]] == known->value);
    }
    toolkit_destroy(&toolkit);
}

static void test_threads_share_one_large_proof(void **state) {
    (void)state;
    Toolkit toolkit;
    assert_true(toolkit_create(&toolkit, &(EngineSettings){4, 8, EVAL_LEARNED}, NULL));
    int count = 0;
    const KnownPosition *known = values_hard(&count);
    SolverLimits limits = {.budget.deadline = INFINITY};
    assert_int_equal(toolkit_solve(&toolkit, &known->state, &limits).proven, known->value);
    toolkit_destroy(&toolkit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_that_share_small_tables_find_the_known_values),
        cmocka_unit_test(test_threads_share_one_large_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
