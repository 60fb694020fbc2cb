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
        Verdict solved = analyst->base.prove(&analyst->base, &known->state,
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
    assert_int_equal(analyst->base.prove(&analyst->base, &known->state, &limits).proven,
                     known->value);
    nineboard_analyst_destroy(analyst);
}

/* Another thread's nodes would be counted too, so the count shows that there was none. */
static void test_a_search_kept_to_one_thread_is_that_of_one_thread(void **state) {
    (void)state;
    Position position = games_parse(&NINEBOARD, "5958");
    Board board = board_from_state(&position.state);
    uint64_t nodes[2];
    for (int i = 0; i < 2; i++) {
        Engine *engine = engine_create(&(EngineSettings){1 + 3 * i, 1, EVAL_LINES}, NULL);
        EngineLimits limits = {.budget.deadline = INFINITY, .depth = 14, .one_thread = true};
        nodes[i] = engine_search(engine, &board, &limits).nodes;
        engine_destroy(engine);
    }
    assert_int_equal(nodes[0], nodes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_that_share_small_tables_find_the_known_values),
        cmocka_unit_test(test_threads_share_one_large_proof),
        cmocka_unit_test(test_a_search_kept_to_one_thread_is_that_of_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
