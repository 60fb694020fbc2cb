/* The fallible opponents of scripts/panel, and the opponent model that learned from them. */
#include "agent/book/built_in_book.h"
#include "agent/search/eval.h"
#include "agent/solver/guide.h"
#include "panel/defender.h"
#include "panel/panel.h"
#include "panel/playouts.h"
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
    return panel_move(&panel, board).cell;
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

/* Gives the lane a whole game. Returns its first mover's half points, and sets the safe moves. */
static int give_game(Playouts *playouts, int lane, Board board, Random *random, unsigned *safe) {
    int ply = 0;
    for (; (safe[ply] = board_safe_moves(&board)) != 0; ply++) {
        int cell = boards_random_cell(safe[ply], random);
        playouts->given[ply][lane] = (uint16_t)(1U << cell);
        board = board_after(&board, cell);
    }
    return board_legal_moves(&board) == 0 ? 1 : 2 * (ply % 2);
}

static void test_playouts_keep_the_rules_of_the_board(void **state) {
    (void)state;
    Random random = {4};
    int results[3] = {0};
    for (int trial = 0; trial < 2000; trial++) {
        Board board = boards_random(trial % 36, &random);
        Playouts playouts = {0};
        unsigned safe[PLAYOUT_LANES][BOARD_SQUARES];
        int half_points[PLAYOUT_LANES];
        for (int lane = 0; lane < PLAYOUT_LANES; lane++) {
            half_points[lane] = give_game(&playouts, lane, board, &random, safe[lane]);
        }
        playouts_run(&playouts, &board, &random);
        for (int lane = 0; lane < PLAYOUT_LANES; lane++) {
            assert_int_equal(playouts.half_points[lane], half_points[lane]);
            results[half_points[lane]]++;
            for (int ply = 0; ply == 0 || safe[lane][ply - 1] != 0; ply++) {
                assert_int_equal(playouts.safe[ply][lane], safe[lane][ply]);
            }
        }
    }
    assert_true(results[0] > 0 && results[1] > 0 && results[2] > 0);
}

static void test_playouts_score_as_random_games_do(void **state) {
    (void)state;
    enum { BATCHES = 500, MARGIN = BATCHES * PLAYOUT_LANES / 16 }; /* four standard errors */
    Random random = {5};
    for (int marks = 20; marks < 36; marks++) {
        Board board = boards_random(marks, &random);
        Playouts at_random = {0}, given;
        unsigned safe[BOARD_SQUARES];
        int surplus = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            playouts_run(&at_random, &board, &random);
            for (int lane = 0; lane < PLAYOUT_LANES; lane++) {
                surplus +=
                    at_random.half_points[lane] - give_game(&given, lane, board, &random, safe);
            }
        }
        assert_in_range(MARGIN + surplus, 0, 2 * MARGIN);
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

/* Follows the book against the defender, or against random replies, and guesses what is left. */
static float cost_after_the_book(Board board, Random *random) {
    for (;;) {
        unsigned safe = board_safe_moves(&board);
        if (safe == 0) {
            return 0;
        }
        board = board_after(&board, random != NULL ? boards_random_cell(safe, random)
                                                   : defender_choose(&board).cell);
        GameState state = board_to_state(&board);
        Move move = built_in_book_move(&state);
        if (move == NO_MOVE) {
            Network guide = network_of(network_guide_weights());
            Guess guess;
            guide_guess(&guide, &board, &guess);
            return guess.cost;
        }
        board = board_after(&board, move);
    }
}

static void test_the_defender_reaches_the_dearest_end_of_the_book(void **state) {
    (void)state;
    Position position = games_parse(&NINEBOARD, "551");
    position_play(&position, built_in_book_move(&position.state));
    Board board = board_from_state(&position.state);
    float dearest = defender_choose(&board).cost;
    assert_true(cost_after_the_book(board, NULL) == dearest);
    Random random = {3};
    for (int trial = 0; trial < 500; trial++) {
        assert_true(cost_after_the_book(board, &random) <= dearest);
    }
}

static void test_its_tree_search_beats_the_reference_one_under_the_referee(void **state) {
    (void)state;
    run_expect(0, "Player O wins",
               "\"$SERVT\" -m 5 5 --seed 1 --x-player mcts:100 --o-player " PANEL "' --tree 5000'");
    run_expect(1, "choose one of --lines, --tree and --defender", PANEL " --lines 10 --tree 10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_seed_gives_one_safe_move_and_other_seeds_others),
        cmocka_unit_test(test_playouts_keep_the_rules_of_the_board),
        cmocka_unit_test(test_playouts_score_as_random_games_do),
        cmocka_unit_test(test_the_model_foresees_replies_of_both_kinds),
        cmocka_unit_test(test_the_defender_reaches_the_dearest_end_of_the_book),
        cmocka_unit_test(test_its_tree_search_beats_the_reference_one_under_the_referee),
    };
    return cmocka_run_group_tests(tests, create_panel, destroy_panel);
}
