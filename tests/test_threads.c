/* The searches on several threads. `make sanitize-threads` runs these under ThreadSanitizer. */
#include "agent/analysis/nineboard_analyst.h"
#include "support/values.h"

#include <math.h>

static void test_threads_that_share_small_tables_find_the_known_values(void **state) {
    (void)state;
    NineboardAnalyst *analyst =
        nineboard_analyst_create(&(EngineSettings){3, 1, EVAL_LEARNED}, NULL);
    assert_non_null(analyst);
    int count = 0;
    const KnownPosition *list = values_by_move(&count);
    for (const KnownPosition *known = list; known < list + count; known++) {
        Board board = board_from_state(&known->state);
        EngineLimits limits = {.budget.deadline = INFINITY};
        EngineResult result = engine_search(analyst->engine, &board, &limits);
        Verdict searched = engine_verdict(&result);
        Verdict solved = nineboard_analyst_prove(analyst, &known->state,
                                                 &(SolverLimits){.budget = limits.budget});
        assert_int_equal(searched.proven,
                         known->value == VALUE_DRAW ? VALUE_UNKNOWN : known->value);
        assert_int_equal(known->moves[searched.line[0]], known->value);
        assert_int_equal(solved.proven, known->value);
        assert_true(solved.line_length == 0 || known->moves[solved.line[0]] == known->value);
    }
    nineboard_analyst_destroy(analyst);
}

static void test_threads_share_one_large_proof(void **state) {
    (void)state;
    NineboardAnalyst *analyst =
        nineboard_analyst_create(&(EngineSettings){4, 8, EVAL_LEARNED}, NULL);
    assert_non_null(analyst);
    int count = 0;
    const KnownPosition *known = values_hard(&count);
    SolverLimits limits = {.budget.deadline = INFINITY};
    assert_int_equal(nineboard_analyst_prove(analyst, &known->state, &limits).proven, known->value);
    nineboard_analyst_destroy(analyst);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_that_share_small_tables_find_the_known_values),
        cmocka_unit_test(test_threads_share_one_large_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
