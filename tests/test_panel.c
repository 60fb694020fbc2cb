/* The fallible opponents of scripts/panel, and the opponent model that learned from them. */
#include "agent/players/opponent_model.h"
#include "panel/panel.h"
#include "support/boards.h"
#include "support/run.h"

#define PANEL "\"${NINEBOARD_BUILD:-build}\"/panel"

static Panel panel;

static int create_panel(void **state) {
    (void)state;
    return !panel_create(&panel, NULL);
}

static int destroy_panel(void **state) {
    (void)state;
    panel_destroy(&panel);
    return 0;
}

static int seated_move(PanelKind kind, uint64_t seed, const Board *board) {
    panel_seat(&panel, kind, 1000, seed);
    return panel_move(&panel, board, &(bool){false});
}

static void test_a_seed_gives_one_safe_move_and_other_seeds_others(void **state) {
    (void)state;
    Random random = {1};
    for (PanelKind kind = PANEL_LINES; kind <= PANEL_TREE; kind++) {
        int differences = 0;
        for (int trial = 0; trial < 40; trial++) {
            Board board = boards_random(2 + trial % 20, &random);
            int cell = seated_move(kind, trial, &board);
            assert_true(board_safe_moves(&board) >> cell & 1);
            differences += seated_move(kind, trial + 100, &board) != cell;
            assert_int_equal(seated_move(kind, trial, &board), cell);
        }
        assert_true(differences > 0);
    }
}

/* The model must beat a guess among the safe moves, which is right 1 / count of the time. */
static void test_the_model_foresees_replies_of_both_kinds(void **state) {
    (void)state;
    Network model = network_of(network_opponent_weights());
    Random random = {2};
    for (PanelKind kind = PANEL_LINES; kind <= PANEL_TREE; kind++) {
        double foreseen = 0, guessed = 0;
        for (int trial = 0; trial < 200; trial++) {
            Board board = boards_random(10 + 2 * (trial % 6), &random);
            unsigned safe = board_safe_moves(&board);
            int32_t logits[NETWORK_OUTPUTS];
            network_evaluate(&model, &board, logits);
            foreseen += eval_likeliest_move(logits, safe) == seated_move(kind, trial, &board);
            guessed += 1.0 / __builtin_popcount(safe);
        }
        assert_true(foreseen > 1.5 * guessed);
    }
}

static void test_its_tree_search_beats_the_reference_one_under_the_referee(void **state) {
    (void)state;
    run_expect(0, "Player O wins",
               "\"$SERVT\" -m 5 5 --seed 1 --x-player mcts:100 --o-player " PANEL "' --tree 5000'");
    run_expect(1, "choose one of --lines and --tree", PANEL " --lines 10 --tree 10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_seed_gives_one_safe_move_and_other_seeds_others),
        cmocka_unit_test(test_the_model_foresees_replies_of_both_kinds),
        cmocka_unit_test(test_its_tree_search_beats_the_reference_one_under_the_referee),
    };
    return cmocka_run_group_tests(tests, create_panel, destroy_panel);
}
