/* The value of every move: what the book knows shows at once, and a win can be followed home. */
#include "agent/analysis/move_values.h"
#include "agent/book/built_in_book.h"
#include "support/games.h"

#include <math.h>

static Analyst *analyst;
static MoveValues values;

static int create_analyst(void **unused) {
    (void)unused;
    analyst = analyst_create(&NINEBOARD, &(EngineSettings){1, 16, EVAL_LEARNED}, NULL);
    return analyst == NULL;
}

static int destroy_analyst(void **unused) {
    (void)unused;
    analyst->destroy(analyst);
    return 0;
}

static Position opening_at(int square) {
    const char digits[] = {(char)('1' + square / 9), (char)('1' + square % 9), '\0'};
    return games_parse(&NINEBOARD, digits);
}

static const Verdict *best_move(void) {
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(&values, ranked);
    return ranked[0];
}

static void all_81_openings_are_proven(void **unused) {
    (void)unused;
    for (int square = 0; square < BOARD_SQUARES; square++) {
        Position opening = opening_at(square);
        assert_int_equal(analyst->recall(analyst, &opening.state).proven, VALUE_LOSS);
        move_values_start(&values, analyst, &NINEBOARD, &opening.state);
        assert_int_equal(move_values_count_proven(&values), values.count);
        assert_int_equal(best_move()->proven, VALUE_LOSS);
    }
}

static void the_book_shows_to_its_last_move_with_no_search(void **unused) {
    (void)unused;
    Random random = {7};
    for (int square = 0; square < BOARD_SQUARES; square++) {
        Position game = opening_at(square);
        position_play(&game, games_random_move(&game, &random));
        while (built_in_book_move(&game.state) != NO_MOVE) {
            move_values_start(&values, analyst, &NINEBOARD, &game.state);
            assert_int_equal(best_move()->proven, VALUE_WIN);
            position_play(&game, built_in_book_move(&game.state));
            move_values_start(&values, analyst, &NINEBOARD, &game.state);
            assert_int_equal(best_move()->proven, VALUE_LOSS);
            position_play(&game, games_random_move(&game, &random));
        }
    }
}

static void a_move_that_is_not_the_books_is_not_taken_for_it(void **unused) {
    (void)unused;
    Position other = games_parse(&NINEBOARD, "1218262434");
    assert_false(built_in_book_defeats(&other.state));
}

/* What the page searches in about two seconds. */
enum { PATIENCE_NODES = 1000000 };

static bool wants_a_win(void *context, uint64_t nodes) {
    (void)context;
    (void)nodes;
    return best_move()->proven != VALUE_WIN && values.nodes < PATIENCE_NODES;
}

static void following_the_wins_finds_one_at_every_turn(void **unused) {
    (void)unused;
    Random random = {3};
    for (int square = 0; square < BOARD_SQUARES; square += 10) {
        Position game = opening_at(square);
        while (game.state.outcome == OUTCOME_NONE) {
            move_values_start(&values, analyst, &NINEBOARD, &game.state);
            Move move = games_random_move(&game, &random);
            if (game.state.side == SIDE_X) {
                move_values_analyse(&values, 0, &(Budget){INFINITY, wants_a_win, NULL});
                assert_int_equal(best_move()->proven, VALUE_WIN);
            }
            /* O defends as well as it can, once the random moves have chosen a line. */
            bool at_random = game.state.side == SIDE_O && game.length < 8;
            position_play(&game, at_random ? move : best_move()->line[0]);
        }
        assert_int_equal(game.state.outcome, OUTCOME_X_WINS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_81_openings_are_proven),
        cmocka_unit_test(the_book_shows_to_its_last_move_with_no_search),
        cmocka_unit_test(a_move_that_is_not_the_books_is_not_taken_for_it),
        cmocka_unit_test(following_the_wins_finds_one_at_every_turn),
    };
    return cmocka_run_group_tests(tests, create_analyst, destroy_analyst);
}
