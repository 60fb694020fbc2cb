/* The engine's alpha-beta, against minimax and against known values. */
#include "agent/search/engine.h"
#include "agent/search/search.h"
#include "agent/search/selectivity.h"
#include "support/boards.h"
#include "support/values.h"

#include <math.h>

static Engine *create_engine(EvalKind eval) {
    Engine *engine = engine_create(&(EngineSettings){1, 2, eval}, NULL);
    assert_non_null(engine);
    return engine;
}

/* With the engine's conventions: only safe moves, no mirror images at the root, and a forced move
 * costs no depth. */
static int minimax(Evaluator *evaluator, const Board *board, int depth, int ply) {
    unsigned safe = board_safe_moves(board);
    if (safe == 0) {
        return board_legal_moves(board) == 0 ? 0 : ply + 2 - SCORE_WIN;
    }
    bool forced = moves_are_single(safe);
    if (depth == 0 && !forced) {
        Node node = eval_reset(evaluator, board);
        return eval_score(evaluator, &node, safe);
    }
    int best = -SCORE_INFINITE;
    for (safe = ply == 0 ? board_distinct_moves(board, safe) : safe; safe != 0; safe &= safe - 1) {
        Board child = board_after(board, grid_first(safe));
        best = score_max(best, -minimax(evaluator, &child, depth - !forced, ply + 1));
    }
    return best;
}

static void compare_with_minimax(EvalKind eval, Evaluator *evaluator) {
    Engine *engine = create_engine(eval);
    Random random = {1};
    for (int trial = 0; trial < 150; trial++) {
        Board board = boards_random(trial % 36, &random);
        EngineLimits limits = {
            .budget.deadline = INFINITY, .depth = 1 + trial % 5, .full_width = true};
        engine_clear(engine);
        EngineResult result = engine_search(engine, &board, &limits);
        Board child = board_after(&board, result.line[0]);
        assert_int_equal(result.score, minimax(evaluator, &board, result.depth, 0));
        assert_int_equal(result.score, -minimax(evaluator, &child, result.depth - 1, 1));
    }
    engine_destroy(engine);
}

static void test_full_width_equals_minimax(void **state) {
    (void)state;
    static LineTable lines;
    Tuning tuning = tuning_default(EVAL_LINES);
    lines_build(&lines, &tuning);
    Network network = eval_network(network_play_weights());
    compare_with_minimax(EVAL_LINES, &(Evaluator){.lines = &lines});
    compare_with_minimax(EVAL_LEARNED, &(Evaluator){.lines = &lines, .network = &network});
}

/* As every second thread does. */
static void test_going_backwards_changes_the_work_and_not_the_score(void **state) {
    (void)state;
    static LineTable lines;
    Tuning tuning = tuning_default(EVAL_LINES);
    lines_build(&lines, &tuning);
    TranspositionTable table;
    assert_true(table_create(&table, MEGABYTE / 4));
    Random random = {7};
    uint64_t nodes[2] = {0};
    for (int trial = 0; trial < 60; trial++) {
        Board board = boards_random(trial % 36, &random);
        for (int backwards = 0; backwards < 2; backwards++) {
            Searcher searcher = {.meter = meter_until(INFINITY),
                                 .table = &table,
                                 .tuning = &tuning,
                                 .evaluator = {.lines = &lines},
                                 .full_width = true,
                                 .backwards = backwards};
            Node node = eval_reset(&searcher.evaluator, &board);
            table_clear(&table);
            int score =
                search_node(&searcher, &node, -SCORE_INFINITE, SCORE_INFINITE, 5 * ONE_PLY, 1);
            assert_int_equal(score, minimax(&searcher.evaluator, &board, 5, 1));
            nodes[backwards] += searcher.meter.nodes;
        }
    }
    assert_true(nodes[1] > nodes[0]);
    table_destroy(&table);
}

static void test_a_bonus_chooses_the_move_and_stays_out_of_the_score(void **state) {
    (void)state;
    Engine *engine = create_engine(EVAL_LINES);
    Random random = {4};
    for (int trial = 0; trial < 150; trial++) {
        Board board = boards_random(4 + trial % 30, &random);
        EngineLimits limits = {.budget.deadline = INFINITY, .depth = 4, .full_width = true};
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            limits.bonus[cell] = (int)random_below(&random, 1000) - 500;
        }
        engine_clear(engine);
        EngineResult result = engine_search(engine, &board, &limits);
        int chosen = score_with_bonus(result.score, limits.bonus[result.line[0]]);
        unsigned moves = board_distinct_moves(&board, board_safe_moves(&board));
        for (; moves != 0; moves &= moves - 1) {
            int cell = grid_first(moves);
            Board child = board_after(&board, cell);
            int score = -minimax(engine_evaluator(engine), &child, result.depth - 1, 1);
            assert_true(score_with_bonus(score, limits.bonus[cell]) <= chosen);
            assert_true(cell != result.line[0] || score == result.score);
        }
    }
    engine_destroy(engine);
}

/* Returns how many of the positions that are not drawn it leaves unproven. */
static int check_proofs(EvalKind eval, uint64_t nodes, int bonus_for_losing) {
    Engine *engine = create_engine(eval);
    int count = 0, unproven = 0;
    const KnownPosition *list = values_by_move(&count);
    for (const KnownPosition *known = list; known < list + count; known++) {
        Board board = board_from_state(&known->state);
        EngineLimits limits = {.budget.deadline = INFINITY, .nodes = nodes};
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            limits.bonus[cell] = known->moves[cell] == VALUE_LOSS ? bonus_for_losing : 0;
        }
        EngineResult result = engine_search(engine, &board, &limits);
        if (score_is_proven(result.score)) {
            assert_int_equal(known->value, result.score > 0 ? VALUE_WIN : VALUE_LOSS);
            assert_int_equal(known->moves[result.line[0]], known->value);
        }
        unproven += !score_is_proven(result.score) && known->value != VALUE_DRAW;
    }
    engine_destroy(engine);
    return unproven;
}

static void test_the_selective_search_proves_the_known_values(void **state) {
    (void)state;
    assert_int_equal(check_proofs(EVAL_LINES, 10000000, 0), 0);
    assert_int_equal(check_proofs(EVAL_LEARNED, 10000000, 0), 0);
}

/* So large a bonus takes all depth from the other moves, and can leave a position unproven. */
static void test_no_bonus_outweighs_a_proof(void **state) {
    (void)state;
    assert_in_range(check_proofs(EVAL_LEARNED, 10000000, 3000), 0, 2);
}

static void test_a_search_cut_short_proves_nothing_false(void **state) {
    (void)state;
    for (uint64_t nodes = 1; nodes <= 1000; nodes *= 10) {
        assert_true(check_proofs(EVAL_LINES, nodes, 0) > 0);
        assert_true(check_proofs(EVAL_LEARNED, nodes, 0) > 0);
    }
}

/* A wrong window would store a bound that does not hold. */
static void test_a_blended_score_is_in_the_window_just_when_the_moves_score_is(void **state) {
    (void)state;
    Random random = {6};
    for (int trial = 0; trial < 200; trial++) {
        Blend blend = {random_below(&random, 2 * SCORE_MAX_ESTIMATE + 1) - SCORE_MAX_ESTIMATE,
                       random_below(&random, TUNING_SCALE / 2)};
        int alpha = random_below(&random, 2 * SCORE_INFINITE) - SCORE_INFINITE;
        int beta =
            trial % 2 ? alpha + 1 : SCORE_INFINITE - random_below(&random, SCORE_INFINITE - alpha);
        int wide_alpha = alpha, wide_beta = beta;
        blend_widen(blend, &wide_alpha, &wide_beta);
        assert_true(wide_alpha < wide_beta);
        for (int score = -SCORE_WIN; score <= SCORE_WIN; score++) {
            int blended = blend_score(blend, score);
            assert_true(score_is_proven(score) ? blended == score : !score_is_proven(blended));
            assert_int_equal(blended > alpha, score > wide_alpha);
            assert_int_equal(blended < beta, score < wide_beta);
        }
    }
}

static void test_an_obvious_move_takes_less_depth_than_one_with_rivals(void **state) {
    (void)state;
    Tuning tuning = tuning_default(EVAL_LEARNED);
    const int priors[GRID_CELLS] = {0, -RIVAL_MARGIN, -RIVAL_MARGIN / 2, 0, 0};
    const unsigned ever_more_doubt[] = {0x03, 0x05, 0x09, 0x19};
    assert_int_equal(selective_move_cost(&tuning, priors, ever_more_doubt[0]), tuning.move_cost);
    for (int i = 1; i < 4; i++) {
        assert_true(selective_move_cost(&tuning, priors, ever_more_doubt[i]) >
                    selective_move_cost(&tuning, priors, ever_more_doubt[i - 1]));
    }
}

static void test_one_thread_with_a_node_limit_repeats_itself(void **state) {
    (void)state;
    Position position = games_parse(&NINEBOARD, "59585");
    Board board = board_from_state(&position.state);
    EngineResult results[2];
    for (int i = 0; i < 2; i++) {
        Engine *engine = create_engine(EVAL_LEARNED);
        results[i] = engine_search(engine, &board,
                                   &(EngineLimits){.budget.deadline = INFINITY, .nodes = 30000});
        engine_destroy(engine);
    }
    assert_int_equal(results[0].score, results[1].score);
    assert_int_equal(results[0].nodes, results[1].nodes);
    assert_memory_equal(results[0].line, results[1].line, results[0].line_length);
}

/* The key is forged, as a real collision would take too long to find. */
static void test_the_table_tells_apart_positions_with_the_same_key(void **state) {
    (void)state;
    TranspositionTable table;
    assert_true(table_create(&table, MEGABYTE));
    Random random = {6};
    Board stored = boards_random(12, &random);
    Board other = boards_random(16, &random);
    other.key += board_key(&stored) - board_key(&other);
    assert_int_equal(board_key(&other), board_key(&stored));
    table_store(&table, table_key(&table, &stored), (TableEntry){.score = SCORE_WIN - 3});
    TableEntry entry;
    assert_false(table_probe(table_key(&table, &other), &entry));
    assert_true(table_probe(table_key(&table, &stored), &entry));
    assert_int_equal(entry.score, SCORE_WIN - 3);
    table_destroy(&table);
}

static void test_a_slot_torn_by_two_writers_matches_neither(void **state) {
    (void)state;
    HashSlot first, second;
    uint64_t entry = 1;
    slot_write(&first, 0x1100, &entry);
    entry = 2;
    slot_write(&second, 0x2200, &entry);
    assert_int_equal(slot_read(&first, &entry), 0x1100);
    atomic_store(&first.data, atomic_load(&second.data));
    assert_int_not_equal(slot_read(&first, &entry), 0x1100);
    assert_int_not_equal(slot_read(&first, &entry), 0x2200);
}

static void test_the_position_asserts_notice_each_kind_of_damage(void **state) {
    (void)state;
    static LineTable lines;
    Tuning tuning = tuning_default(EVAL_LINES);
    lines_build(&lines, &tuning);
    Random random = {7};
    const Board sound = boards_random(12, &random);
    assert_true(board_is_consistent(&sound));
    Board damaged[] = {sound, sound, sound, sound};
    damaged[0].key++;
    damaged[1].threats[SIDE_O] ^= 1;
    damaged[2].pattern[8] ^= 1;
    damaged[3].marks[SIDE_X][0] = damaged[3].marks[SIDE_O][0] = 1;
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        assert_false(board_is_consistent(&damaged[i]));
    }
    LineCount counts[] = {lines_reset(&lines, &sound), lines_reset(&lines, &sound)};
    assert_true(lines_are_consistent(&lines, &counts[0], &sound));
    counts[0].for_x++;
    counts[1].threatening[2] ^= 1;
    assert_false(lines_are_consistent(&lines, &counts[0], &sound));
    assert_false(lines_are_consistent(&lines, &counts[1], &sound));
}

static void test_a_score_of_one_logit_means_the_same_in_a_verdict(void **state) {
    (void)state;
    assert_float_equal(verdict_expectation(&(Verdict){.score = SCORE_PER_LOGIT}), 0.731059, 1e-6);
    assert_int_equal(verdict_score_for(0.731059), SCORE_PER_LOGIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_full_width_equals_minimax),
        cmocka_unit_test(test_going_backwards_changes_the_work_and_not_the_score),
        cmocka_unit_test(test_the_selective_search_proves_the_known_values),
        cmocka_unit_test(test_a_bonus_chooses_the_move_and_stays_out_of_the_score),
        cmocka_unit_test(test_no_bonus_outweighs_a_proof),
        cmocka_unit_test(test_a_search_cut_short_proves_nothing_false),
        cmocka_unit_test(test_a_blended_score_is_in_the_window_just_when_the_moves_score_is),
        cmocka_unit_test(test_an_obvious_move_takes_less_depth_than_one_with_rivals),
        cmocka_unit_test(test_one_thread_with_a_node_limit_repeats_itself),
        cmocka_unit_test(test_the_table_tells_apart_positions_with_the_same_key),
        cmocka_unit_test(test_a_slot_torn_by_two_writers_matches_neither),
        cmocka_unit_test(test_the_position_asserts_notice_each_kind_of_damage),
        cmocka_unit_test(test_a_score_of_one_logit_means_the_same_in_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
